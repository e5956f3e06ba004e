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


def shares_along(model: Model, places: Floats) -> Shares:
    """Bins of about as many cases each, by a place per row. Up to twelve distinct places get a bin each."""
    cases = model.cases
    distinct, position = np.unique(places, return_inverse=True)
    if len(distinct) > _MOST_BINS:
        sizes = np.bincount(position, cases.sizes)
        count = np.clip(cases.total // _CASES_A_BIN, 2, _MOST_BINS)
        bins = (count * (sizes.cumsum() - sizes / 2) / cases.total).astype(int)
        position = np.unique(bins, return_inverse=True)[1][position]
    totals = np.bincount(position, cases.sizes)

    def mean(values: Floats) -> Floats:
        return np.bincount(position, values * cases.sizes) / totals

    x = np.array([mean(term) for term in cases.x])
    return Shares(mean(places), x, np.bincount(position, cases.events) / totals)
