"""The largest table that is read."""

from explorer.errors import InputError
from explorer.text import count_text

MAX_BYTES = 500 * 1024 * 1024
MAX_ROWS = 5_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000

# Until the table is found, a count of rows includes its header, titles and footnotes.
SPARE_ROWS = 200
_ADVICE = "Save a copy with only the rows and columns that you need."


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} is larger than the limit of {MAX_BYTES // 2**20} MB. {_ADVICE}")


def check_shape(rows: int, columns: int, what: str = "The table", advice: str = _ADVICE) -> None:
    sizes = {
        "rows": (rows, MAX_ROWS),
        "columns": (columns, MAX_COLUMNS),
        "cells": (rows * columns, MAX_CELLS),
    }
    for unit, (size, limit) in sizes.items():
        if size > limit:
            raise InputError(f"{what} has more than the limit of {count_text(limit)} {unit}. {advice}")
