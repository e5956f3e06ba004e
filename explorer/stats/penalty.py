"""The lasso's and ridge's objective, on glmnet's scale.

With N cases, and s the standard deviation of each term among them, it is the log-likelihood less

    lasso   N size (sum of |beta s|)
    ridge   N size (sum of (beta s)²) / 2

The intercept is free.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.numeric import Floats, Mask
from explorer.stats.blocks import over_blocks
from explorer.stats.likelihood import Cases, Point

# Terms that join the lasso's solve at once. Where terms outnumber rows, most of any more would leave again.
_MOST_JOINING = 24


@dataclass(frozen=True, eq=False)
class Penalty:
    """`deviations` (terms,) has 0 for the intercept. A term that is not `free` stays at zero."""

    lasso: bool
    size: float
    total: float
    deviations: Floats
    free: Mask

    @property
    def weights(self) -> Floats:
        """What multiplies each |beta|, or each beta² / 2."""
        return self.total * self.size * (self.deviations if self.lasso else self.deviations**2)

    def cost(self, beta: Floats) -> float:
        return float(self.weights @ (np.abs(beta) if self.lasso else beta**2 / 2))

    def shrunk(self, beta: Floats, rate: float) -> Floats:
        """The penalty's share of a gradient step at this `rate`, over standardised terms."""
        slopes, pull = beta[1:], rate * self.size
        if self.lasso:
            slopes = np.sign(slopes) * np.maximum(np.abs(slopes) - pull / self.deviations[1:], 0)
        return np.append(beta[0], slopes if self.lasso else slopes / (1 + pull)) * self.free + 0.0

    def on(self, plain: Point) -> "PenalisedPoint":
        value = plain.value - self.cost(plain.beta)
        return PenalisedPoint(plain.beta, value, plain.gradient, plain.information, self, plain.value)

    def top(self, beta: Floats, gradient: Floats, information: Floats) -> Floats:
        """The best coefficients, were the log-likelihood the parabola with this slope and curvature at `beta`."""
        weights, curvature = self.weights, information.copy()
        # This trace of stiffness makes collinear terms solvable. It shortens a move, and shifts no maximum.
        diagonal = curvature.diagonal() * (1 + 1e-12) + 1e-100
        if self.lasso and self.size:
            np.fill_diagonal(curvature, diagonal)
            return _lasso_top(beta, gradient, curvature, weights, self.free)
        np.fill_diagonal(curvature, diagonal + weights)
        return np.where(self.free, beta, 0) + _solve(curvature, gradient - weights * beta, self.free)


@dataclass(frozen=True, eq=False)
class PenalisedPoint(Point):
    """Only the value is penalised: the lasso has no derivatives at zero, so these are the log-likelihood's."""

    penalty: Penalty
    log_likelihood: float

    @cached_property
    def move(self) -> Floats:
        return self.penalty.top(self.beta, self.gradient, self.information) - self.beta

    @property
    def plain(self) -> Point:
        return Point(self.beta, self.log_likelihood, self.gradient, self.information)

    def is_within(self, tolerance: float) -> bool:
        """Whether Newton's next move is that short, in log-odds per standard deviation."""
        return bool(max(abs(self.move[0]), np.abs(self.move * self.penalty.deviations).max()) <= tolerance)


def as_penalised(point: Point) -> PenalisedPoint:
    """The solvers hand back the kind of point that they were given."""
    assert isinstance(point, PenalisedPoint)
    return point


def moments(cases: Cases) -> tuple[Floats, Floats]:
    """The terms' means and covariances among the cases, dividing by N."""
    means = cases.x @ cases.sizes / cases.total

    def products(rows: slice) -> Floats:
        part = cases.part(rows)
        centred = part.x - means[:, None]
        if part.trials is not None:
            centred *= np.sqrt(part.trials)
        return np.dot(centred, centred.T)

    return means, np.sum(over_blocks(products, cases.rows, cases.terms), axis=0) / cases.total


def unit_penalty(lasso: bool, total: float, means: Floats, covariances: Floats) -> Penalty:
    """Of size 1. The lasso could split an effect between equal terms in any way, so the first takes it all."""
    deviations = np.sqrt(covariances.diagonal())
    free = deviations > 1e-10 * np.abs(means)
    if lasso:
        equal = np.abs(covariances) >= (1 - 1e-13) * np.outer(deviations, deviations)
        free &= ~np.tril(equal & free, -1).any(axis=1)
    free[0], deviations[0] = True, 0
    return Penalty(lasso, 1.0, total, deviations, free)


def _lasso_top(beta: Floats, gradient: Floats, curvature: Floats, weights: Floats, free: Mask) -> Floats:
    """An active-set solve: with the signs fixed, the top is one linear system away.

    A term leaves when it reaches zero on the way there, and joins when its slope is steeper than its weight.
    """
    top, signs, arrived = beta.copy(), np.sign(beta), False
    signs[0], slope, prices = 1, gradient, np.where(weights > 0, weights, np.inf)
    for _ in range(50 + 10 * len(beta)):
        excess = np.where(free & (signs == 0), np.abs(slope) / prices, 0)
        joining = np.flatnonzero(excess > 1 + 1e-9)
        if arrived and not len(joining):
            break
        joining = joining[np.argsort(-excess[joining])[:_MOST_JOINING]]
        signs[joining], arrived = np.sign(slope[joining]), False
        while not arrived:
            move = _solve(curvature, slope - weights * signs, signs != 0)
            crossing = 1 + np.flatnonzero(((top + move) * signs)[1:] < 0)
            shares = -top[crossing] / move[crossing]
            share, arrived = shares.min(initial=1), not len(crossing)
            top += share * move
            leaving = crossing[shares == share]
            top[leaving] = signs[leaving] = 0
            slope = gradient - curvature @ (top - beta)
    return top


def _solve(curvature: Floats, slope: Floats, moving: Mask) -> Floats:
    """Newton's move in the `moving` terms alone."""
    move, at = np.zeros(len(slope)), np.flatnonzero(moving)
    move[at] = np.linalg.solve(curvature.take(at, 0).take(at, 1), slope[at])
    return move
