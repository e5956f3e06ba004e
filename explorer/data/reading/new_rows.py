"""A file of more rows for a table that is already read: its columns are read as that table's were."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.columns import Kind, kind_of, label
from explorer.data.reading import columns, dates
from explorer.data.reading.categories import folded
from explorer.data.reading.columns import Column, Draft
from explorer.data.reading.doubts import Doubt, date_doubt, decimal_doubt
from explorer.data.reading.grid import blank, mask
from explorer.data.reading.loading import decimal_mark, read_drafts
from explorer.data.reading.table import Reading, ReadOptions
from explorer.text import quoted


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
    written = {one.name: _text(one.cells) if isinstance(one, Draft) else one.values for one in drafts}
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


def headings_for(names: Iterable[str], headings: Iterable[str]) -> dict[str, str]:
    """By name, its heading: the same, or else the only one that differs from it alone, in case or spaces."""
    own, theirs = dict.fromkeys(names), dict.fromkeys(headings)
    spare = by_spelling(one for one in theirs if one not in own)
    unmet = by_spelling(one for one in own if one not in theirs)
    same = {one: one for one in own if one in theirs}
    return same | {one: spare[key] for key, one in unmet.items() if key in spare}


def by_spelling(texts: Iterable[str]) -> dict[str, str]:
    """The texts by their folded spelling, less those that share one."""
    groups: dict[str, list[str]] = {}
    for text in texts:
        groups.setdefault(folded(text), []).append(text)
    return {key: group[0] for key, group in groups.items() if len(group) == 1}


def read_column(
    column: Column | Draft, kind: Kind, rows: np.ndarray, options: ReadOptions, reading: Reading
) -> Column | Doubt:
    """A column as the given kind, in which an unreadable cell is missing. `reading` holds the likely choices."""
    name = column.name
    if isinstance(column, Column):
        if isinstance(column.values, np.ndarray) and column.values.dtype.kind in "if":
            return columns.from_numbers(name, column.values, options, [])
        return column
    if kind == "number":
        return _numbers(column, rows, options, reading)
    cells, notes = columns.without_codes(name, column.cells, options)
    if kind == "date":
        return _dates(replace(column, cells=cells, notes=notes), rows, options, reading)
    if column.numbers and column.exact is not None and (column.exact | blank(column.cells)).all():
        return columns.from_numbers(name, column.numbers.values, options, [])  # a sheet stores 01 as 1
    return Column(name, _text(cells), notes)


def _numbers(column: Draft, rows: np.ndarray, options: ReadOptions, reading: Reading) -> Column | Doubt:
    name, decimal = column.name, reading.decimal
    unit = reading.units.get(name, "")  # 2 g must not pass for 2 mg
    is_declared = name in options.limits | options.zeros or columns.declared_codes(name, options)
    if column.numbers is None or is_declared or unit or column.unit:
        forced = replace(options, numeric=frozenset([name]))
        column = columns.draft(name, column.cells, rows, forced, column.exact, unit)
    found = column.numbers
    assert found is not None
    mark = found.mark or (options.decimal if found.marks else decimal)
    notes = list(column.notes)
    if found.unsure and found.mark is None:
        first = min(int(positions[0]) for positions in found.unsure.values())
        cell = column.cells[first].as_py().strip()
        if mark is None:
            return decimal_doubt(name, rows[first], cell)
        notes.append(f"In column {quoted(name)}, read {quoted(cell)} as {label(found.settled(mark)[first])}.")
    return columns.as_numbers(replace(column, notes=notes), mark or ".", options)


def _dates(column: Draft, rows: np.ndarray, options: ReadOptions, reading: Reading) -> Column | Doubt:
    name, chosen = column.name, options.day_first
    distinct, codes = column.distinct, column.codes
    likely = reading.day_first if chosen is None else chosen
    found = dates.parse(distinct, day_first=likely, insist=chosen is not None)
    either = found.unsure
    if likely is not None and found.day_first not in (None, likely):
        # One mistyped date must not turn all the others round.
        other = dates.parse(distinct, day_first=likely, insist=True).values
        either = (other != found.values) & ~np.isnat(other) & ~np.isnat(found.values)
    if either.any():
        first = int(either[codes].argmax())
        doubt = date_doubt(name, rows[first], distinct[int(codes[first])].as_py())
        if likely is None:
            return doubt
        return replace(
            doubt,
            message=f"In column {quoted(name)}, row {doubt.row} has {quoted(doubt.value)}. The model’s data put the "
            f"{'day' if likely else 'month'} first, but some dates here do not. Choose the order.",
        )
    notes = [f"Read the dates in column {quoted(name)} as {found.assumed}."] if found.assumed else []
    return Column(name, found.values[codes], column.notes + notes + columns.century_note(name, found))


def _text(cells: pa.ChunkedArray) -> pd.api.extensions.ExtensionArray:
    return pd.array(pc.if_else(mask(pc.equal(cells, "")), None, cells), dtype="str")
