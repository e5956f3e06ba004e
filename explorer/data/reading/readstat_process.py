"""Reads an SPSS or Stata file in a process of its own: one damaged byte can crash the C library.

Run by path, with the file on standard input. Arguments: the kind, the most rows and the most cells to read.
"""

import io
import pickle
import sys
from typing import Any


def main(kind: str, most_rows: int, most_cells: int) -> None:
    """Writes the shape, the frame (None if too large), the value labels and the missing codes, pickled."""
    import pyreadstat

    content = sys.stdin.buffer.read()
    read: Any = pyreadstat.read_sav if kind == "spss" else pyreadstat.read_dta
    _, about = read(io.BytesIO(content), metadataonly=True, user_missing=True)
    frame, rows, width = None, about.number_rows or 0, about.number_columns
    most_rows = min(most_rows, most_cells // max(width, 1))
    if rows <= most_rows:
        # Some writers do not state the number of rows.
        frame, _ = read(io.BytesIO(content), row_limit=most_rows + 1)
        rows = len(frame)
    pickle.dump(((rows, width), frame, about.variable_value_labels, about.missing_ranges), sys.stdout.buffer)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
