"""Quantiles of cases that may be grouped in rows."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.numeric import Floats


def quantiles(values: Floats, trials: Floats | None, shares: ArrayLike) -> Floats:
    """R's default quantiles, as if each row were repeated `trials` times."""
    if trials is None:
        ordered, ends = np.sort(values), np.arange(1, len(values) + 1)
    else:
        order = np.argsort(values)
        ordered, ends = values[order], np.cumsum(trials[order])
    place = np.asarray(shares) * (ends[-1] - 1)
    low, high = (ordered[np.searchsorted(ends, side(place), "right")] for side in (np.floor, np.ceil))
    return low + (place - np.floor(place)) * (high - low)
