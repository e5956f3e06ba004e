"""A file's rows and named columns, whose values are not yet settled, and the `Table` that they become."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from explorer.data.cells import columns
from explorer.data.cells.columns import Column, Draft
from explorer.data.reading import threads
from explorer.data.reading.grid import Grid
from explorer.data.table import ColumnReading, Reading, ReadOptions, Table


@dataclass(frozen=True, eq=False)
class Drafts:
    columns: Sequence[Column | Draft]
    positions: Sequence[int]
    """Where each column lies in the file, from 0."""
    rows: np.ndarray
    """The file's own row numbers."""
    notes: list[str]
    reading: Reading
    """The choices so far."""
    set_aside: Mapping[int, str] = field(default_factory=dict)
    weight: str | None = None


def draft_columns(
    body: Grid, positions: Mapping[str, int], options: ReadOptions, units: Mapping[str, str]
) -> list[Draft]:
    """The columns at these positions, by name. A unit is looked for in those that `units` leaves out."""

    def draft(name: str) -> Draft:
        cells, exact = body.column(positions[name]), body.exact(positions[name])
        return columns.draft(name, cells, body.numbers, options, exact, units.get(name))

    return threads.map_parts(draft, positions, is_large=len(body) > threads.MANY_ROWS)


def assemble(found: Drafts, finish: Callable[[Draft], Column]) -> Table:
    """The table in which `finish` has settled the values of each draft."""
    finished = threads.map_parts(
        lambda one: finish(one) if isinstance(one, Draft) else one,
        found.columns,
        is_large=len(found.rows) > threads.MANY_ROWS,
    )
    drafts = [one for one in found.columns if isinstance(one, Draft)]
    frame = pd.DataFrame({one.name: one.values for one in finished}, pd.Index(found.rows), copy=False)
    orders = {one.day_first for one in finished} - {None}
    day_first = orders.pop() if len(orders) == 1 else None
    return Table(
        frame,
        (*found.notes, *(note for one in finished for note in one.notes)),
        replace(found.reading, day_first=day_first, units={one.name: one.unit for one in drafts if one.unit}),
        na_columns=tuple(one.name for one in finished if one.had_na),
        written={
            one.name: pd.Series(pd.array(one.written, dtype="str"), frame.index)
            for one in finished
            if one.written is not None
        },
        set_aside=found.set_aside,
        weight=found.weight,
        undated={one.name: one.undated for one in finished if one.undated},
        nil_words={one.name: one.nil_words for one in drafts if one.nil_words},
        column_readings={
            one.name: ColumnReading(position, one.decimal, one.day_first, one.latest_day)
            for one, position in zip(finished, found.positions, strict=True)
        },
    )
