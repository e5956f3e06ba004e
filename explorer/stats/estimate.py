"""The reported fit, by the estimator that was asked for or the one that takes its place under separation."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.numeric import Floats
from explorer.stats.blocks import own_threads
from explorer.stats.estimators import LASSO, MAXIMUM_LIKELIHOOD, Estimator
from explorer.stats.likelihood import Cases, evaluate
from explorer.stats.maximiser import Maximum
from explorer.stats.maximum_likelihood import plain_fit
from explorer.stats.penalty import Penalty
from explorer.stats.scaling import standardise
from explorer.stats.separation import Separation
from explorer.stats.shrinkage import EXACT, PenaltyRule, Shrinker, Tuning, tune

# In log-odds.
_NOISE = 1e-9


@dataclass(frozen=True, eq=False)
class Shrunk:
    """A lasso or ridge fit's `penalty`. The `rule` that chose it and its `tuning` are None if it was given."""

    shrinker: Shrinker
    penalty: Penalty
    rule: PenaltyRule | None
    tuning: Tuning | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimate(Maximum):
    """A `shrunk` one has NaN for `axes`, and no `separation`: its objective has a top whatever the data."""

    separation: Separation
    estimator: Estimator
    shrunk: Shrunk | None = None

    @property
    def covariance(self) -> Floats:
        return self.axes @ self.axes.T

    def errors(self, contrasts: Floats) -> Floats:
        """The standard error of each line of `contrasts` (count, terms) times beta."""
        along = contrasts @ self.axes
        return np.sqrt(np.einsum("ij,ij->i", along, along))


def estimate(
    cases: Cases, estimator: Estimator = MAXIMUM_LIKELIHOOD, start: Floats | None = None
) -> Estimate:
    """Fit `cases`, whose columns must be independent. `start` only saves time."""
    cases = cases.compacted()
    with own_threads(cases.x.size):
        plain = plain_fit(cases, start)
        if plain.separation != "none":
            estimator = estimator.under_separation or estimator
        assert estimator.maximise
        maximum = estimator.maximise(cases, plain)
    maximum = replace(maximum, beta=_without_noise(cases, maximum.beta))
    return Estimate(**vars(maximum), separation=plain.separation, estimator=estimator)


def shrunk_estimate(
    cases: Cases, estimator: Estimator, size: float | PenaltyRule, tuning: Tuning | None = None
) -> Estimate:
    """By the lasso or ridge, at a penalty of this size or of this rule's. A known `tuning` only saves time."""
    shrinker, rule = Shrinker(cases, estimator is LASSO), None
    with own_threads(cases.x.size):
        if isinstance(size, str):
            rule, tuning = size, tuning or tune(shrinker)
            size = tuning.size(rule)
        top = evaluate(cases, _without_noise(cases, shrinker.path([size], EXACT)[0]))
    return Estimate(
        top.beta,
        top.value,
        top.information,
        np.full_like(top.information, np.nan),
        separation="none",
        estimator=estimator,
        shrunk=Shrunk(shrinker, shrinker.penalty(size), rule, tuning),
    )


def _without_noise(cases: Cases, beta: Floats) -> Floats:
    """A slope that is zero but for rounding, as in a balanced table, would rank cases that are tied."""
    sizes = np.abs(beta[1:])
    if not ((sizes > 0) & (sizes < _NOISE)).any():  # which spares a pass
        return beta
    return np.append(beta[0], np.where(sizes * cases.longest < _NOISE, 0, beta[1:]))


def is_separated(cases: Cases) -> bool:
    """Whether the plain likelihood lacks a maximum. The columns need not be independent."""
    x = standardise(list(cases.x[1:]), cases.rows)[1]
    return plain_fit(Cases(x, cases.events, cases.trials), None).separation != "none"
