"""Cutoffs as short decimals. The short decimal is what is then counted with, so it can be printed in full."""

import math

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.decimals import decimals_of, shortest_between
from explorer.cutoff.policy import CutoffPolicy


def rounded_optimum(counts: CountsTable, policy: CutoffPolicy) -> float:
    """A rule's cutoff, kept to the middle half between its two cases so that another program's fit agrees."""
    middle = Cutoffs(counts).chosen(policy).cutoff
    if counts.whole:
        return float(math.ceil(middle))
    low, high = counts.alike(middle)
    margin = (high - low) / 4
    return _rounded(low + margin, high - margin, middle, counts.raw)


def rounded_down(counts: CountsTable, score: float) -> float:
    """A cutoff that flags this score, and none below it: of the cases, or of any others to four digits."""
    return _rounded(counts.alike(score)[0], score, score, counts.raw, 4)


def rounded_inwards(low: float, high: float, best: float, counts: CountsTable) -> tuple[float, float]:
    """A range of cutoffs, less at most a quarter of it at each end, and never past `best`."""
    if counts.whole:
        return float(math.ceil(low)), high
    margin, raw = (high - low) / 4, counts.raw
    return _rounded(low, min(low + margin, best), low, raw), _rounded(
        max(high - margin, best), high, high, raw
    )


def _rounded(low: float, high: float, near: float, raw: bool, digits: int = 2) -> float:
    return float(shortest_between(low, high, near, decimals_of(near, digits, raw)))
