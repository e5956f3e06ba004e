"""`read_table`, which takes a path, bytes or an open file."""

import os
from pathlib import Path
from typing import BinaryIO

from explorer.data.reading import limits
from explorer.data.reading.loading import load
from explorer.data.table import ReadOptions, Table
from explorer.errors import InputError
from explorer.text import quoted


def read_table(
    source: str | os.PathLike[str] | bytes | BinaryIO,
    *,
    sheet: str | int | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    keep_rows: bool = False,
) -> Table:
    """Reads the table in a path, bytes or a binary file. Each option overrides what would be detected.

    `header_row` is the file's own row number, counted from 1; 0 means that there is no header.
    `keep_rows` keeps the rows that `Table.set_aside` would list.
    """
    options = ReadOptions(sheet, header_row, separator, encoding, decimal, day_first, keep_rows=keep_rows)
    if isinstance(source, bytes | bytearray | memoryview):
        return load(bytes(source), "", options)
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        try:
            limits.check_bytes(path.stat().st_size)
            content = path.read_bytes()
        except OSError as error:
            raise InputError(f"Cannot open {quoted(path.name)}: {error.strerror}.") from None
        return load(content, path.name, options)
    content = source.read(limits.MAX_BYTES + 1)
    if not isinstance(content, bytes):
        raise InputError('The file is open as text. Open it in binary mode ("rb"), or give its path.')
    return load(content, Path(str(getattr(source, "name", ""))).name, options)
