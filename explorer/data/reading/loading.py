"""From a file to a `Table`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from explorer.data.reading import columns, delimited, limits, missing, text, threads
from explorer.data.reading.columns import Column, Draft
from explorer.data.reading.formats import kind_of
from explorer.data.reading.grid import Grid
from explorer.data.reading.header import name_columns
from explorer.data.reading.layout import find_table
from explorer.data.reading.table import Reading, ReadOptions, Table
from explorer.data.reading.typed import read_typed
from explorer.data.reading.workbook import read_workbook
from explorer.data.wording import listed, quoted
from explorer.errors import InputError

_NO_OPTIONS = ReadOptions()
_MANY_ROWS = 50_000


def read_table(
    source: str | os.PathLike[str] | bytes | BinaryIO,
    *,
    sheet: str | int | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
) -> Table:
    """Reads the table in a path, bytes or a binary file. Each option overrides what would be detected.

    `header_row` is the file's own row number, counted from 1; 0 means that there is no header.
    """
    options = ReadOptions(sheet, header_row, separator, encoding, decimal, day_first)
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


def load(content: bytes, name: str, options: ReadOptions = _NO_OPTIONS) -> Table:
    """Reads an upload. `name` appears in messages only: the bytes decide the kind of file."""
    return _assemble(*read_drafts(content, name, options), options)


def read_drafts(
    content: bytes, name: str, options: ReadOptions, expected: Sequence[str] = ()
) -> tuple[Sequence[Column | Draft], np.ndarray, list[str], Reading]:
    """The columns, the row numbers, the notes and the choices so far. See `find_table` for `expected`."""
    _check_options(options)
    limits.check_bytes(len(content))
    if not content or content.isspace():
        raise InputError("The file is empty.")
    kind = kind_of(content, name)
    if kind not in ("text", "workbook"):
        return *read_typed(content, kind, options), Reading(kind)

    grid, reading, notes = (
        _read_text(content, options) if kind == "text" else read_workbook(content, options.sheet)
    )
    layout = find_table(grid, options.header_row, expected)
    body = layout.body
    limits.check_shape(len(body), len(layout.headings))
    names, renamed = name_columns(list(layout.headings.values()))

    def draft(named: tuple[str, int]) -> Draft:
        name, index = named
        exact = body.exact(index)
        return replace(columns.draft(name, body.column(index), body.numbers, options, exact), exact=exact)

    drafts = threads.map_parts(
        draft, zip(names, layout.headings, strict=True), is_large=len(body) > _MANY_ROWS
    )
    reading = replace(reading, header_row=layout.header_row)
    return drafts, body.numbers, notes + layout.notes + renamed, reading


def _check_options(options: ReadOptions) -> None:
    separator, row = options.separator, options.header_row
    if options.decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    if separator is not None and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0'):
        raise InputError("The separator must be one character, such as a comma, a semicolon or a tab.")
    if row is not None and (not isinstance(row, int | np.integer) or row < 0):
        raise InputError("The header row must be a row number, counted from 1, or 0 for no header.")


def _read_text(content: bytes, options: ReadOptions) -> tuple[Grid, Reading, list[str]]:
    content, encoding = text.to_utf8(content, options.encoding)
    content, declared = text.take_sep_line(content)
    lines = text.first_lines(content)
    if not lines:
        raise InputError("The file is empty.")
    notes = ["Skipped row 1, which only names the separator."] if declared else []
    if not encoding.lower().startswith("utf") and options.encoding is None and not content.isascii():
        notes.append(f"Read the text as {encoding}. If letters look wrong, choose another encoding.")
    separator = options.separator or declared or text.find_separator(lines)
    reading = Reading("text", separator=separator, encoding=encoding)
    return delimited.split(content, separator), reading, notes


def decimal_mark(drafts: Sequence[Column | Draft], reading: Reading) -> str | None:
    """The mark that the numeric columns agree on; failing that, a comma-separated file uses the point."""
    marks = {
        mark for each in drafts if isinstance(each, Draft) and each.numbers for mark in each.numbers.marks
    }
    if marks:
        return marks.pop() if len(marks) == 1 else None
    return "." if reading.separator == "," else None


def _assemble(
    drafts: Sequence[Column | Draft],
    rows: np.ndarray,
    notes: list[str],
    reading: Reading,
    options: ReadOptions,
) -> Table:
    decimal = options.decimal or decimal_mark(drafts, reading)

    def finish(column: Column | Draft) -> Column:
        return columns.finish(column, rows, options, decimal) if isinstance(column, Draft) else column

    finished = threads.map_parts(finish, drafts, is_large=len(rows) > _MANY_ROWS)
    if decimal == ",":
        notes = [*notes, "Read the comma as the decimal mark."]
    notes = notes + [note for column in finished for note in column.notes]
    suspicious = {}
    for column in finished:
        is_numeric = isinstance(column.values, np.ndarray) and column.values.dtype.kind in "if"
        if is_numeric and (codes := missing.suspicious_codes(np.asarray(column.values))):
            suspicious[column.name] = codes
            notes.append(
                f"Column {quoted(column.name)} holds {listed(codes, quote=False)}, far from its other "
                "values. If that stands for no answer, declare it as a missing code."
            )
    frame = pd.DataFrame({column.name: column.values for column in finished}, pd.Index(rows), copy=False)
    na_columns = tuple(column.name for column in finished if column.had_na)
    written = {
        column.name: pd.Series(pd.array(column.written, dtype="str"), frame.index)
        for column in finished
        if column.written is not None
    }
    orders = {column.day_first for column in finished} - {None}
    reading = replace(reading, decimal=decimal, day_first=orders.pop() if len(orders) == 1 else None)
    return Table(frame, tuple(notes), reading, na_columns, suspicious, written)
