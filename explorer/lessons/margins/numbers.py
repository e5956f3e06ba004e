"""One added event, wherever the user drags it, and what it does to a line that is turned or fitted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.lessons.lines.numbers import Line, line_of
from explorer.present.estimators import WORDS
from explorer.results.model import Model
from explorer.stats.estimate import estimate
from explorer.stats.least_squares import least_squares
from explorer.stats.likelihood import Cases


def outlier_at(model: Model, place: Sequence[float]) -> Cases:
    """An event at `place`, in the user's units. It stands for one case in twenty, or a large table would drown it."""
    values = {one.name: np.array([value]) for one, value in zip(model.design.predictors, place, strict=True)}
    weight = np.array([float(max(1, model.observations // 20))])
    return Cases(model.matrix(values, 1), weight, weight)


def joined(cases: Cases, outlier: Cases) -> Cases:
    return Cases(
        np.hstack([cases.x, outlier.x]),
        np.append(cases.events, outlier.events),
        np.append(cases.sizes, outlier.sizes),
    )


class Fits(NamedTuple):
    """Two fits on one predictor. `whose` names the logistic one's estimator, unless it is the default."""

    straight: Line
    logistic: Line
    whose: str

    @property
    def lines(self) -> tuple[Line, Line]:
        return self.straight, self.logistic

    @property
    def boundaries(self) -> tuple[float, float]:
        """Where each predicts 50%; NaN if it is flat."""
        return self.straight.crossing(0.5), self.logistic.crossing(0)


def both_fits(model: Model, outlier: Cases | None = None) -> Fits:
    """For a model of one numeric predictor."""
    cases = joined(model.cases, outlier) if outlier else model.cases
    start = model.estimate.beta if model.separation == "none" and model.cases.rows > 10_000 else None
    logistic = estimate(cases, start=start) if outlier else model.estimate
    straight = line_of(model, "probability", least_squares(cases))
    return Fits(straight, line_of(model, "log-odds", logistic.beta), WORDS[logistic.estimator.name].whose)
