"""The log-likelihood, less any lasso or ridge penalty, over two coefficients, with the others held at the fit."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.numeric import Floats
from explorer.results.model import Model
from explorer.stats.likelihood import Cases, evaluate

_RAYS = 20
_RADII = np.array([0, 0.07, 0.2, 0.4, 0.65, 1, 1.5, 2.9])
_CONTOURS = 9
_MOST_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Plane:
    """A slice through the fit along two terms. `axes` (2, terms) reads a place off working coefficients.

    Slopes are in the user's units. The intercept is taken at `centre`, the terms' information-weighted mean,
    where it is uncorrelated with every slope; at zero, the hill would be a ridge too thin to see.
    """

    pair: tuple[int, int]
    centre: Floats
    axes: Floats
    moves: Floats
    origin: Floats

    def place(self, beta: Floats) -> Floats:
        """(..., 2) for working coefficients (..., terms)."""
        return beta @ self.axes.T

    def beta(self, place: Floats) -> Floats:
        return self.origin + (place - self.place(self.origin)) @ self.moves


@dataclass(frozen=True, eq=False)
class Surface:
    """`contours` (levels, points, 2) are closed lines, outermost first; approximate if `sampled`."""

    plane: Plane
    limits: Floats
    contours: Floats
    sampled: bool


def plane_of(model: Model, pair: tuple[int, int]) -> Plane:
    information = model.estimate.information
    centred = model.scaling.to_user.copy()
    centred[0] = information[0] / information[0, 0]
    chosen = list(pair)
    moves = np.linalg.inv(centred)[:, chosen].T
    return Plane(pair, centred[0], centred[chosen], moves, model.estimate.beta)


def surface_of(model: Model, plane: Plane, visited: Floats) -> Surface:
    """A window that holds the fit and the `visited` coefficients (steps, terms), unless they fly far off.

    The log-likelihood is concave, so each ray from the highest point crosses each contour once.
    """
    top = plane.place(plane.origin)
    error = 1 / np.sqrt(np.diag(plane.moves @ model.estimate.information @ plane.moves.T))
    offsets = plane.place(visited) - top
    away = np.abs(offsets / error).max(axis=1)
    half = error * 1.3 * max(2.0, min(away.max(), 3 * max(away[0], 3)))

    plain = _heights(model.cases, plane)

    def heights(offsets: Floats) -> Floats:
        return plain(offsets) - [model.penalty_cost(beta) or 0 for beta in plane.beta(top + offsets)]

    # Under separation the highest point in sight is the solver's last, not the fit.
    candidates = np.array([np.zeros(2), offsets[-1].clip(-half, half)])
    centre = candidates[heights(candidates).argmax()]
    angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
    rays = np.column_stack([np.cos(angles), np.sin(angles)]) * half
    along = heights((centre + rays[:, None] * _RADII[:, None]).reshape(-1, 2)).reshape(_RAYS, -1)
    # The square root of the drop grows almost in line with the distance, so few radii are enough.
    depth = np.maximum.accumulate(np.sqrt(np.maximum(along[0, 0] - along, 0)), axis=1)
    levels = np.linspace(1, 0.06, _CONTOURS) * np.median(depth[:, -2]) * 0.9
    radii = np.array([np.interp(levels, line, _RADII) for line in depth]).T
    contours = top + centre + radii[:, :, None] * rays
    closed = np.concatenate([contours, contours[:, :1]], axis=1)
    return Surface(plane, np.column_stack([top - half, top + half]), closed, model.cases.rows > _MOST_ROWS)


def _heights(cases: Cases, plane: Plane) -> Callable[[Floats], Floats]:
    """The log-likelihood, up to a constant, at offsets (places, 2) from the fit."""
    some = _stratified(cases) if cases.rows > _MOST_ROWS else cases
    flat = Cases(plane.moves @ some.x, some.events, some.trials, plane.origin @ some.x)
    # A sample is given the whole table's slope at the fit, so that its peak is in the right place.
    whole, own = evaluate(cases, plane.origin, order=1), evaluate(flat, np.zeros(2), order=1)
    tilt = plane.moves @ whole.gradient - own.gradient
    return lambda offsets: np.array([evaluate(flat, one, order=0).value for one in offsets]) + offsets @ tilt


def _stratified(cases: Cases) -> Cases:
    """Evenly spaced rows with and without events, weighted to stand for all."""
    groups = [
        rows for rows in (np.flatnonzero(cases.events > 0), np.flatnonzero(cases.events == 0)) if len(rows)
    ]
    picks = [rows[:: -(-2 * len(rows) // _MOST_ROWS)] for rows in groups]
    weights = [np.full(len(pick), len(rows) / len(pick)) for rows, pick in zip(groups, picks, strict=True)]
    some, weight = cases.take(np.concatenate(picks)), np.concatenate(weights)
    return Cases(some.x, some.events * weight, some.sizes * weight)
