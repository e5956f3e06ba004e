"""Newton's method on the plain likelihood. Every fit starts here, since it shows whether a maximum exists."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.numeric import Floats
from explorer.stats.curvature import floored_axes
from explorer.stats.likelihood import Cases, Point, evaluate
from explorer.stats.maximiser import Maximiser, Maximum
from explorer.stats.separation import Separation, classify, proves_overlap
from explorer.stats.solvers import Ascent, climb, newton, secant, settled

# A prime, so that rows which repeat in a pattern are still sampled evenly.
_EVERY = 13
# Newton's method can seem to have settled against a row that lies this many spreads out.
_WALL = 1e6


@dataclass(frozen=True, eq=False)
class PlainFit:
    """Where the climb ended. Under separation that is no maximum."""

    point: Point
    separation: Separation
    ill_conditioned: bool


def plain_fit(cases: Cases, start: Floats | None) -> PlainFit:
    path, overlap = _ascend(cases, start)
    if overlap and path.stop == "arrived" and cases.longest <= _WALL:
        return PlainFit(path.end, "none", ill_conditioned=False)
    separation: Separation = "none" if overlap else classify(cases, path.end.beta)
    point = Maximiser(evaluate, cases).peak(path.end, 1e-22) if separation == "none" else path.end
    return PlainFit(point, separation, ill_conditioned=True)


def likelihood_maximum(cases: Cases, plain: PlainFit) -> Maximum:
    point = plain.point
    # Newton's method doubles the correct digits, so this last move needs no pass to check it.
    move = np.zeros(cases.terms) if plain.ill_conditioned else point.move
    value = point.value + float(move @ point.gradient) / 2
    axes = floored_axes(cases, point.beta, point.information)
    return Maximum(point.beta + move, value, point.information, axes, ill_conditioned=plain.ill_conditioned)


def _ascend(cases: Cases, start: Floats | None = None, tolerance: float = 3e-7) -> tuple[Ascent, bool]:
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
