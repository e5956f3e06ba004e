"""The cutoffs that a slider can stop at, and those that curves are drawn through."""

from collections.abc import Iterable

import numpy as np

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.decimals import decimals_of, shortest_between
from explorer.numeric import Floats, Ints

_QUANTILES = 200


def slider_stops(counts: CountsTable, also: Iterable[float] = ()) -> Floats:
    """Ascending: every hundredth of the scale, short numbers among the scores, and `also`.

    The middle kind follow the cases' quantiles, so the slider stays usable when the scores are bunched.
    """
    scores = counts.scores
    below = (counts.positives + counts.negatives) - (counts.tp + counts.fp)[:-1]
    tail = np.geomspace(1e-4, 1 / _QUANTILES, 12)
    shares = np.concatenate([np.linspace(0, 1, _QUANTILES + 1), 1 - tail]) * below[-1]
    upper = np.searchsorted(below, shares)
    rarer = counts.tp if counts.positives < counts.negatives else counts.fp
    if rarer[0] < below[-1] / 20:  # it would fit between a few of those, so it gets quantiles of its own
        upper = np.append(upper, _quantile_lines(rarer, _QUANTILES // 2))
    lines = np.unique(upper.clip(0, len(scores) - 1))
    lows, highs = scores[lines[lines > 0] - 1], scores[lines[lines > 0]]
    if counts.raw:
        return _raw_stops(counts, _roundest(np.nextafter(lows, np.inf), highs), also)
    # A gap that a hundredth already falls in needs no stop of its own.
    gaps = zip(lows.tolist(), highs.tolist(), strict=True)
    between = [_short(low, high) for low, high in gaps if np.floor(low * 100) == np.floor(high * 100)]
    return np.unique([*np.arange(101) / 100, *between, *also])


def coarse_stops(counts: CountsTable, also: Iterable[float] = ()) -> Floats:
    """Stops on a fixed grid, so that none marks a case's place. Probabilities get two digits from either end."""
    stops = slider_stops(counts).tolist()
    if counts.raw:
        return _raw_stops(counts, [float(f"{stop:.2g}") for stop in stops], also)
    grid = [float(f"{stop:.2g}") if stop < 0.99 else _near_one(stop) for stop in stops]
    return np.unique([*grid, *also])


def _raw_stops(counts: CountsTable, among: Iterable[float], also: Iterable[float]) -> Floats:
    stops = np.array([*_hundredths(counts), *among])
    if counts.whole:
        stops = np.ceil(stops) + 0.0
        stops = stops[stops <= stops[stops >= counts.bounds[1]].min()]
    return np.union1d(stops, list(also))


def _hundredths(counts: CountsTable) -> Floats:
    """A round number in each hundredth of the raw scores' range, and in one more at each end."""
    low, high = counts.bounds
    edges = low + (high - low) / 100 * np.arange(-1, 102)
    return _roundest(edges[:-1], edges[1:])


def _roundest(lows: Floats, highs: Floats) -> Floats:
    middles = (lows + highs) / 2
    return shortest_between(lows, highs, middles, [decimals_of(one, 1, raw=True) for one in middles.tolist()])


def _short(low: float, high: float) -> float:
    """A number with few digits between two probabilities, or within three digits of them."""
    middle = (low + high) / 2
    for digits in (1, 2):
        if low < (rounded := float(f"{middle:.{digits}g}")) <= high:
            return rounded
    return float(f"{middle:.3g}") if middle < 0.99 else _near_one(middle)


def _near_one(p: float) -> float:
    """To one significant digit of its distance from 1."""
    return round(p, decimals_of(p, 1))


def drawing_cutoffs(counts: CountsTable, most: int = 250) -> Floats:
    """Enough cutoffs to draw any curve of the table: both sides of every score, or of about `most`.

    Those are spread evenly along the ROC curve, and more closely among the first few cases flagged.
    """
    scores = counts.scores
    if len(scores) > most:
        lines = [_quantile_lines(above, most // 2) for above in (counts.tp, counts.fp)]
        first = len(scores) - np.geomspace(1, len(scores), 40).astype(np.int64)
        scores = scores[np.concatenate([*lines, first]).clip(0, len(scores) - 1)]
    return np.unique(np.concatenate([counts.bounds, scores, np.nextafter(scores, counts.bounds[1])]))


def _quantile_lines(above: Ints, count: int) -> Ints:
    """The lines of the table at which evenly spaced shares of one class are flagged."""
    return len(above) - 1 - np.searchsorted(above[::-1], np.linspace(0, above[0], count).astype(np.int64))
