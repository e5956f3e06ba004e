"""Finds the rows that sum up other rows. A label alone does not condemn a row that could be a case."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import numerals
from explorer.data.cells.arrays import matches
from explorer.data.reading.grid import Grid
from explorer.data.reading.row_patterns import Row, RowPattern

Statistic = Callable[[np.ndarray], float]


def _sum(values: np.ndarray) -> float:
    """Undefined where it only repeats one value."""
    return values.sum() if np.count_nonzero(values) > 1 else np.nan


_TOTAL = (
    r"(.* |sub-?)?(totals?|total[et]|totaal)|sum|summe|suma|somme|(ins)?gesamt\S*|итого|合[计計]|all|overall"
)
_STATISTICS: dict[str, Statistic] = {
    _TOTAL: _sum,
    r"(valid )?n|count|anzahl": len,
    r"mean|average|avg|mittelwert|moyenne|m[eé]dia|promedio|all|overall": np.mean,
    r"m[eé]dian[ae]?|50%": np.median,
    r"sd|s\.d|std?\.? ?dev\w*|std|standard deviation": lambda values: values.std(ddof=1),
    r"min(imum)?": np.min,
    r"max(imum)?": np.max,
}
# Programs differ in how they compute these, so they are known by name and never proved.
_OTHERS = r"sem?|std?\.? ?err\w*|standard error|iqr|q[13]|[27]5%|range|var(iance)?|cv|(9\d% )?ci|mode|missing"
# Nobody and nothing is called by these, unlike Max, SD (South Dakota), Average or Total.
_TELLING = r"mean|median|minimum|maximum|std?\.? ?dev\w*|standard \w+|iqr|variance"
_LABEL = r"(?i)^\s*({})([\s:(.].*)?$"
_MOST_SUBTOTALS = 2_000
_MOST_UNKNOWN = 2
# With more cases than this, one value does not equal their sum or mean by chance.
_FEW = 10


def find_summaries(body: Grid, sample: list[Row], tail: list[Row], pattern: RowPattern) -> np.ndarray:
    """The positions of the closing block and of subtotals. `sample` and `tail` are the first and last rows."""
    if len(body) < 3 or not pattern.numeric:
        return np.empty(0, int)
    sheet = _Sheet(body, pattern)
    block = _closing_block(sheet, tail)
    if not block and _is_unlabelled_total(sheet, sample, tail[-1]):
        block = [len(body) - 1]
    return np.concatenate([_subtotals(sheet, min(block, default=len(body))), np.array(block, int)])


class _Sheet:
    """Compares a row's numbers with those of other rows, by either decimal mark where that is unsettled."""

    def __init__(self, body: Grid, pattern: RowPattern) -> None:
        self.body, self.pattern = body, pattern
        self._readings = cache(partial(_read, body))
        self.is_total = np.zeros(len(body), bool)
        label, ends = _LABEL.format(_TOTAL), [body.select(slice(100)), body.select(slice(-100, None))]
        texts = [column for column in pattern.core if column not in pattern.numeric]
        for column in {pattern.core[0], *texts[:2]}:
            # Subtotals close their groups, so one of them lies near an end of the table.
            if any(matches(end.column(column), label).any() for end in ends):
                self.is_total |= matches(body.column(column), label)

    def matching_cells(self, place: int, statistic: Statistic, rows: np.ndarray) -> tuple[int, bool]:
        """How many of the numbers in the row at `place` are that statistic of `rows`, and whether most are."""
        agreed = filled = 0
        for readings in map(self._readings, self.pattern.numeric):
            filled += not np.isnan(readings[0][place])
            agreed += any(_holds(values[place], statistic, values[rows]) for values in readings)
        return agreed, 2 * agreed > filled

    def cases_above(self, place: int) -> np.ndarray:
        return np.flatnonzero(~self.is_total[:place])


def _read(body: Grid, column: int) -> list[np.ndarray]:
    found = numerals.parse(pc.utf8_trim_whitespace(body.column(column)), body.exact(column))
    return [found.settled(mark) for mark in (".," if found.unsure else ".")]


def _holds(shown: float, statistic: Statistic, values: np.ndarray) -> bool:
    values = values[np.isfinite(values)]
    if len(values) < (1 if statistic is np.sum else 2):
        return False
    exact = float(statistic(values))
    # A fraction may have been rounded for show, and so may its parts.
    return shown == exact or (
        exact % 1 > 0
        and (abs(shown - exact) < 1e-3 * abs(exact) or shown in (round(exact, 1), round(exact, 2)))
    )


def _closing_block(sheet: _Sheet, tail: list[Row]) -> list[int]:
    """The closing labelled rows, from the first that cannot be a case. One with an unknown label stays a case."""
    pattern, end = sheet.pattern, len(sheet.body)
    labels = [row.cells[row.filled[0]] for row in tail]
    uses, start, unknown = Counter(labels), end, 0
    labelled: list[int] = []
    for back in range(1, len(tail)):
        row, label, place = tail[-back], labels[-back], end - back
        named = [one for words, one in _STATISTICS.items() if _is_called(label, words)]
        is_among_numbers = row.filled[0] in pattern.numeric and row.kinds[row.filled[0]] == "word"
        is_category = pattern.categories(row)[0] or uses[label] > 1
        if not (named or _is_called(label, _OTHERS) or (is_among_numbers and not is_category)):
            if is_category or (unknown := unknown + 1) > _MOST_UNKNOWN:
                break
            continue
        labelled.append(place)
        # A row named like a category, as SD is among states, can be in the block but not open it.
        if named and not is_category:
            is_told = _is_called(label, _TELLING) and place + 1 in labelled
            if is_among_numbers or is_told or any(_is_proved(sheet, place, one) for one in named):
                start = place
    return [place for place in labelled[::-1] if place >= start]


def _is_called(label: str, words: str) -> bool:
    return bool(re.match(_LABEL.format(words), label))


def _is_proved(sheet: _Sheet, place: int, statistic: Statistic) -> bool:
    cases = sheet.cases_above(place)
    agreed, is_most = sheet.matching_cells(place, statistic, cases)
    if statistic is _sum:
        return is_most or (agreed > 0 and len(cases) > _FEW)
    # One value may well be the largest or the middle one, or among few cases the mean.
    return is_most and (agreed > 1 or (statistic is np.mean and len(cases) > _FEW))


def _is_unlabelled_total(sheet: _Sheet, sample: list[Row], last: Row) -> bool:
    """It takes two of three signs: a gap in the row, many cases, and a sum in a second column."""
    place = len(sheet.body) - 1
    above = [row for row in sample if row.number < last.number]
    if not any(_towers(last, above, column) for column in sheet.pattern.numeric[:20]):
        return False
    agreed, is_most = sheet.matching_cells(place, _sum, sheet.cases_above(place))
    has_gap = not all(last.cells[column] for column in sheet.pattern.core)
    return agreed > 0 and (has_gap or is_most) and has_gap + (place > _FEW) + (agreed > 1) > 1


def _towers(last: Row, above: list[Row], column: int) -> bool:
    """A quick test that spares reading whole columns: a total exceeds the values that it sums."""
    values = np.abs(numerals.parse(pa.array([row.cells[column] for row in [*above, last]])).settled("."))
    return bool(values[-1] > (2 if len(above) > 50 else 1) * np.fmax.reduce(values[:-1], initial=0))


def _subtotals(sheet: _Sheet, end: int) -> np.ndarray:
    """The rows called Total above `end`, if each sums its group or the table. If one does not, it is a category."""
    places, cases = np.flatnonzero(sheet.is_total[:end]), sheet.cases_above(end)
    if not 0 < len(places) <= min(_MOST_SUBTOTALS, len(cases) - 1):
        return places[:0]
    proofs = 0
    for above, place in pairwise([-1, *places.tolist()]):
        groups = (np.arange(above + 1, place), cases)
        if not any(sheet.matching_cells(place, np.sum, rows)[1] for rows in groups):
            return places[:0]
        proofs += max(sheet.matching_cells(place, _sum, rows)[0] for rows in groups)
    return places if proofs > 1 else places[:0]
