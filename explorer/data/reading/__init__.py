"""Bytes to a `Table`: any file that people bring, with a note of everything skipped, merged or assumed."""

from explorer.data.cells.doubts import Doubt, find_doubt
from explorer.data.reading.loading import load, read_table
from explorer.data.reading.text import ENCODINGS, SEPARATORS
from explorer.data.table import Reading, ReadOptions, Table

__all__ = [
    "ENCODINGS",
    "SEPARATORS",
    "Doubt",
    "ReadOptions",
    "Reading",
    "Table",
    "find_doubt",
    "load",
    "read_table",
]
