"""A file of more rows for a table that is already read: its columns are read as that table's were."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from explorer.data.cells.columns import Column, Draft
from explorer.data.cells.doubts import Doubt
from explorer.data.cells.known_kind import as_written, read_column
from explorer.data.columns import kind_of
from explorer.data.matching import headings_for
from explorer.data.reading.loading import decimal_mark, read_drafts
from explorer.data.table import Reading, ReadOptions


@dataclass(frozen=True, eq=False)
class NewRows:
    """Every row under the header, by the file's row number.

    frame    the wanted columns that the file has, under the earlier table's names
    written  every column, under its own heading, with its cells as they were written
    doubt    a question to settle first; its column is not in `frame`
    """

    frame: pd.DataFrame
    written: pd.DataFrame
    notes: tuple[str, ...]
    reading: Reading
    doubt: Doubt | None


def read_like(
    table: pd.DataFrame,
    wanted: Sequence[str],
    earlier: Reading,
    content: bytes,
    name: str,
    options: ReadOptions,
) -> NewRows:
    """`earlier` is how `table` was read. It settles what this file's own cells and `options` leave open."""
    kinds = {one: kind_of(table[one]) for one in wanted}
    numeric = frozenset(one for one, kind in kinds.items() if kind == "number")
    first_pass = ReadOptions(options.sheet, numeric=numeric, language=options.language)
    file = read_drafts(content, name, first_pass, list(table.columns))
    drafts, rows, notes, reading = file.columns, file.rows, file.notes, file.reading
    decimal = options.decimal or _likely_mark(drafts, reading, earlier)
    reading = replace(reading, decimal=decimal, day_first=earlier.day_first, units=earlier.units)

    found = {one.name: one for one in drafts}
    values, doubts = {}, []
    for own, heading in headings_for(table.columns, found).items():
        if own in kinds:
            read = read_column(replace(found[heading], name=own), kinds[own], rows, options, reading)
            if isinstance(read, Doubt):
                doubts.append(read)
            else:
                values[own] = read.values
                notes += read.notes
    written = {one.name: as_written(one.cells) if isinstance(one, Draft) else one.values for one in drafts}
    frame, cells = (pd.DataFrame(each, pd.Index(rows), copy=False) for each in (values, written))
    return NewRows(frame, cells, tuple(notes), reading, next(iter(doubts), None))


def _likely_mark(drafts: Sequence[Column | Draft], reading: Reading, earlier: Reading) -> str | None:
    """The mark that this file and the earlier one show, unless they disagree."""
    marks = {decimal_mark(drafts, reading)}
    # Another separator means another program, whose mark says nothing about this one's.
    if reading.separator in (None, earlier.separator):
        marks.add(earlier.decimal)
    marks -= {None}
    return marks.pop() if len(marks) == 1 else None
