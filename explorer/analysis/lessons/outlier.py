"""One added event, wherever the user drags it, and what it does to a line that is turned or fitted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from explorer.analysis.boundary import boundaries
from explorer.analysis.model import Model
from explorer.cutoff.counts import Confusion, count
from explorer.model.estimate import estimate
from explorer.model.least_squares import least_squares
from explorer.model.likelihood import Cases, Floats, scores
from explorer.model.margins import objectives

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


def four_cases(cases: Cases, beta: Floats) -> Confusion:
    """Either class on either side of the line."""
    return count(expit(scores(cases.x, beta)), cases.events, cases.trials).at(0.5)


@dataclass(frozen=True, eq=False)
class Rule:
    """A fit on one predictor: working coefficients, and the value at which it predicts 50% (NaN if flat)."""

    beta: Floats
    boundary: float


def both_fits(model: Model, outlier: Cases | None = None) -> tuple[Rule, Rule, bool]:
    """Least squares, the logistic fit, and whether that is Firth's, for a model of one numeric predictor."""
    cases = joined(model.cases, outlier) if outlier else model.cases
    start = model.estimate.beta if model.separation == "none" and model.cases.rows > 10_000 else None
    logistic = estimate(cases, start=start) if outlier else model.estimate
    straight = least_squares(cases)

    def half_way(score: Floats) -> float:
        found = boundaries(model, score, np.array([0.5]))
        return next(iter(found.places()[0] if found else ()), np.nan)

    return (
        Rule(straight, half_way(straight - [0.5, 0])),
        Rule(logistic.beta, half_way(logistic.beta)),
        logistic.method == "firth",
    )
