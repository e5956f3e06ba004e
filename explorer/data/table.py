"""What the reader is asked for, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class ReadOptions:
    """The user's overrides. None leaves the choice to the reader."""

    sheet: str | int | None = None
    """A sheet's name, or its position counted from 0."""
    header_row: int | None = None
    """The file's own row number, counted from 1; 0 means that there is no header."""
    separator: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    """The mark, "." or ",", that settles values such as 1.234 where their own column does not."""
    day_first: bool | None = None
    """Whether 01/02/2024 is in February, where no other date in its column shows the order."""
    numeric: frozenset[str] = frozenset()
    """Columns forced to numbers: their other cells become missing."""
    limits: frozenset[str] = frozenset()
    """Columns forced to numbers, in which <0.3 is read as 0.3."""
    zeros: frozenset[str] = frozenset()
    """Numeric columns in which ND and None are read as 0."""
    text: frozenset[str] = frozenset()
    """Columns of digits or dates that are kept as text, so that 250.10 and 250.1 are two codes."""
    keep_na: frozenset[str] = frozenset()
    """Text columns in which NA and N/A are a category."""
    missing_codes: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Pairs of a column and the values that mean missing in it."""
    keep_rows: bool = False
    """Whether to keep the rows that `Table.set_aside` would list."""
    language: str | None = None
    """The user's, such as "pl-PL", whose code page a text file may be in. None stands for the computer's."""


@dataclass(frozen=True)
class Reading:
    """The choices in effect. None marks one that does not apply to this file."""

    kind: str
    """One of "text", "workbook", "spss", "stata" and "parquet"."""
    sheets: tuple[str, ...] | None = None
    sheet: str | None = None
    header_row: int | None = None
    separator: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    """Also None while nothing in the file shows the mark."""
    day_first: bool | None = None
    """The order that the dates such as 01/02/2024 were read in, if they all share one."""
    units: Mapping[str, str] = field(default_factory=dict, compare=False)
    """By column, the unit that its cells were written with."""
    inner_separator: str | None = field(default=None, compare=False)
    """The separator within the cells, where each line of the table lay in one cell."""


@dataclass(frozen=True)
class ColumnReading:
    """The choices in effect for one column: see `ColumnRecord`."""

    position: int
    decimal: str | None
    day_first: bool | None
    latest_day: str | None


@dataclass(frozen=True, eq=False)
class Table:
    """A file's table, indexed by the file's own row numbers, and how it was read."""

    frame: pd.DataFrame
    notes: tuple[str, ...]
    reading: Reading
    na_columns: tuple[str, ...] = ()
    """Text columns in which NA or N/A was read as missing; `ReadOptions.keep_na` undoes that."""
    suspicious_codes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By column, values such as "999" that may mean missing, as `ReadOptions.missing_codes` takes them."""
    written: Mapping[str, pd.Series] = field(default_factory=dict)
    """The file's own text for numeric columns that may be identifiers, such as 007, which a number would spoil."""
    set_aside: Mapping[int, str] = field(default_factory=dict)
    """By row number, why a row under the header is not in `frame`, such as "a summary row"."""
    weight: str | None = None
    """The column that the file itself names as each row's number of cases (SPSS's WEIGHT BY)."""
    undated: Mapping[str, int] = field(default_factory=dict)
    """By column of dates, how many cells of other text became missing; `ReadOptions.text` undoes that."""
    nil_words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By numeric column, words such as ND that became missing; `ReadOptions.zeros` reads them as 0."""
    column_readings: Mapping[str, ColumnReading] = field(default_factory=dict)

    @property
    def original(self) -> pd.DataFrame:
        """`frame` with those columns as they were written."""
        frame = self.frame.copy(deep=False)
        for name, text in self.written.items():
            frame[name] = text
        return frame


def made_table(columns: dict[str, Any]) -> Table:
    """A table that came from no file, numbered from 1."""
    frame = pd.DataFrame(columns)
    return Table(frame.set_axis(pd.RangeIndex(1, len(frame) + 1)), (), Reading("made"))
