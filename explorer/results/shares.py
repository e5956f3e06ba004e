"""The share of events in bins along the curve, to judge the fit by eye."""

from dataclasses import dataclass

import numpy as np

from explorer.numeric import Floats
from explorer.results.model import Model

_MOST_BINS = 12
_CASES_A_BIN = 25


@dataclass(frozen=True, eq=False)
class Shares:
    """By bin: the mean of its cases' `places` and of their working matrix `x`, and the share that are events."""

    places: Floats
    x: Floats
    shares: Floats


def bin_starts(sizes: np.ndarray, most: int = _MOST_BINS) -> np.ndarray:
    """Where each bin begins, given the cases at each distinct place in order."""
    if len(sizes) <= _MOST_BINS:
        return np.arange(len(sizes))
    ends = sizes.cumsum()
    count = np.clip(ends[-1] // _CASES_A_BIN, 2, min(most, _MOST_BINS))
    starts = np.unique(np.searchsorted(count * (ends - sizes / 2) / ends[-1], np.arange(count)))
    return starts[starts < len(sizes)]


def shares_along(model: Model, places: Floats) -> Shares:
    """Bins of about as many cases each, by a place per row. Up to twelve distinct places get a bin each."""
    cases = model.cases
    position = np.unique(places, return_inverse=True)[1]
    position = np.searchsorted(bin_starts(np.bincount(position, cases.sizes)), position, "right") - 1
    totals = np.bincount(position, cases.sizes)

    def mean(values: Floats) -> Floats:
        return np.bincount(position, values * cases.sizes) / totals

    x = np.array([mean(term) for term in cases.x])
    return Shares(mean(places), x, np.bincount(position, cases.events) / totals)
