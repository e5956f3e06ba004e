"""Text columns that were probably meant as numbers or dates."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import dates, missing, numerals, units
from explorer.data.cells.arrays import mask, matches
from explorer.text import counted, quoted

_MOST_CODES = 12
_BAND = (
    r"(?i)^(?:[<>≤≥]=? ?\d.*|\d.*\+|[\d.,]+ ?(?:-|–|to) ?[\d.,]+"
    r"|\d+ (?:or|and) \pL+|(?:over|under|\pL+ than) \d+)$"
)


@dataclass(frozen=True)
class Doubt:
    """Why a column cannot be used as it stands, with the first cell that shows it."""

    column: str
    row: Hashable
    value: str
    kind: Literal["stray", "decimal", "date"]
    message: str
    limits: Literal["none", "some", "all"] = "none"
    """How many of the stray cells are limits, such as <0.3."""


def find_doubt(column: pd.Series) -> Doubt | None:
    """Finds a stray word among numbers, or values such as 1.234 and 01/02/2024 that read two ways."""
    if column.dtype.kind != "O":
        return None
    if isinstance(column.dtype, pd.CategoricalDtype):
        if column.cat.ordered:  # An order is someone's statement that these are categories.
            return None
        codes, distinct = column.cat.codes.to_numpy(), column.cat.categories
    else:
        try:
            codes, distinct = pd.factorize(column)
        except TypeError:  # Cells such as lists are not text.
            return None
    if pd.api.types.infer_dtype(distinct) not in ("string", "mixed", "mixed-integer"):
        return None
    cells = pc.utf8_trim_whitespace(pa.array(distinct.astype("str")).cast(pa.string()))

    def first(flags: np.ndarray) -> tuple[Hashable, str]:
        position = int(np.argmax(flags[codes] & (codes >= 0)))
        return column.index[position], cells[int(codes[position])].as_py()

    name = str(column.name)
    is_date, bare = dates.resembles_date(cells), cells
    unit, carrying = units.commonest_unit(cells[:1000])
    if carrying > _MOST_CODES:
        bare, _ = units.without_unit(cells, unit)
    if not is_date.any() and not numerals.resembles_number(bare).any():
        return None
    counts = np.bincount(codes[codes >= 0], minlength=len(cells))
    counts[mask(missing.is_marker(cells))] = 0
    if counts[is_date].sum() > 0.8 * counts.sum():
        either = dates.parse(cells, day_first=None).unsure & (counts > 0)
        return date_doubt(name, *first(either)) if either.any() else None
    found = numerals.parse(pc.if_else(counts > 0, bare, None))
    is_number = ~np.isnan(found.values)
    is_word = (counts > 0) & ~is_number
    if is_word.any():
        if not _is_measurement(
            found.values[is_number], counts[is_number], counts[is_word], cells.filter(is_word)
        ):
            return None
        is_limit = matches(cells.filter(is_word), units.LIMIT + r"-?[.,]?\d")
        doubt = _stray(name, *first(is_word), int(counts[is_word].sum()) - 1)
        return replace(doubt, limits="all" if is_limit.all() else "some" if is_limit.any() else "none")
    unsure = np.zeros(len(cells), bool)
    for mark, positions in found.unsure.items():
        unsure[positions] = mark != found.mark
    return decimal_doubt(name, *first(unsure)) if unsure.any() else None


def _is_measurement(values: np.ndarray, numbers: np.ndarray, words: np.ndarray, texts: pa.Array) -> bool:
    """Tells numbers with strays from categories, given the distinct values and how often each occurs."""
    mostly_numbers = numbers.sum() > words.sum()
    if len(numbers) > _MOST_CODES:
        return mostly_numbers or len(numbers) >= 4 * len(words)
    are_repeated = numbers.sum() >= 2 * len(numbers)
    are_codes = are_repeated or np.array_equal(
        np.sort(values), values.min(initial=np.inf) + np.arange(len(values))
    )
    is_level = matches(texts, _BAND) & are_codes
    if are_repeated:  # Beside repeated codes, a word that is common is one more code.
        is_level |= words >= max(3, 0.05 * numbers.sum())
    return mostly_numbers and not is_level.all()


def _stray(column: str, row: Hashable, value: str, others: int) -> Doubt:
    more = f" ({counted(others, 'more cell')} like it)" if others else ""
    message = (
        f"Column {quoted(column)} holds numbers, but row {row} has {quoted(value)}{more}. Correct the file, "
        "make the column numeric (such cells become missing), or make it categorical."
    )
    return Doubt(column, row, value, "stray", message)


def decimal_doubt(column: str, row: Hashable, value: str) -> Doubt:
    whole = value.replace(".", "").replace(",", "")
    message = (
        f"In column {quoted(column)}, row {row} has {quoted(value)}, which could be a decimal number or "
        f"{whole}. Choose the decimal mark: point or comma."
    )
    return Doubt(column, row, value, "decimal", message)


def date_doubt(column: str, row: Hashable, value: str) -> Doubt:
    message = (
        f"In column {quoted(column)}, row {row} has {quoted(value)}, and no date shows whether the day or the "
        "month comes first. Choose the order."
    )
    return Doubt(column, row, value, "date", message)
