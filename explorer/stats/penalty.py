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

    @cached_property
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
        diagonal = curvature.reshape(-1)[:: len(beta) + 1]
        diagonal += 1e-12 * diagonal + 1e-100
        if self.lasso and self.size:
            return _lasso_top(beta, gradient, curvature, weights, self.free)
        diagonal += weights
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
    top, signs, slope, arrived = beta.copy(), np.sign(beta), gradient, False
    signs[0], prices = 1, np.where(free, weights * (1 + 1e-9), np.inf)
    for _ in range(50 + 10 * len(beta)):
        joining = ((np.abs(slope) > prices) & (signs == 0)).nonzero()[0]
        if len(joining):
            joining = joining[np.argsort(prices[joining] / np.abs(slope[joining]))[:_MOST_JOINING]]
            signs[joining], arrived = np.sign(slope[joining]), False
        elif arrived:
            break
        while not arrived:
            move = _solve(curvature, slope - weights * signs, signs)
            crossing = 1 + ((top + move) * signs < 0)[1:].nonzero()[0]
            if arrived := not len(crossing):
                top += move
            else:
                shares = -top[crossing] / move[crossing]
                top += shares.min() * move
                leaving = crossing[shares == shares.min()]
                top[leaving] = signs[leaving] = 0
            slope = gradient - curvature @ (top - beta)
    return top


def _solve(curvature: Floats, slope: Floats, moving: Mask | Floats) -> Floats:
    """Newton's move in the terms where `moving` is not zero."""
    move, at = np.zeros(len(slope)), moving.nonzero()[0]
    move[at] = np.linalg.solve(curvature.take(at, 0).take(at, 1), slope[at])
    return move
