"""From a path, bytes or an open file to a `Table`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np

from explorer.data.cells import columns, missing
from explorer.data.cells.columns import Column, Draft
from explorer.data.limits import in_force
from explorer.data.reading import delimited, limits, text
from explorer.data.reading.drafts import Drafts, assemble, draft_columns
from explorer.data.reading.formats import format_of
from explorer.data.reading.grid import Grid
from explorer.data.reading.header import name_columns
from explorer.data.reading.layout import find_table
from explorer.data.reading.typed import read_typed
from explorer.data.reading.workbook import read_workbook
from explorer.data.table import Reading, ReadOptions, Table
from explorer.errors import InputError
from explorer.text import listed, quoted

FileSource = str | os.PathLike[str] | bytes | BinaryIO
_NO_OPTIONS = ReadOptions()


def load(content: bytes, name: str, options: ReadOptions = _NO_OPTIONS) -> Table:
    """Reads an upload. `name` appears in messages only: the bytes decide the kind of file."""
    found = read_drafts(content, name, options)
    decimal = options.decimal or decimal_mark(found.columns, found.reading)
    notes = found.notes + (["Read the comma as the decimal mark."] if decimal == "," else [])
    table = assemble(
        replace(found, notes=notes, reading=replace(found.reading, decimal=decimal)),
        lambda draft: columns.finish(draft, found.rows, options, decimal),
    )
    declared = {code for _, codes in options.missing_codes for code in codes}
    suspicious = missing.suspicious_codes(table.frame, declared)
    warnings = tuple(
        f"Column {quoted(name)} holds {listed(codes, quote=False)}. If that stands for no answer, "
        "declare it as a missing code."
        for name, codes in suspicious.items()
    )
    return replace(table, notes=table.notes + warnings, suspicious_codes=suspicious)


def decimal_mark(drafts: Sequence[Column | Draft], reading: Reading) -> str | None:
    """The mark that the numeric columns agree on; failing that, a comma-separated file uses the point."""
    marks = {
        mark for each in drafts if isinstance(each, Draft) and each.numbers for mark in each.numbers.marks
    }
    if marks:
        return marks.pop() if len(marks) == 1 else None
    return "." if reading.separator == "," else None


def read_drafts(content: bytes, name: str, options: ReadOptions, expected: Sequence[str] = ()) -> Drafts:
    """See `find_table` for `expected`."""
    check_options(options)
    limits.check_bytes(len(content))
    if not content or content.isspace():
        raise InputError("The file is empty.")
    kind = format_of(content, name)
    if kind not in ("text", "workbook"):
        return read_typed(content, kind, options)

    grid, reading, notes = (
        _read_text(content, options) if kind == "text" else read_workbook(content, options.sheet)
    )
    if inner := delimited.inner_separator(grid, options.separator):
        grid = delimited.split_cells(grid, inner)
        notes.append("Each line was in one cell, so it was split into columns.")
    layout = find_table(grid, options.header_row, expected, keep_rows=options.keep_rows)
    body = layout.body
    limits.check_shape(len(body), len(layout.headings))
    names, renamed = name_columns(list(layout.headings.values()))

    for column, index in zip(names, layout.headings, strict=True):
        if body.in_hours and body.in_hours[index]:
            notes.append(f"Read the times in column {quoted(column)} as hours.")

    positions = list(layout.headings)
    drafts = draft_columns(body, dict(zip(names, positions, strict=True)), options, {})
    reading = replace(reading, header_row=layout.header_row, inner_separator=inner)
    return Drafts(drafts, positions, body.numbers, notes + layout.notes + renamed, reading, layout.set_aside)


def check_options(options: ReadOptions) -> None:
    separator, row = options.separator, options.header_row
    if options.decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    if separator is not None and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0'):
        raise InputError("The separator must be one character, such as a comma, a semicolon or a tab.")
    if row is not None and (not isinstance(row, int | np.integer) or row < 0):
        raise InputError("The header row must be a row number, counted from 1, or 0 for no header.")


def _read_text(content: bytes, options: ReadOptions) -> tuple[Grid, Reading, list[str]]:
    content, encoding = text.to_utf8(content, options.encoding, options.language)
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


def read_table(
    source: FileSource,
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
    name, content = read_source(source)
    return load(content, name, options)


def read_source(source: FileSource) -> tuple[str, bytes]:
    """The file's name, if it has one, and its bytes."""
    if isinstance(source, bytes | bytearray | memoryview):
        return "", bytes(source)
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        try:
            limits.check_bytes(path.stat().st_size)
            return path.name, path.read_bytes()
        except OSError as error:
            raise InputError(f"Cannot open {quoted(path.name)}: {error.strerror}.") from None
    content = source.read(in_force().file_bytes + 1)
    if not isinstance(content, bytes):
        raise InputError('The file is open as text. Open it in binary mode ("rb"), or give its path.')
    return Path(str(getattr(source, "name", ""))).name, content
