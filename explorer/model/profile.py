"""The likelihood maximised with some combinations of coefficients held fixed: intervals and tests.

Firth's fit is profiled on the penalised likelihood, with the whole model's penalty (Heinze and Schemper).
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy.special import chdtrc, logit, ndtri

from explorer.model.estimate import Estimate
from explorer.model.firth import penalised
from explorer.model.likelihood import Cases, Floats, Point, evaluate
from explorer.model.solvers import climb, newton_move, secant

Z95 = float(ndtri(0.975))


@dataclass(frozen=True)
class ChiSquare:
    statistic: float
    df: int

    @property
    def p_value(self) -> float:
        return float(chdtrc(self.df, self.statistic)) if self.df > 0 else np.nan


@dataclass(frozen=True, eq=False)
class Profile:
    """Works in standard errors from the top: beta = estimate + axes @ u, so the curvature at u = 0 is 1."""

    cases: Cases
    estimate: Estimate

    @cached_property
    def _axes(self) -> Floats:
        return np.linalg.inv(np.linalg.cholesky(self.estimate.information)).T

    @cached_property
    def _top(self) -> float:
        return self._at(np.zeros(self.cases.terms)).value

    def interval(self, contrast: Floats) -> tuple[float, float]:
        """95% limits for contrast . beta: where twice the fall in the log-likelihood is 1.96 squared."""
        direction = contrast @ self._axes
        centre, error = contrast @ self.estimate.beta, np.linalg.norm(direction)
        low, high = (centre + side * error * self._reach(side * direction / error) for side in (-1, 1))
        return float(low), float(high)

    def test(self, contrasts: Floats) -> ChiSquare:
        """The likelihood-ratio test that each line of `contrasts` (count, terms) times beta is zero."""
        beta = self.estimate.beta
        held, triangle = np.linalg.qr((contrasts @ self._axes).T)
        nearest = held @ np.linalg.solve(triangle.T, -contrasts @ beta)
        # Where the curve is steep the nearest point can be hopeless, and the flat curve is the better start.
        flat = np.zeros_like(beta)
        flat[0] = 0 if contrasts[:, 0].any() else logit(self.cases.events.sum() / self.cases.total)
        starts = (self._at(u) for u in (nearest, np.linalg.solve(self._axes, flat - beta)))
        best = self._best(max(starts, key=lambda point: point.value), held)
        return ChiSquare(max(0.0, 2 * (self._top - best.value)), len(contrasts))

    def _reach(self, direction: Floats) -> float:
        """How far along a unit direction the root of twice the fall reaches 1.96: Newton's method in a bracket."""
        inside, outside, far = 0.0, np.inf, Z95
        known, way = np.zeros_like(direction), direction
        for _ in range(100):
            best = self._best(self._at(known + (far - inside) * way), direction[:, None])
            root = np.sqrt(max(2 * (self._top - best.value), 1e-12))
            slope = -float(best.gradient @ direction) / root
            guess = far + (Z95 - root) / slope if slope > 0 else np.inf
            if abs(guess - far) < 1e-4 * far and abs(root - Z95) < 1e-3:
                return float(guess)
            if root < Z95:
                way, known, inside = (best.beta - known) / (far - inside), best.beta, far
            else:
                outside = far
                if np.isfinite(root):
                    way = (best.beta - known) / (far - inside)
            if outside - inside < 1e-9 * far:
                return far
            far = guess if inside < guess < min(outside, 3 * far) else min((inside + outside) / 2, 3 * far)
        return np.inf

    def _best(self, start: Point, held: Floats) -> Point:
        """The highest point that differs from `start` in none of the orthonormal columns of `held`."""
        fixed = held @ held.T
        free = np.eye(len(fixed)) - fixed
        seen = {start.beta.tobytes(): start}

        def along(u: Floats) -> Point:
            point = seen[u.tobytes()] = self._at(u)
            return replace(point, gradient=free @ point.gradient)

        def curvature(u: Floats) -> Floats:
            information = evaluate(self.cases, self.estimate.beta + self._axes @ u).information
            axes = self._axes @ free
            return axes.T @ information @ axes + fixed + 1e-9 * free

        if not np.isfinite(start.value):
            return start
        # Gradients alone usually suffice, with the top's curvature. Where they are slow, measure it afresh.
        point = replace(start, gradient=free @ start.gradient, information=np.eye(len(free)))
        arrived = partial(_arrived, tolerance=1e-11 + 1e-17 * abs(self._top))
        for cap in (8, 20, 40, 80, 400):
            path = climb(point, secant(along), arrived, cap)
            if path.stop == "arrived":
                break
            point = replace(path.end, information=curvature(path.end.beta))
        return seen[path.end.beta.tobytes()]

    def _at(self, u: Floats) -> Point:
        beta = self.estimate.beta + self._axes @ u
        firth = self.estimate.method == "firth"
        point = penalised(self.cases, beta) if firth else evaluate(self.cases, beta, order=1)
        return Point(u, point.value, point.gradient @ self._axes, np.empty(0))


def _arrived(point: Point, tolerance: float) -> bool:
    return bool(newton_move(point) @ point.gradient < tolerance)
