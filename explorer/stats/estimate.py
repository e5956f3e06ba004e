"""The reported fit, by the estimator that was asked for or the one that takes its place under separation."""

from dataclasses import dataclass

import numpy as np

from explorer.numeric import Floats
from explorer.stats.blocks import own_threads
from explorer.stats.estimators import MAXIMUM_LIKELIHOOD, Estimator
from explorer.stats.likelihood import Cases
from explorer.stats.maximiser import Maximum
from explorer.stats.maximum_likelihood import plain_fit
from explorer.stats.separation import Separation


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimate(Maximum):
    separation: Separation
    estimator: Estimator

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
    with own_threads(cases.x.size):
        plain = plain_fit(cases, start)
        if plain.separation != "none":
            estimator = estimator.under_separation or estimator
        maximum = estimator.maximise(cases, plain)
    return Estimate(**vars(maximum), separation=plain.separation, estimator=estimator)
