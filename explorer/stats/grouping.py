"""Cases in groups of about equal size, with the events seen and expected in each."""

from dataclasses import dataclass

import numpy as np

from explorer.numeric import Z95, Floats
from explorer.numeric.quantiles import quantiles
from explorer.stats.profile import ChiSquare


@dataclass(frozen=True, eq=False)
class Groups:
    """Per group of cases: the mean of what they were sorted by, their number, and the events seen and expected."""

    places: Floats
    sizes: Floats
    observed: Floats
    expected: Floats

    @property
    def residuals(self) -> Floats:
        """Pearson's: the events seen less those expected, in standard deviations."""
        variance = np.maximum(self.expected * (1 - self.expected / self.sizes), 1e-12)
        return (self.observed - self.expected) / np.sqrt(variance)

    def take(self, positions: np.ndarray) -> "Groups":
        return Groups(*(one[positions] for one in (self.places, self.sizes, self.observed, self.expected)))

    def log_odds(self, events: Floats) -> tuple[Floats, Floats]:
        """The empirical log-odds, with half a case added to each side, and half their 95% interval."""
        yes, no = events + 0.5, self.sizes - events + 0.5
        return np.log(yes / no), Z95 * np.sqrt(1 / yes + 1 / no)


def cut(by: Floats, trials: Floats | None, count: int) -> np.ndarray:
    """Each row's group, of up to `count` that are cut at quantiles of `by`. Ties stay together."""
    return np.searchsorted(quantiles(by, trials, np.arange(1, count) / count), by)


def totals(group: np.ndarray, by: Floats, p: Floats, events: Floats, trials: Floats | None) -> Groups:
    """The groups that have cases, in order, given each row's group."""
    sizes = np.ones(len(by)) if trials is None else trials
    sums = np.array([np.bincount(group, weights) for weights in (sizes, sizes * by, events, sizes * p)])
    size, place, observed, expected = sums[:, sums[0] > 0]
    return Groups(place / size, size, observed, expected)


def grouped(by: Floats, p: Floats, events: Floats, trials: Floats | None, count: int = 10) -> Groups:
    return totals(cut(by, trials, count), by, p, events, trials)


def calibration_group_count(cases: float) -> int:
    """Of about 25 cases each, from three to ten."""
    return int(np.clip(cases // 25, 3, 10))


def hosmer_lemeshow(tenths: Groups) -> ChiSquare:
    """Pearson's statistic over groups by fitted probability, on two degrees of freedom fewer than groups."""
    return ChiSquare(float((tenths.residuals**2).sum()), len(tenths.sizes) - 2)
