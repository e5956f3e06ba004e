"""Reads an SPSS or Stata file. Run by `isolated`."""

import io
import json
import sys
from typing import Any


def answer(content: bytes, kind: str, encoding: str | None, most_rows: int, most_cells: int) -> None:
    """Writes the shape and what the file says about its columns, then (unless too large) an Arrow stream."""
    import pyarrow as pa
    import pyreadstat

    reader: Any = pyreadstat.read_sav if kind == "spss" else pyreadstat.read_dta
    _, about = reader(io.BytesIO(content), encoding=encoding, metadataonly=True, user_missing=True)
    frame, rows, width = {}, about.number_rows or 0, about.number_columns
    most_rows = min(most_rows, most_cells // max(width, 1))
    if rows <= most_rows:
        # Some writers do not state the number of rows. The library knows few formats of date.
        frame, _ = reader(
            io.BytesIO(content), encoding=encoding, row_limit=most_rows + 1, disable_datetime_conversion=True
        )
        rows = len(frame)
    labels = {name: list(texts.items()) for name, texts in about.variable_value_labels.items()}
    print(json.dumps(vars(about) | {"shape": (rows, width), "labels": labels}, default=str), flush=True)
    table = pa.table({name: pa.array(frame[name], from_pandas=True) for name in frame})
    with pa.ipc.new_stream(sys.stdout.buffer, table.schema) as stream:
        stream.write(table)


if __name__ == "__main__":
    answer(sys.stdin.buffer.read(), *json.loads(sys.argv[1]))
