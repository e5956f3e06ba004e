"""The share of events along a column, in parts that are large enough to be more than chance."""

from dataclasses import dataclass

import numpy as np

from explorer.numeric import Floats, Ints, Mask
from explorer.results.shares import bin_starts
from explorer.stats.tally import Tally

_RARER_CASES_A_BIN = 8


@dataclass(frozen=True, eq=False)
class Sketched:
    """By level, or by bin from the lowest values to the highest. Only a level can be `thin`: bins are pooled."""

    shares: Floats
    sizes: Floats
    thin: Mask
    overall: float


def sketched(tally: Tally, bars: bool) -> Sketched:
    total, events = float(tally.trials.sum()), float(tally.events.sum())
    rarer = min(events, total - events)
    # 20 to 50 cases, and five of the rarer outcome to be expected; but a small table may still have six parts.
    fewest = min(max(float(np.clip(total / 100, 20, 50)), 5 * total / max(rarer, 1)), total / 6)
    if bars:
        starts = np.arange(len(tally.trials))
    else:
        # A line gives every bin the same width, so none may hold under a third of an even twelfth.
        even = bin_starts(tally.trials, max(3, int(rarer) // _RARER_CASES_A_BIN))
        starts = _pooled(even, tally.trials, max(fewest, total / 36))
    sizes = np.add.reduceat(tally.trials, starts)
    return Sketched(np.add.reduceat(tally.events, starts) / sizes, sizes, sizes < fewest, events / total)


def _pooled(starts: Ints, trials: Floats, fewest: float) -> Ints:
    """The thinnest bin joins its smaller neighbour, until none is thin."""
    sizes = np.add.reduceat(trials, starts)
    while sizes.min() < fewest:
        at = int(sizes.argmin())
        before, _, after = np.pad(sizes.astype(float), 1, constant_values=np.inf)[at : at + 3]
        starts = np.delete(starts, at if before <= after else at + 1)
        sizes = np.add.reduceat(trials, starts)
    return starts
