"""Bytes to a `Table`: any file that people bring, with a note of everything skipped, merged or assumed."""

from explorer.data.reading.loading import load, read_table
from explorer.data.reading.text import ENCODINGS, SEPARATORS

__all__ = ["ENCODINGS", "SEPARATORS", "load", "read_table"]
