"""What the rows of a table look like, so that titles, headers and footnotes stand out against them."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np
import pyarrow as pa

from explorer.data.cells import dates, missing, numerals
from explorer.data.reading.grid import Grid


@dataclass(frozen=True)
class Row:
    number: int
    written: list[str]
    cells: list[str]
    """Trimmed."""
    kinds: list[str]
    """For each cell: "empty", "missing", "number" (dates too) or "word"."""
    is_prose: bool
    """Whether it reads as a sentence that was split at its commas."""

    @cached_property
    def filled(self) -> list[int]:
        return [index for index, cell in enumerate(self.cells) if cell]

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))


def describe(grid: Grid, rows: slice | np.ndarray) -> list[Row]:
    """A few rows of the grid."""
    grid = grid.select(rows)
    raw = grid.rows()
    trimmed = [[cell.strip() for cell in row] for row in raw]
    distinct = list({cell for row in trimmed for cell in row})
    texts = pa.array(distinct, pa.string())
    is_number = numerals.resembles_number(texts) | dates.resembles_date(texts)
    kinds = {
        cell: "missing" if cell.lower() in missing.IN_NUMBERS else "number" if number else "word"
        for cell, number in zip(distinct, is_number, strict=True)
    } | {"": "empty"}
    spaced = [_is_spaced(row) for row in raw]
    is_unusual = sum(spaced) < len(spaced) / 2
    return [
        Row(int(number), written, cells, [kinds[cell] for cell in cells], flag and is_unusual)
        for number, written, cells, flag in zip(grid.numbers, raw, trimmed, spaced, strict=True)
    ]


def _is_spaced(row: list[str]) -> bool:
    first, *later = [cell for cell in row if cell.strip()] or [""]
    is_phrase = re.search(r"\S \S|^#", first) or any(" " in cell.strip() for cell in later)
    return bool(later and is_phrase) and all(cell.startswith(" ") for cell in later)


class RowPattern:
    """The columns as a sample of rows shows them."""

    def __init__(self, rows: list[Row]) -> None:
        several = [row for row in rows if len(row.filled) > 1 and not row.is_prose]
        rows = several if len(several) > len(rows) / 5 else rows
        uses = Counter(index for row in rows for index in row.filled)
        self.core = sorted(index for index, count in uses.items() if count >= 0.3 * len(rows)) or sorted(uses)
        """The columns that rows usually fill."""
        self._usual_fill = median(len(row.filled) for row in rows)
        self._rows = [row for row in rows if self.is_wide(row)] or rows
        self._copies = Counter(tuple(row.cells) for row in self._rows)
        self.numeric: list[int] = []
        self.levels: dict[int, Counter[str]] = {}
        """For each column of categories, how often each occurs."""
        for index in sorted(uses):
            kinds = Counter(row.kinds[index] for row in self._rows)
            words = Counter(row.cells[index].casefold() for row in self._rows if row.kinds[index] == "word")
            if kinds["number"] >= max(kinds["word"], 1):
                self.numeric.append(index)
            elif words and sum(count for count in words.values() if count > 1) >= 0.5 * words.total():
                self.levels[index] = words

    def is_wide(self, row: Row) -> bool:
        """Whether the row fills about as many cells as the table's rows do."""
        filled = sum(bool(row.cells[index]) for index in self.core)
        return 2 * filled > len(self.core) or len(row.filled) >= max(self._usual_fill, 2)

    def count(self, row: Row, kind: str) -> int:
        """How many cells of this kind the row has in numeric columns."""
        return sum(row.kinds[index] == kind for index in self.numeric)

    def categories(self, row: Row) -> tuple[int, int]:
        """How many of the row's words in columns of categories occur in other rows, and how many do not."""
        # A few exact copies are a header repeated on each page; many are cases.
        copies = self._copies[tuple(row.cells)]
        own = copies if copies <= len(self._rows) / 10 else 1
        seen = [
            counts[row.cells[index].casefold()] > own
            for index, counts in self.levels.items()
            if row.kinds[index] == "word"
        ]
        return sum(seen), len(seen) - sum(seen)

    def values(self, row: Row) -> int:
        """How many of the row's cells look like their column's data."""
        return self.count(row, "number") + self.categories(row)[0]

    def names(self, row: Row) -> int:
        """How many of the row's cells are words that their column's data would not hold."""
        return self.count(row, "word") + self.categories(row)[1]
