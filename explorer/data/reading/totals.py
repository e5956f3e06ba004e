"""Finds rows of totals. A label alone does not condemn a row that could be a case: the sums must agree."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading import numerals
from explorer.data.reading.grid import Grid, mask
from explorer.data.reading.profile import Profile, Row, describe

_TOTAL = r"(?:sub-? ?|grand )?totals?|total[et]|totaal|sum|summe|suma|somme|(?:ins)?gesamt\pL*|итого|合[计計]"
_STATISTIC = r"all|overall|mean|average|avg|median|count"
_LABEL = rf"(?i)^\s*(?:(?:{_TOTAL})(?:[\s:(].*)?|.* total|(?:{_STATISTIC}):?)\s*$"
_MOST_LABELLED = 2_000


class _Sums:
    """Compares a row's numbers with those of other rows, by either decimal mark where that is unsettled."""

    def __init__(self, body: Grid) -> None:
        self._body = body
        self._read: dict[int, list[np.ndarray]] = {}

    def _readings(self, column: int) -> list[np.ndarray]:
        if column not in self._read:
            found = numerals.parse(
                pc.utf8_trim_whitespace(self._body.column(column)), self._body.exact(column)
            )
            self._read[column] = [found.settled(mark) for mark in (".," if found.unsure else ".")]
        return self._read[column]

    def is_sum(self, place: int, column: int, rows: slice | np.ndarray) -> bool:
        for values in self._readings(column):
            total, parts = values[place], values[rows]
            parts = parts[np.isfinite(parts) & (parts != 0)]
            # Each part may have been rounded for show, unless all are whole.
            slack = 1e-12 if (parts == np.trunc(parts)).all() else 1e-3
            if len(parts) > 1 and 0 < abs(total) < np.inf and abs(parts.sum() - total) <= slack * abs(total):
                return True
        return False

    def is_mean(self, place: int, column: int, rows: np.ndarray) -> bool:
        for values in self._readings(column):
            parts = values[rows & np.isfinite(values)]
            mean = float(parts.mean()) if len(parts) > 2 else np.nan
            if any(abs(round(mean, digits) - values[place]) < 1e-9 for digits in range(12)):
                return True
        return False


def find_totals(body: Grid, sample: list[Row], profile: Profile) -> np.ndarray:
    """The positions of the rows that sum up other rows. `sample` holds some of the first rows."""
    if len(body) < 3 or not profile.numeric:
        return np.empty(0, int)
    sums, labels = _Sums(body), _labels(body, profile)
    labelled = np.flatnonzero(labels >= 0)
    if len(labelled) > min(_MOST_LABELLED, len(body) / 2):
        labelled = labelled[-1:]
    cases = np.ones(len(body), bool)
    cases[labelled] = False

    totals, start = [], 0
    for place, row in zip(labelled.tolist(), describe(body.select(labelled)), strict=True):
        filled = _numbers_in(row, profile)
        # Only closing lines may be an average, or lack proof: further up, that is a case called "Average".
        closes = not cases[place:].any() and (len(labelled) < 6 or labels[place] in profile.numeric)
        of_all = place == 0 or not cases[place:].any()
        agreed = sum(
            sums.is_sum(place, column, slice(start, place)) or (of_all and sums.is_sum(place, column, cases))
            for column in filled
        )
        others = [column for column in profile.levels if column != labels[place]]
        lacks_categories = bool(others) and not any(row.cells[column] for column in others)
        is_no_case = labels[place] in profile.numeric or lacks_categories
        # In a handful of rows, one value can equal the mean by chance.
        can_prove_means = (
            closes and (len(filled) > 1 or len(body) > 6) and labels[place] not in profile.levels
        )
        holds_means = can_prove_means and all(sums.is_mean(place, column, cases) for column in filled)
        if 2 * agreed > len(filled) or holds_means or (closes and (is_no_case or agreed)):
            totals.append(place)
        start = place + 1
    if cases[-1] and _ends_in_bare_total(body, sample, profile, sums, cases):
        totals.append(len(body) - 1)
    return np.array(totals, int)


def _numbers_in(row: Row, profile: Profile) -> list[int]:
    return [column for column in profile.numeric if row.kinds[column] == "number"]


def _labels(body: Grid, profile: Profile) -> np.ndarray:
    """For each row, the column that holds a word such as Total, or -1."""
    texts = [column for column in profile.core if column not in profile.numeric]
    ends = [body.select(slice(100)), body.select(slice(-100, None))]
    labels = np.full(len(body), -1, np.int16)
    for column in {profile.core[0], *texts[:2]}:
        # Subtotals open or close their groups, so one of them lies at an end of the table.
        if any(mask(pc.match_substring_regex(end.column(column), _LABEL)).any() for end in ends):
            labels[mask(pc.match_substring_regex(body.column(column), _LABEL))] = column
    return labels


def _ends_in_bare_total(
    body: Grid, sample: list[Row], profile: Profile, sums: _Sums, cases: np.ndarray
) -> bool:
    """Whether the last row, with no known label, holds nothing but sums and perhaps means."""
    (last,) = describe(body.select(slice(-1, None)))
    filled = _numbers_in(last, profile)
    above = [row for row in sample if row.number < last.number]
    if profile.categories(last)[0] or not any(_towers(last, above, column) for column in filled[:20]):
        return False
    place, agreed = len(body) - 1, 0
    rows = cases & (np.arange(len(body)) < place)
    for column in filled:
        if sums.is_sum(place, column, rows):
            agreed += 1
        elif not sums.is_mean(place, column, rows):
            return False
    has_gaps = any(not last.cells[column] for column in profile.core)
    # In a short column, such as 1, 2, 3, 6, one sum can be chance.
    return agreed >= (1 if len(body) > (4 if has_gaps else 12) else 2)


def _towers(last: Row, above: list[Row], column: int) -> bool:
    """A quick test that spares reading whole columns: a total exceeds the values that it sums."""
    values = np.abs(numerals.parse(pa.array([row.cells[column] for row in [*above, last]])).settled("."))
    return bool(values[-1] > (2 if len(above) > 50 else 1) * np.fmax.reduce(values[:-1], initial=0))
