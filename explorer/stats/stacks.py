"""Many small fits as one. Their log-likelihoods add up, so one climb finds every top, for far less overhead."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.numeric import Floats, Mask
from explorer.stats.likelihood import Point, by_row
from explorer.stats.solvers import climb, newton

# One more move follows the last that is this short, which leaves about its square.
_TOLERANCE = 1e-4
# A fit that needs more steps has no top, or one that needs care.
_MOST_STEPS = 7


@dataclass(frozen=True, eq=False)
class StackedPoint(Point):
    """Each array has a line for each fit, and `value` is their sum."""

    @cached_property
    def move(self) -> Floats:
        # This trace of stiffness keeps a fit with dependent terms from stopping the others.
        stiffer = self.information * (1 + 1e-9 * (eye := np.eye(self.beta.shape[1]))) + 1e-100 * eye
        return np.linalg.solve(stiffer, self.gradient[..., None])[..., 0]

    @cached_property
    def arrived(self) -> Mask:
        return np.abs(self.move).max(axis=1) <= _TOLERANCE

    def points(self) -> list[Point]:
        """Each fit's own, but for its value."""
        lines = zip(self.beta, self.gradient, self.information, strict=True)
        return [Point(beta, np.nan, gradient, information) for beta, gradient, information in lines]


def stacked_tops(x: Floats, events: Floats, trials: Floats | None, starts: Floats) -> StackedPoint:
    """Where Newton's method ends from `starts` (fits, terms). The top is `move` away where it `arrived`.

    `x` is (terms, rows) or (fits, terms, rows); `events` and `trials` are (rows,) or (fits, rows).
    """
    (fits, terms), rows = starts.shape, x.shape[-1]
    outcomes = np.broadcast_to(events, (fits, rows)).ravel()
    sizes = None if trials is None else np.broadcast_to(trials, (fits, rows)).ravel()
    first, second = np.triu_indices(terms)
    pairs = (x[..., first, :] * x[..., second, :]).swapaxes(-1, -2)

    def objective(betas: Floats) -> StackedPoint:
        value, residuals, weights = by_row(_times(betas, x).ravel(), outcomes, sizes)
        information = np.empty((fits, terms, terms))
        information[:, first, second] = information[:, second, first] = _times(
            weights.reshape(fits, rows), pairs
        )
        return StackedPoint(
            betas, value, _times(residuals.reshape(fits, rows), x.swapaxes(-1, -2)), information
        )

    ascent = climb(objective(starts), newton(objective), lambda at: all(_stacked(at).arrived), _MOST_STEPS)
    return _stacked(ascent.end)


def _times(lines: Floats, matrices: Floats) -> Floats:
    """Each line times its own matrix, or times the one that they share."""
    return lines @ matrices if matrices.ndim == 2 else (lines[:, None] @ matrices)[:, 0]


def _stacked(point: Point) -> StackedPoint:
    assert isinstance(point, StackedPoint)
    return point
