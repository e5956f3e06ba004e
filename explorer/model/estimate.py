"""The reported fit: Newton's method where a maximum exists, Firth's where none does."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from explorer.model.blocks import own_threads
from explorer.model.firth import firth_estimate
from explorer.model.likelihood import Cases, Floats, Point, evaluate
from explorer.model.separation import Separation, classify, proves_overlap
from explorer.model.solvers import Path, climb, newton, secant, settled

# A prime, so that rows which repeat in a pattern are still sampled evenly.
_EVERY = 13


@dataclass(frozen=True, eq=False)
class Estimate:
    """A fit in working units. The log-likelihood and information are unpenalised, whatever the method."""

    beta: Floats
    log_likelihood: float
    information: Floats
    separation: Separation
    method: Literal["mle", "firth"]

    @property
    def covariance(self) -> Floats:
        return np.linalg.inv(self.information)


def estimate(cases: Cases, firth: bool = False, start: Floats | None = None) -> Estimate:
    """Fit `cases`, whose columns must be independent. `start` only saves time."""
    with own_threads(cases.x.size):
        path, overlap = _ascend(cases, start)
    separation: Separation = "none" if overlap else classify(cases, path.end.beta)
    if firth or separation != "none":
        point = evaluate(cases, firth_estimate(cases))
        return Estimate(point.beta, point.value, point.information, separation, "firth")
    if not overlap or path.stop != "arrived":  # a steep curve or a wild value: finite, but slow to reach
        path = climb(path.end, newton(partial(evaluate, cases)), partial(settled, tolerance=1e-10), 200)
    # Newton's method doubles the correct digits, so this last move needs no pass to check it.
    point = path.end
    move = point.move
    return Estimate(
        point.beta + move, point.value + float(move @ point.gradient) / 2, point.information, "none", "mle"
    )


def _ascend(cases: Cases, start: Floats | None = None, tolerance: float = 3e-7) -> tuple[Path, bool]:
    """Climb for as long as an ordinary table needs, and say whether that proved the classes overlap."""
    overlap = False
    if start is None and cases.rows > _EVERY * (300 + 30 * cases.terms):
        some = cases.take(np.arange(0, cases.rows, _EVERY))
        rough, overlap = _ascend(some, tolerance=1e-2)
        if overlap:  # classes that overlap in some rows overlap in all
            start = _approach(cases, rough.end, cases.total / some.total, tolerance)
    exact = partial(evaluate, cases)
    first = exact(_flat(cases) if start is None else start)
    path = climb(first, newton(exact), partial(settled, tolerance=tolerance), 14)
    return path, overlap or proves_overlap(cases, path.end)


def _approach(cases: Cases, rough: Point, scale: float, tolerance: float) -> Floats:
    """Close in on the top with gradients alone, borrowing the curvature from a sample's fit."""
    cheap = partial(evaluate, cases, order=1)
    first = replace(cheap(rough.beta + rough.move), information=rough.information * scale)
    point = climb(first, secant(cheap), partial(settled, tolerance=15 * tolerance), 12).end
    return point.beta + point.move


def _flat(cases: Cases) -> Floats:
    """The flat curve at about the overall share of events."""
    beta, events = np.zeros(cases.terms), cases.events.sum()
    if cases.offset is None:
        beta[0] = np.log((events + 0.5) / (cases.total - events + 0.5))
    return beta
