"""Refuses a file or a table that is past the limits."""

from explorer.data.limits import MB, in_force
from explorer.errors import InputError
from explorer.text import count_text

# Until the table is found, a count of rows includes its header, titles and footnotes.
SPARE_ROWS = 200
_ADVICE = "Save a copy with only the rows and columns that you need."


def check_bytes(size: int) -> None:
    _check_size("The file", size, in_force().file_bytes)


def check_unpacked(size: int, what: str) -> None:
    _check_size(f"Unpacked, {what}", size, in_force().unpacked_bytes)


def check_shape(rows: int, columns: int, what: str = "The table", advice: str = _ADVICE) -> None:
    most = in_force()
    sizes = {
        "rows": (rows, most.rows),
        "columns": (columns, most.columns),
        "cells": (rows * columns, most.cells),
    }
    for unit, (size, limit) in sizes.items():
        if size > limit:
            raise InputError(f"{what} has more than {most.name} of {count_text(limit)} {unit}. {advice}")


def _check_size(what: str, size: int, most: int) -> None:
    if size > most:
        raise InputError(f"{what} is larger than {in_force().name} of {most // MB} MB. {_ADVICE}")
