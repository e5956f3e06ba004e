"""The likelihood maximised with some combinations of coefficients held fixed: intervals and tests.

Firth's fit is profiled on the penalised likelihood, with the whole model's penalty (Heinze and Schemper).
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy.special import chdtrc, logit, ndtri

from explorer.model.estimate import Estimate
from explorer.model.firth import penalised, rows_that_count
from explorer.model.likelihood import Cases, Floats, Point, evaluate
from explorer.model.solvers import climb, secant

Z95 = float(ndtri(0.975))
_MANY_ROWS = 20_000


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
    def _centre(self) -> Floats:
        return np.linalg.solve(self._axes, self.estimate.beta)

    @cached_property
    def _whitened(self) -> Cases:
        """The cases in these units. Firth's determinant would otherwise be too noisy to climb."""
        return replace(self.cases, x=self._axes.T @ self.cases.x)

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
        count, (basis, triangle) = len(contrasts), np.linalg.qr((contrasts @ self._axes).T, "complete")
        nearest = basis[:, :count] @ np.linalg.solve(triangle[:count].T, -contrasts @ beta)
        # Where the curve is steep the nearest point can be hopeless, and the flat curve is the better start.
        flat = np.zeros_like(beta)
        flat[0] = 0 if contrasts[:, 0].any() else logit(self.cases.events.sum() / self.cases.total)
        starts = (self._at(u) for u in (nearest, np.linalg.solve(self._axes, flat - beta)))
        best = self._best(max(starts, key=lambda point: point.value), basis[:, count:])
        return ChiSquare(max(0.0, 2 * (self._top - best.value)), count)

    def _reach(self, direction: Floats) -> float:
        """How far along a unit direction the root of twice the fall reaches 1.96: Newton's method in a bracket."""
        inside, outside, far = 0.0, np.inf, Z95
        known, way = np.zeros_like(direction), direction
        free = np.linalg.qr(direction[:, None], "complete")[0][:, 1:]
        for _ in range(100):
            best = self._best(self._at(known + (far - inside) * way), free)
            root = np.sqrt(max(2 * (self._top - best.value), 1e-12))
            slope = -float(best.gradient @ direction) / root
            # The penalised likelihood of a tiny table can level off, or rise again, on the way down.
            guess = far + (Z95 - root) / slope if slope > 0 and root > 0.1 else np.inf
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

    def _best(self, start: Point, free: Floats) -> Point:
        """The highest point that can be reached from `start` along the orthonormal columns of `free`."""
        if not np.isfinite(start.value):
            return start
        point = Point(np.zeros(free.shape[1]), start.value, start.gradient @ free, np.eye(free.shape[1]))
        seen = {point.beta.tobytes(): start}

        def along(move: Floats) -> Point:
            whole = seen[move.tobytes()] = self._at(start.beta + free @ move)
            return replace(whole, beta=move, gradient=whole.gradient @ free)

        # Gradients alone usually suffice, with the top's curvature. Where they are slow, measure it afresh.
        arrived = partial(_arrived, tolerance=1e-11 + 1e-17 * abs(self._top))
        for cap in (6, 3, 3, 6, 20, 40, 80, 400):
            path = climb(point, secant(along), arrived, cap)
            best = seen[path.end.beta.tobytes()]
            if path.stop == "arrived" or (cap > 6 and best.value - point.value < 1e-9):
                break
            information = evaluate(self._whitened, self._centre + best.beta).information
            point = replace(path.end, information=free.T @ information @ free + 1e-9 * np.eye(free.shape[1]))
        return best

    def _at(self, u: Floats) -> Point:
        if self.estimate.method == "firth":
            cases, beta = self._whitened, self._centre + u
            if cases.rows > _MANY_ROWS and (near := rows_that_count(cases, beta)).mean() < 0.5:
                cases = cases.take(np.flatnonzero(near))  # a steep curve rests on the rows near its boundary
            return replace(penalised(cases, beta), beta=u)
        point = evaluate(self.cases, self.estimate.beta + self._axes @ u, order=1)
        return Point(u, point.value, point.gradient @ self._axes, np.empty(0))


def _arrived(point: Point, tolerance: float) -> bool:
    return bool(point.move @ point.gradient < tolerance)
