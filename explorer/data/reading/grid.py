"""The cells of a text file or a sheet, before the table is found among them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from explorer.data.cells.arrays import blank


@dataclass(frozen=True, eq=False)
class Grid:
    """A selection of rows from stored cells. Selecting copies no text."""

    store: list[pa.ChunkedArray]
    """The text of every cell, by column."""
    positions: np.ndarray
    """Where each row lies in the store."""
    numbers: np.ndarray
    """Each row's number in the file, from 1."""
    lengths: np.ndarray | None = None
    """By stored row of a text file, how many cells it was written with."""
    ends_abruptly: bool = False
    """Whether a text file's last row has no line end."""
    may_split_numbers: bool = False
    """Whether an extra cell in every row could be the rest of a number with a comma in it."""
    stored_numbers: list[np.ndarray] | None = None
    """By column and stored row of a sheet, whether the cell holds a number and not text."""
    in_hours: list[bool] | None = None
    """By column of a sheet, whether it had times or durations, which are now hours."""

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def width(self) -> int:
        return len(self.store)

    def select(self, rows: slice | np.ndarray) -> "Grid":
        return replace(self, positions=self.positions[rows], numbers=self.numbers[rows])

    @cached_property
    def _span(self) -> tuple[slice, np.ndarray | None]:
        """The stretch of the store that holds the rows and, unless they are just that, their places in it."""
        positions = self.positions
        if not len(positions):
            return slice(0, 0), None
        first, end = int(positions.min()), int(positions.max()) + 1
        in_order = end - first == len(positions) and (positions[1:] > positions[:-1]).all()
        return slice(first, end), None if in_order else positions - first

    def column(self, index: int) -> pa.ChunkedArray:
        span, places = self._span
        cells = self.store[index][span]
        return cells if places is None else cells.take(places)

    def exact(self, index: int) -> np.ndarray | None:
        """Which cells of a column the sheet stores as numbers."""
        return None if self.stored_numbers is None else self.stored_numbers[index][self.positions]

    def rows(self) -> list[list[str]]:
        """The cells as Python text: for a few rows only."""
        if not len(self):
            return []
        # A run of neighbours is a cheap slice, whereas picking distant rows joins the whole column first.
        runs = np.split(self.positions, np.flatnonzero(np.diff(self.positions) != 1) + 1)
        columns = (
            [cell for run in runs for cell in cells.slice(run[0], len(run)).to_pylist()]
            for cells in self.store
        )
        return [list(row) for row in zip(*columns, strict=True)]

    def without_empty_rows(self) -> "Grid":
        empty = np.flatnonzero(blank(self.column(0)))
        for index in range(1, self.width):
            if len(empty):
                empty = empty[blank(self.select(empty).column(index))]
        return self.without(empty)

    def without(self, rows: np.ndarray) -> "Grid":
        return self.select(np.delete(np.arange(len(self)), rows)) if len(rows) else self
