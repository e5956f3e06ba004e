"""Logit Explorer: logistic regression that you can watch."""

from explorer.analysis.fitting import fit
from explorer.data.reading import read_table
from explorer.errors import InputError

__all__ = ["InputError", "fit", "read_table"]
