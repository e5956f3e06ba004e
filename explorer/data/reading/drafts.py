"""From a file's bytes to its table's rows and named columns, whose values are not yet settled."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from explorer.data.reading import columns, delimited, limits, text, threads
from explorer.data.reading.columns import Column, Draft
from explorer.data.reading.formats import kind_of
from explorer.data.reading.grid import Grid
from explorer.data.reading.header import name_columns
from explorer.data.reading.layout import find_table
from explorer.data.reading.table import Reading, ReadOptions
from explorer.data.reading.typed import read_typed
from explorer.data.reading.workbook import read_workbook
from explorer.errors import InputError
from explorer.text import quoted


@dataclass(frozen=True, eq=False)
class Drafts:
    columns: Sequence[Column | Draft]
    rows: np.ndarray
    """The file's own row numbers."""
    notes: list[str]
    reading: Reading
    """The choices so far."""
    set_aside: Mapping[int, str] = field(default_factory=dict)
    weight: str | None = None


def read_drafts(content: bytes, name: str, options: ReadOptions, expected: Sequence[str] = ()) -> Drafts:
    """See `find_table` for `expected`."""
    _check_options(options)
    limits.check_bytes(len(content))
    if not content or content.isspace():
        raise InputError("The file is empty.")
    kind = kind_of(content, name)
    if kind not in ("text", "workbook"):
        found, rows, notes, weight = read_typed(content, kind, options)
        # Before version 14, Stata did not state its encoding.
        is_unstated = kind == "stata" and not re.match(rb"<stata_dta><header><release>1(?!17)", content)
        encoding = (options.encoding or "cp1252") if is_unstated else None
        return Drafts(found, rows, notes, Reading(kind, encoding=encoding), weight=weight)

    grid, reading, notes = (
        _read_text(content, options) if kind == "text" else read_workbook(content, options.sheet)
    )
    if inner := delimited.split_cells(grid, options.separator):
        grid, notes = inner, [*notes, "Each line was in one cell, so it was split into columns."]
    layout = find_table(grid, options.header_row, expected, keep_rows=options.keep_rows)
    body = layout.body
    limits.check_shape(len(body), len(layout.headings))
    names, renamed = name_columns(list(layout.headings.values()))

    for column, index in zip(names, layout.headings, strict=True):
        if body.in_hours and body.in_hours[index]:
            notes.append(f"Read the times in column {quoted(column)} as hours.")

    def draft(named: tuple[str, int]) -> Draft:
        name, index = named
        exact = body.exact(index)
        return replace(columns.draft(name, body.column(index), body.numbers, options, exact), exact=exact)

    drafts = threads.map_parts(
        draft, zip(names, layout.headings, strict=True), is_large=len(body) > threads.MANY_ROWS
    )
    reading = replace(reading, header_row=layout.header_row)
    return Drafts(drafts, body.numbers, notes + layout.notes + renamed, reading, layout.set_aside)


def _check_options(options: ReadOptions) -> None:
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
