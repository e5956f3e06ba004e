"""One column of a DataFrame as numbers or as labelled categories."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.numeric import Floats, Mask
from explorer.text import listed

Kind = Literal["number", "date", "category"]
DAYS_A_YEAR = 365.2425
MISSING_LEVEL = "(missing)"
_MOST_SHOWN_LEVELS = 500
_BELOW, _ABOVE = r"<=?|≤|under|below|less than|up to", r">=?|≥|over|above|more than"


@dataclass(frozen=True, eq=False)
class Levels:
    """`codes` index `labels` row by row, with -1 for a missing value.

    `as_sorted` is the order that picks the default reference, where the labels are shown in another.
    """

    codes: np.ndarray
    labels: tuple[str, ...]
    as_sorted: tuple[str, ...] = ()

    def among(self, chosen: Sequence[str]) -> Mask:
        wanted = set(chosen)
        return np.array([name in wanted for name in self.labels] + [False])[self.codes]

    def with_missing_level(self) -> "Levels":
        """The blanks as a last level, which is never the default reference."""
        labels, order = (tuple(dict.fromkeys([*one, MISSING_LEVEL])) for one in (self.labels, self.as_sorted))
        return Levels(np.where(self.codes < 0, labels.index(MISSING_LEVEL), self.codes), labels, order)

    def default_reference(self) -> str | None:
        present = self.counts()
        return next((name for name in self.as_sorted or self.labels if name in present), None)

    def counts(self) -> dict[str, int]:
        """Rows per label, for the labels that occur."""
        counts = np.bincount(self.codes[self.codes >= 0], minlength=len(self.labels))
        return {name: int(count) for name, count in zip(self.labels, counts, strict=True) if count}


def column(frame: pd.DataFrame, name: str) -> pd.Series:
    if name not in frame.columns:
        raise InputError(
            f"There is no column named “{name}”. The columns are {listed(list(frame.columns), most=12)}."
        )
    series = frame[name]
    if isinstance(series, pd.DataFrame):
        raise InputError(f"More than one column is named “{name}”. Give each its own name.")
    return series.infer_objects() if series.dtype == object else series


def kind_of(series: pd.Series) -> Kind:
    if series.dtype.kind == "M":
        return "date"
    return "number" if series.dtype.kind in "fiu" else "category"


def label(value: object) -> str:
    """How a value is named on the page and in a term: 2.0 is "2"."""
    if isinstance(value, float | np.floating) and abs(float(value)) < 1e15 and value == int(value):
        return str(int(value))
    return str(value)


def numbers(series: pd.Series) -> Floats:
    """A numeric column with NaN for missing, or a date column in years (2020.5 is mid-2020)."""
    if kind_of(series) == "date":
        days = (series - pd.Timestamp(0, tz=series.dt.tz)) / pd.Timedelta(days=1)
        return 1970 + days.to_numpy(float, na_value=np.nan) / DAYS_A_YEAR
    if isinstance(series.dtype, np.dtype):
        return np.asarray(series.values, dtype=float)
    return series.to_numpy(float, na_value=np.nan)


def as_date(years: float, rounding: Callable[[float], int] = round) -> date:
    """The day that a value of `numbers` stands for, kept within the calendar."""
    days = round((min(9999, max(2, years)) - 1970) * DAYS_A_YEAR, 6)
    return date(1970, 1, 1) + timedelta(rounding(days))


def whole_days(series: pd.Series) -> bool:
    """Whether a column holds dates with no time of day."""
    return kind_of(series) == "date" and series.equals(series.dt.normalize())


def with_plain_dates(frame: pd.DataFrame) -> pd.DataFrame:
    """For showing a few rows: dates lose their midnight."""
    return frame.apply(lambda series: series.dt.date if whole_days(series) else series)


def levels(series: pd.Series) -> Levels:
    """Any column as categories: in a Categorical's own order, otherwise sorted, with Stage 2 before Stage 10."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes, values = series.cat.codes.to_numpy(), series.cat.categories
    else:
        codes, values = pd.factorize(series, sort=True)
    labels = [label(value) for value in values]
    own = shown = tuple(dict.fromkeys(labels))  # 1 and "1" in one column are one level
    is_text = kind_of(series) == "category" and not getattr(series.dtype, "ordered", False)
    if is_text and len(own) <= _MOST_SHOWN_LEVELS and list(own) == sorted(own):
        shown = tuple(sorted(own, key=_natural))
    if list(shown) != labels:
        places = {name: place for place, name in enumerate(shown)}
        codes = np.array([places[name] for name in labels] + [-1])[codes]
    return Levels(codes, shown, own)


def _natural(text: str) -> tuple[list[str | float], int]:
    """Sorts the numbers within text by value, and <5 before 5-9 before >9."""
    bound = re.match(rf"(?i)(?:({_BELOW})|({_ABOVE})) ?(?=\W?\d)", text)
    side = 0 if not bound else -1 if bound[1] else 1
    parts = re.split(r"((?:^-)?\d+(?:,\d{3})*(?:\.\d+)?)", text[bound.end() if bound else 0 :])
    return [float(part.replace(",", "")) if at % 2 else part for at, part in enumerate(parts)], side


def holds(series: pd.Series, codes: Sequence[str]) -> pd.Series:
    """Whether each cell is one of these codes, such as "999"."""
    return series.isin(list(map(float if kind_of(series) == "number" else str, codes)))


def refuse(series: pd.Series, bad: Mask, why: str) -> None:
    """Raise for the first bad cell, if any, naming its column, row and value."""
    if bad.any():
        first = int(bad.argmax())
        raise InputError(
            f"Column “{series.name}”, row {series.index[first]}: {label(series.iloc[first])} {why}"
        )
