"""One added event, wherever the user drags it, and what it does to a line that is turned or fitted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.lessons.lines_numbers import Line, line_of
from explorer.results.model import Model
from explorer.stats.estimate import estimate
from explorer.stats.least_squares import least_squares
from explorer.stats.likelihood import Cases, Floats, scores
from explorer.stats.signed_margins import objectives
from explorer.text import MOST_DECIMALS

ANGLES = np.arange(-180.0, 181, 5)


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


def turned(angle: float) -> Floats:
    """Working coefficients of the line through the data's middle whose w, of length 1, points at `angle` degrees."""
    return np.array([0, np.cos(np.radians(angle)), np.sin(np.radians(angle))])


def angle_through(model: Model, place: Sequence[float]) -> float:
    """The angle of the line that runs from the middle to `place`, with the event's side on its right."""
    _, across, up = outlier_at(model, place).x[:, 0]
    return float(np.degrees(np.arctan2(-across, up)))


def sweep(cases: Cases) -> Floats:
    """The three objectives at each of ANGLES: (3, angles)."""
    return np.array([objectives(cases, turned(angle)) for angle in ANGLES]).T


def sides(cases: Cases, beta: Floats) -> Floats:
    """The cases with a margin below, at and above 0: (2, 3), for the events and then the others."""
    side = np.sign(scores(cases.x, beta).round(MOST_DECIMALS)).astype(int)
    return np.array(
        [np.bincount(1 + side, cases.events, 3), np.bincount(1 - side, cases.sizes - cases.events, 3)]
    )


class Fits(NamedTuple):
    """Two fits on one predictor. `firth` says that the logistic one is Firth's."""

    straight: Line
    logistic: Line
    firth: bool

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
    return Fits(straight, line_of(model, "log-odds", logistic.beta), logistic.estimator.penalised)
