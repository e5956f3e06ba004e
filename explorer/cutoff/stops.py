"""The cutoffs that a slider can stop at."""

from collections.abc import Iterable

import numpy as np

from explorer.cutoff.counts import Counts, Floats

_QUANTILES = 200


def slider_stops(counts: Counts, also: Iterable[float] = ()) -> Floats:
    """Ascending: every hundredth, short numbers among the fitted probabilities, and `also`.

    The middle kind follow the cases' quantiles, so the slider stays usable when all probabilities are tiny.
    """
    p = counts.probabilities
    below = (counts.positives + counts.negatives) - (counts.tp + counts.fp)[:-1]
    tail = np.geomspace(1e-4, 1 / _QUANTILES, 12)
    shares = np.concatenate([np.linspace(0, 1, _QUANTILES + 1), 1 - tail]) * below[-1]
    upper = np.unique(np.searchsorted(below, shares).clip(0, len(p) - 1))
    gaps = [(p[i - 1], p[i]) for i in upper if i > 0]
    # A gap that a hundredth already falls in needs no stop of its own.
    between = [_short(low, high) for low, high in gaps if np.floor(low * 100) == np.floor(high * 100)]
    return np.unique(np.array([*np.arange(101) / 100, *between, *also]))


def _short(low: float, high: float) -> float:
    """A number with few digits between two probabilities, or within three digits of them."""
    middle = (low + high) / 2
    for digits in (1, 2):
        if low < (rounded := float(f"{middle:.{digits}g}")) <= high:
            return rounded
    return float(f"{middle:.3g}") if middle < 0.99 else 1 - float(f"{1 - middle:.1g}")
