"""The reported fit: Newton's method where a maximum exists, Firth's where none does."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.stats.blocks import own_threads
from explorer.stats.curvature import floored_axes
from explorer.stats.estimators import FIRTH, MAXIMUM_LIKELIHOOD, Estimator
from explorer.stats.firth import firth_peaks
from explorer.stats.likelihood import Cases, Floats, Point, evaluate
from explorer.stats.separation import Separation, classify, proves_overlap
from explorer.stats.solvers import Path, climb, newton, secant, settled
from explorer.stats.terrain import Terrain

# A prime, so that rows which repeat in a pattern are still sampled evenly.
_EVERY = 13


@dataclass(frozen=True, eq=False)
class Estimate:
    """A fit in working units. The log-likelihood and information are unpenalised, whatever the method.

    axes         (terms, terms), each column one standard error long: see `Curvature`
    lower_peaks  the coefficients at other high peaks of Firth's likelihood
    delicate     whether Newton's method needed care: a very steep curve, or a wild value
    """

    beta: Floats
    log_likelihood: float
    information: Floats
    axes: Floats
    separation: Separation
    estimator: Estimator
    lower_peaks: tuple[Floats, ...] = ()
    delicate: bool = False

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
        path, overlap = _ascend(cases, start)
        point, delicate = path.end, not overlap or path.stop != "arrived" or _is_walled(cases)
        separation: Separation = "none" if overlap else classify(cases, point.beta)
        if separation != "none":
            return _firth(cases, separation, [])
        if delicate:
            point = Terrain(evaluate, cases).peak(point, 1e-22)
        if estimator is FIRTH:
            return _firth(cases, separation, [point.beta])
        axes = floored_axes(cases, point.beta, point.information)
    # Newton's method doubles the correct digits, so this last move needs no pass to check it.
    move = np.zeros(cases.terms) if delicate else point.move
    value = point.value + float(move @ point.gradient) / 2
    return Estimate(point.beta + move, value, point.information, axes, "none", estimator, delicate=delicate)


def _is_walled(cases: Cases) -> bool:
    """Whether a row is so far out that Newton's method can seem to have settled against it."""
    return cases.longest > 1e6


def _firth(cases: Cases, separation: Separation, hints: list[Floats]) -> Estimate:
    top, *lower = (peak.beta for peak in firth_peaks(cases, hints))
    point = evaluate(cases, top)
    axes = floored_axes(cases, top, point.information)
    return Estimate(top, point.value, point.information, axes, separation, FIRTH, tuple(lower))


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
