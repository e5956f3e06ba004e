"""Confusion matrices from true and false positives."""

from explorer.cutoff.counts import CountsTable

confusions = CountsTable.matrices_of
