"""A column of new rows, read as the kind that an earlier table gave it."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import columns, dates, missing
from explorer.data.cells.arrays import blank, mask
from explorer.data.cells.columns import Column, Draft
from explorer.data.cells.doubts import Doubt, date_doubt, decimal_doubt
from explorer.data.columns import Kind, label
from explorer.data.table import Reading, ReadOptions
from explorer.text import quoted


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
    cells, notes = missing.without_codes(name, column.cells, options)
    if kind == "date":
        return _dates(replace(column, cells=cells, notes=notes), rows, options, reading)
    if column.numbers and column.exact is not None and (column.exact | blank(column.cells)).all():
        return columns.from_numbers(name, column.numbers.values, options, [])  # a sheet stores 01 as 1
    return Column(name, as_written(cells), notes)


def _numbers(column: Draft, rows: np.ndarray, options: ReadOptions, reading: Reading) -> Column | Doubt:
    name = column.name
    unit = reading.units.get(name, "")  # 2 g must not pass for 2 mg
    is_declared = name in options.limits | options.zeros or missing.declared_codes(name, options)
    if column.numbers is None or is_declared or unit or column.unit:
        forced = replace(options, numeric=frozenset([name]))
        column = columns.draft(name, column.cells, rows, forced, column.exact, unit)
    found = column.numbers
    assert found is not None
    mark = found.likely_mark(options.decimal, reading.decimal)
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


def as_written(cells: pa.ChunkedArray) -> pd.api.extensions.ExtensionArray:
    return pd.array(pc.if_else(mask(pc.equal(cells, "")), None, cells), dtype="str")
