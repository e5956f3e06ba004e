"""One column's cases counted at each of its distinct values, which is all that a fit on it alone depends on."""

from dataclasses import dataclass

import numpy as np

from explorer.numeric import Floats, Ints


@dataclass(frozen=True, eq=False)
class Tally:
    """`events` out of `trials` at each of the ascending `values`. A category's values are its levels' positions."""

    values: Floats
    events: Floats
    trials: Floats

    @property
    def sides(self) -> tuple[Floats, Floats]:
        """The non-events and the events at each value."""
        return self.trials - self.events, self.events

    @property
    def has_both(self) -> bool:
        return bool(0 < self.events.sum() < self.trials.sum())

    def by_share(self) -> "Tally":
        """Levels in the order of their shares of events, as a fit on them ranks the cases."""
        shares = self.events / self.trials
        order = np.argsort(shares)
        return _merged(shares[order], self.events[order], self.trials[order])


def tally_numbers(values: Floats, events: Floats, trials: Floats | None) -> Tally:
    if trials is not None:
        order = np.argsort(values)
        return _merged(values[order], events[order], trials[order])
    # Two plain sorts and a merge are several times quicker than one sort by index.
    is_event = events > 0
    no, yes = np.sort(values.compress(~is_event)), np.sort(values.compress(is_event))
    both = np.concatenate([no, yes])
    order = np.argsort(both, kind="stable")
    return _merged(both[order], (order >= len(no)).astype(float), np.ones(len(both)))


def tally_levels(codes: Ints, events: Floats, trials: Floats | None) -> Tally:
    sizes = np.bincount(codes, trials).astype(float)
    present = np.flatnonzero(sizes)
    return Tally(present.astype(float), np.bincount(codes, events)[present].astype(float), sizes[present])


def _merged(values: Floats, events: Floats, trials: Floats) -> Tally:
    differs = values[1:] != values[:-1]
    if differs.all():
        return Tally(values, events, trials)
    starts = np.flatnonzero(np.concatenate([[True], differs]))
    return Tally(values[starts], np.add.reduceat(events, starts), np.add.reduceat(trials, starts))


def condensed(tally: Tally, bins: int) -> tuple[Tally, float]:
    """A few weighted points that stand for many values in any smooth sum, and how coarse they are.

    Each class in each narrow bin becomes the two points of Gauss's rule, which keep its count and its first three
    moments. A log-likelihood with slope b is then off by about (b × coarseness)⁴ / 200 a case. Bins are cut
    both at even widths and at even counts, so that neither a long tail nor a dense middle makes them coarse.
    """
    x = tally.values
    by_width = np.searchsorted(x, np.linspace(x[0], x[-1], bins, endpoint=False))
    starts = np.union1d(by_width, np.arange(0, len(x), max(1, len(x) // bins)))
    offsets = x - np.repeat(x[starts], np.diff(starts, append=len(x)))
    points, fourth = [], 0.0
    for is_event, weights in enumerate(tally.sides):
        sums = [np.add.reduceat(weights, starts)]
        for _ in range(3):
            weights = weights * offsets
            sums.append(np.add.reduceat(weights, starts))
        filled = sums[0] > 0
        count, (mean, squares, cubes) = sums[0][filled], np.array(sums[1:])[:, filled] / sums[0][filled]
        variance, third = squares - mean**2, cubes - 3 * mean * squares + 2 * mean**3
        varies = variance > 1e-9 * squares  # anything less is rounding
        lean = np.divide(third, 2 * variance, out=np.zeros(len(mean)), where=varies)
        reach = np.sqrt(variance * varies + lean**2)
        tilt = np.divide(lean, reach, out=np.zeros(len(mean)), where=varies)
        for sign in (-1, 1):
            size = count * (1 - sign * tilt) / 2
            points.append([x[starts[filled]] + mean + lean + sign * reach, size * is_event, size])
        fourth += count @ variance**2
    joined = np.concatenate(points, axis=1)
    return Tally(*joined[:, np.argsort(joined[0])]), float((fourth / tally.trials.sum()) ** 0.25)
