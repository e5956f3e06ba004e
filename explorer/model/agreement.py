"""Whether probabilities agree with what happened: in groups, in slope and level, and along a predictor."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.model.blocks import over_blocks
from explorer.model.estimate import estimate
from explorer.model.likelihood import Cases, Floats, evaluate
from explorer.model.profile import Z95, ChiSquare


@dataclass(frozen=True, eq=False)
class Groups:
    """Per group of cases: the mean of what they were sorted by, their number, and the events seen and expected."""

    places: Floats
    sizes: Floats
    observed: Floats
    expected: Floats

    def log_odds(self, events: Floats) -> tuple[Floats, Floats]:
        """The empirical log-odds, with half a case added to each side, and their 95% margin."""
        yes, no = events + 0.5, self.sizes - events + 0.5
        return np.log(yes / no), Z95 * np.sqrt(1 / yes + 1 / no)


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


def grouped(by: Floats, p: Floats, events: Floats, trials: Floats | None, count: int = 10) -> Groups:
    """Up to `count` groups of about equal size, cut at quantiles of `by`. Ties stay together."""
    group = np.searchsorted(quantiles(by, trials, np.arange(1, count) / count), by)
    sizes = np.ones(len(by)) if trials is None else trials
    sums = np.array([np.bincount(group, weights) for weights in (sizes, sizes * by, events, sizes * p)])
    size, place, observed, expected = sums[:, sums[0] > 0]
    return Groups(place / size, size, observed, expected)


def hosmer_lemeshow(p: Floats, events: Floats, trials: Floats | None) -> ChiSquare:
    """Pearson's statistic over tenths of the fitted probabilities, on two degrees of freedom fewer than groups."""
    groups = grouped(p, p, events, trials)
    variance = np.maximum(groups.expected * (1 - groups.expected / groups.sizes), 1e-12)
    return ChiSquare(float(((groups.observed - groups.expected) ** 2 / variance).sum()), len(variance) - 2)


def calibration_line(scores: Floats, events: Floats, trials: Floats | None) -> tuple[float, float]:
    """The intercept with the scores as an offset (ideally 0), and the slope on them (ideally 1).

    The slope is NaN where the scores do not vary, or separate the classes.
    """
    ones, spread = np.ones((1, len(scores))), float(scores.std())
    intercept = float(estimate(Cases(ones, events, trials, scores)).beta[0])
    if spread < 1e-9:
        return intercept, np.nan
    line = estimate(Cases(np.vstack([ones, (scores - scores.mean()) / spread]), events, trials))
    return intercept, float(line.beta[1]) / spread if line.separation == "none" else np.nan


def bend(cases: Cases, beta: Floats, values: Floats) -> tuple[ChiSquare, float]:
    """Rao's score test for adding a natural cubic spline in `values`, and the bend's typical size in log-odds.

    The knots are Harrell's: the 5th, 35th, 65th and 95th percentiles.
    """
    knots = np.unique(quantiles(values, cases.trials, [0.05, 0.35, 0.65, 0.95]))
    if len(knots) < 3:  # mostly one value, so spread the knots over the distinct ones
        knots = quantiles(np.unique(values), None, [0.1, 0.5, 0.9])
    padded = np.append(beta, np.zeros(len(knots) - 2))

    def block(rows: slice) -> Floats:
        part = cases.part(rows)
        past = np.maximum(values[rows] - knots[:, None], 0) / np.ptp(knots)
        cubes = past * past * past
        ramps = (cubes[:-1] - cubes[-1]) * (np.ptp(knots) / (knots[-1] - knots[:-1, None]))
        point = evaluate(Cases(np.vstack([part.x, ramps[:-1] - ramps[-1]]), part.events, part.trials), padded)
        return np.vstack([point.information, point.gradient])

    total, old = np.sum(over_blocks(block, cases.rows, len(padded)), axis=0), cases.terms
    # What is left of the new columns' information and gradient once the old ones have had their say.
    left = total[old:, old:] - total[old:, :old] @ np.linalg.solve(total[:old, :old], total[:old, old:])
    sizes, axes = np.linalg.eigh(left[:-1])
    new = sizes > 1e-10 * total[old:-1, old:].trace()
    statistic = float(((left[-1] @ axes[:, new]) ** 2 / sizes[new]).sum())
    return ChiSquare(statistic, int(new.sum())), float(np.sqrt(statistic / total[0, 0]))
