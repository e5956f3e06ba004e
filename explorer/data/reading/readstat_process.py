"""Reads an SPSS or Stata file. Run by `isolated`."""

import io
import pickle
import sys
from typing import Any


def read(content: bytes, kind: str, encoding: str | None, most_rows: int, most_cells: int) -> tuple:
    """The shape, the frame (None if too large) and what the file says about its columns."""
    import pyreadstat

    reader: Any = pyreadstat.read_sav if kind == "spss" else pyreadstat.read_dta
    _, about = reader(io.BytesIO(content), encoding=encoding, metadataonly=True, user_missing=True)
    frame, rows, width = None, about.number_rows or 0, about.number_columns
    most_rows = min(most_rows, most_cells // max(width, 1))
    if rows <= most_rows:
        # Some writers do not state the number of rows. The library knows few formats of date.
        frame, _ = reader(
            io.BytesIO(content), encoding=encoding, row_limit=most_rows + 1, disable_datetime_conversion=True
        )
        rows = len(frame)
    return (rows, width), frame, vars(about)


if __name__ == "__main__":
    pickle.dump(read(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
