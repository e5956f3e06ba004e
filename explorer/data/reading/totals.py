"""Finds rows of totals. A label alone does not condemn a row that could be a case: the sums must agree."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading import numerals
from explorer.data.reading.grid import Grid, mask
from explorer.data.reading.profile import Profile, Row, describe

_TOTAL = r"(?:sub-? ?|grand )?totals?|totale|totaal|totalt|sum|summe|suma|somme|gesamt\pL*|insgesamt|итого|всего|合计|合計"
_LABEL = (
    rf"(?i)^\s*(?:(?:{_TOTAL})(?:[\s:(].*)?|.* total|(?:all|overall|mean|average|avg|median|count):?)\s*$"
)
_MOST_LABELLED = 2_000


def find_totals(body: Grid, sample: list[Row], profile: Profile) -> np.ndarray:
    """The positions of the rows that sum up other rows. `sample` holds some of the first rows."""
    if len(body) < 3 or not profile.numeric:
        return np.empty(0, int)

    @cache
    def readings(index: int) -> list[np.ndarray]:
        found = numerals.parse(pc.utf8_trim_whitespace(body.column(index)), body.exact(index))
        return [found.settled(mark) for mark in (".," if found.unsure else ".")]

    texts = [index for index in profile.core if index not in profile.numeric]
    labels = np.full(len(body), -1)
    for index in {profile.core[0], *texts[:2]}:
        labels[mask(pc.match_substring_regex(body.column(index), _LABEL))] = index
    labelled = np.flatnonzero(labels >= 0)
    if len(labelled) > min(_MOST_LABELLED, len(body) / 2):
        labelled = labelled[-1:]
    cases = np.ones(len(body), bool)
    cases[labelled] = False

    totals, start = [], 0
    for place, row in zip(labelled, describe(body.select(labelled)), strict=True):
        filled = [index for index in profile.numeric if row.kinds[index] == "number"]
        # Only the last lines may be an average, or lack proof: further up, that is a case called "Average".
        closes = not cases[place:].any() and len(labelled) < 6
        groups = [slice(start, place), cases] if closes or place == 0 else [slice(start, place)]
        sums = [
            any(_is_sum(values[place], values[group]) for values in readings(index) for group in groups)
            for index in filled
        ]
        others = [index for index in profile.levels if index != labels[place]]
        lacks_categories = bool(others) and not any(row.cells[index] for index in others)
        is_bare = labels[place] in profile.numeric or lacks_categories or not filled
        is_mean = (
            closes
            and bool(filled)
            and all(
                any(_is_mean(values[place], values[cases]) for values in readings(index)) for index in filled
            )
        )
        if (closes and (is_bare or any(sums) or is_mean)) or 2 * sum(sums) > len(sums):
            totals.append(place)
        start = place + 1

    (last,) = describe(body.select(slice(-1, None)))
    if cases[-1] and _may_be_unlabelled_total(last, sample, profile):
        cases[-1] = False
        filled = [index for index in profile.numeric if last.kinds[index] == "number"]
        sums = [any(_is_sum(values[-1], values[cases]) for values in readings(index)) for index in filled]
        rest_are_means = all(
            is_sum or any(_is_mean(values[-1], values[cases]) for values in readings(index))
            for index, is_sum in zip(filled, sums, strict=True)
        )
        has_gaps = any(not last.cells[index] for index in profile.core)
        # In a short column, such as 1, 2, 3, 6, one sum can be chance.
        if rest_are_means and sum(sums) >= (1 if len(body) > (4 if has_gaps else 12) else 2):
            totals.append(len(body) - 1)
    return np.array(totals, int)


def _may_be_unlabelled_total(row: Row, sample: list[Row], profile: Profile) -> bool:
    """A quick test that spares reading whole columns: a total exceeds the values that it sums."""
    if profile.categories(row)[0]:
        return False
    others = [other for other in sample if other.number < row.number]
    for index in profile.numeric:
        values = np.abs(numerals.parse(pa.array([each.cells[index] for each in [*others, row]])).settled("."))
        if values[-1] > (2 if len(others) > 50 else 1) * np.fmax.reduce(values[:-1], initial=0):
            return True
    return False


def _is_sum(total: float, parts: np.ndarray) -> bool:
    parts = parts[np.isfinite(parts) & (parts != 0)]
    if len(parts) < 2 or total == 0:
        return False
    # Each shown part may have been rounded, unless all are whole.
    slack = 0 if (parts == np.trunc(parts)).all() else 1e-3
    return bool(abs(parts.sum() - total) <= (slack + 1e-12) * abs(total))


def _is_mean(mean: float, parts: np.ndarray) -> bool:
    parts = parts[np.isfinite(parts)]
    return len(parts) > 2 and any(abs(round(parts.mean(), digits) - mean) < 1e-9 for digits in range(12))
