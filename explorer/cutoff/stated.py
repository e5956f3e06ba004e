"""Cutoffs as short decimals. The short decimal is what is then counted with, so it can be printed in full."""

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.decimals import decimals_of, shortest_between
from explorer.cutoff.settings import Settings


def stated_optimum(counts: CountsTable, settings: Settings) -> float:
    """A rule's cutoff, kept to the middle half between its two cases so that another program's fit agrees."""
    middle = Cutoffs(counts).chosen(settings).cutoff
    low, high = counts.alike(middle)
    margin = (high - low) / 4
    return _rounded(low + margin, high - margin, middle)


def stated_from(counts: CountsTable, probability: float) -> float:
    """A cutoff that flags this probability, and none below it: of the cases, or of any others to four digits."""
    return float(
        shortest_between(counts.alike(probability)[0], probability, probability, decimals_of(probability, 4))
    )


def stated_range(low: float, high: float, best: float) -> tuple[float, float]:
    """A range of cutoffs rounded inwards, by at most a quarter of it, and never past `best`."""
    margin = (high - low) / 4
    return _rounded(low, min(low + margin, best), low), _rounded(max(high - margin, best), high, high)


def _rounded(low: float, high: float, near: float) -> float:
    return float(shortest_between(low, high, near, decimals_of(near, 2)))
