"""The AUC's variance, and the paired comparison of two AUCs (DeLong, DeLong and Clarke-Pearson, 1988).

A case's placement is the share of the other class that it is rightly ranked against, with a tie counting half.
The AUC is the mean placement of either class, so its variance is that of a mean, once for each class.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.scored_rows import ScoredRows
from explorer.errors import InputError
from explorer.numeric import Z95, Floats

# Under two cases of a class; every case placed alike by both; or a gap that is the same for every case.
Undefined = Literal["too few", "same ranks", "no variation"]


@dataclass(frozen=True, eq=False)
class Placements:
    """Per entry: how many `events` and `non_events` it holds, and the placement that one of each has there."""

    events: Floats
    non_events: Floats
    of_events: Floats
    of_non_events: Floats

    @property
    def mean(self) -> float:
        return float(self.non_events @ self.of_non_events / self.non_events.sum())

    @property
    def variance(self) -> float:
        """Of `mean`; NaN when a class has a single case."""
        mean, variance = self.mean, 0.0
        for cases, placed in ((self.events, self.of_events), (self.non_events, self.of_non_events)):
            if (size := cases.sum()) < 2:
                return math.nan
            variance += cases @ (placed - mean) ** 2 / (size - 1) / size
        return float(variance)


def placements(counts: CountsTable) -> Placements:
    """An entry for each distinct score."""
    tp, fp = counts.tp, counts.fp
    events, non_events = ((above[:-1] - above[1:]).astype(float) for above in (tp, fp))
    events_above, non_events_above = ((above[:-1] + above[1:]) / (2 * above[0]) for above in (tp, fp))
    return Placements(events, non_events, 1 - non_events_above, events_above)


@dataclass(frozen=True)
class AucComparison:
    """`difference` is `auc` less `other_auc`, on the `cases` that both scores have, of which `events` are events.

    `low` and `high` are its 95% limits. They and `p_value` are NaN where `undefined` gives a reason.
    """

    auc: float
    other_auc: float
    difference: float
    low: float
    high: float
    p_value: float
    cases: int
    events: int
    undefined: Undefined | None = None


def compare_aucs(first: ScoredRows, second: ScoredRows) -> AucComparison:
    """Both must come from one table. Raises InputError unless the rows that they share hold both outcomes."""
    first, second = in_common([first, second])
    if not (np.array_equal(first.events, second.events) and np.array_equal(first.sizes, second.sizes)):
        raise InputError("The two have different outcomes in the same rows, so they cannot be compared.")
    if not first.has_both_classes:
        raise InputError(
            "The rows that the two share must hold both outcomes, or there is no AUC to compare."
        )
    one, other = _by_row(first), _by_row(second)
    gaps = Placements(
        one.events, one.non_events, one.of_events - other.of_events, one.of_non_events - other.of_non_events
    )
    difference, error = gaps.mean, math.sqrt(gaps.variance)
    undefined: Undefined | None = None
    if math.isnan(error):
        undefined = "too few"
    elif error < 1e-14:  # which says nothing of other samples
        undefined, error = "same ranks" if abs(difference) < 1e-14 else "no variation", math.nan
    low, high = np.clip([difference - Z95 * error, difference + Z95 * error], -1, 1).tolist()
    p_value = math.erfc(abs(difference) / error / math.sqrt(2))
    cases, events = int(first.sizes.sum()), int(first.events.sum())
    return AucComparison(one.mean, other.mean, difference, low, high, p_value, cases, events, undefined)


def in_common(every: Sequence[ScoredRows]) -> list[ScoredRows]:
    """Each on the rows that all of them have. Positions ascend, so the rows then line up."""
    times = np.bincount(np.concatenate([rows.positions for rows in every]))
    kept = [times[rows.positions] == len(every) for rows in every]
    return [rows if keep.all() else rows.take(keep) for rows, keep in zip(every, kept, strict=True)]


def _by_row(rows: ScoredRows) -> Placements:
    order, by_score = np.argsort(rows.scores), placements(rows.counts)
    ordered, line = rows.scores[order], np.zeros(len(order), dtype=np.int64)
    line[order[1:]] = np.cumsum(ordered[1:] != ordered[:-1])
    return Placements(
        rows.events, rows.sizes - rows.events, by_score.of_events[line], by_score.of_non_events[line]
    )
