"""The likelihood maximised with some combinations of coefficients held fixed: intervals and tests.

Firth's fit is profiled on the penalised likelihood, with the whole model's penalty (Heinze and Schemper).
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import chdtrc, logit, ndtri

from explorer.stats.blocks import over_blocks
from explorer.stats.estimate import Estimate
from explorer.stats.likelihood import Cases, Floats, Point
from explorer.stats.peaks import peaks
from explorer.stats.terrain import Terrain

Z95 = float(ndtri(0.975))
_MOST_TRIES = 400
# In log-odds: see `Profile._sway`.
_SLIGHT = 0.3


@dataclass(frozen=True)
class ChiSquare:
    statistic: float
    df: int

    @property
    def p_value(self) -> float:
        return float(chdtrc(self.df, self.statistic)) if self.df > 0 else np.nan


@dataclass(frozen=True, eq=False)
class Profile:
    """A contrast is a vector that multiplies the working coefficients."""

    cases: Cases
    estimate: Estimate

    def interval(self, contrast: Floats) -> tuple[float, float]:
        """95% limits for contrast . beta: the furthest values at which twice the fall is 1.96 squared."""
        return -self._upper_limit(-contrast), self._upper_limit(contrast)

    def test(self, contrasts: Floats) -> ChiSquare:
        """The likelihood-ratio test that each line of `contrasts` (count, terms) times beta is zero."""
        held, top = self._holding(contrasts), self._peaks[0]
        starts = [self._moved(top, contrasts, 0)]
        if self._sway >= _SLIGHT:  # on a steep curve that nearest point can be hopeless
            starts.append(np.zeros(self.cases.terms))
            starts[-1][0] = 0 if contrasts[:, 0].any() else logit(self.cases.events.sum() / self.cases.total)
        start = max(map(held.at, starts), key=lambda point: point.value)
        best = self._highest(held, self._climbed(held, start), contrasts, 0).value
        if len(contrasts) == 1:  # the interval reaches any high peak beyond zero, so the test must too
            side = contrasts[0] @ top.beta
            best = max([best, *(one.value for one in self._peaks if side * (contrasts[0] @ one.beta) < 0)])
        return ChiSquare(max(0.0, 2 * (top.value - best)), len(contrasts))

    def bounds(self, z: Floats) -> tuple[Floats, Floats]:
        """The least and most that a likelihood-ratio statistic can be, given Wald's z. It needs no refit.

        Moving a row's score by s changes its weight by a factor of at most exp(s). Integrated twice, with s
        the most that z standard errors can move any score, that bounds the fall at z^2 (exp(s) - s - 1) / s^2.
        """
        s = np.clip(np.abs(z) * self._sway, 1e-4, None)
        low, high = (2 * z**2 * (np.expm1(np.minimum(one, 500)) - one) / s**2 for one in (-s, s))
        return low, high

    @cached_property
    def _sway(self) -> float:
        """The most that a move of one standard error, in any direction, can change a row's score."""
        cases, axes = self.cases, self.estimate.axes
        rough = cases.longest * float(np.sqrt(np.linalg.eigvalsh(self.estimate.covariance)[-1]))
        if rough < _SLIGHT / 2:  # an upper bound that small spares a pass
            return rough
        squares = over_blocks(
            lambda rows: np.square(axes.T @ cases.x[:, rows]).sum(axis=0).max(), cases.rows, cases.terms
        )
        return float(np.sqrt(max(squares)))

    @cached_property
    def _terrain(self) -> Terrain:
        return Terrain(self.estimate.estimator.objective, self.cases)

    @cached_property
    def _peaks(self) -> list[Point]:
        """The estimate, then any lower peaks that lie within its 95% region."""
        fit = self.estimate
        if not fit.estimator.penalised:
            return [Point(fit.beta, fit.log_likelihood, np.zeros(self.cases.terms), fit.information)]
        top, *lower = map(self._terrain.at, (fit.beta, *fit.lower_peaks))
        return [top, *(peak for peak in lower if 2 * (top.value - peak.value) < Z95**2)]

    def _holding(self, contrasts: Floats) -> Terrain:
        return replace(self._terrain, free=np.linalg.qr(contrasts.T, "complete")[0][:, len(contrasts) :])

    def _axes(self, peak: Point) -> Floats:
        return self.estimate.axes if peak is self._peaks[0] else self._terrain.axes(peak)

    def _moved(self, peak: Point, contrasts: Floats, to: float) -> Floats:
        """The point where the contrasts equal `to` that is fewest standard errors from a peak."""
        beta, axes = peak.beta, self._axes(peak)
        beta = beta + axes @ np.linalg.lstsq(contrasts @ axes, to - contrasts @ beta)[0]
        return beta + np.linalg.pinv(contrasts, rcond=0) @ (to - contrasts @ beta)  # mends the rounding

    def _climbed(self, held: Terrain, start: Point) -> Point:
        """The local maximum. Where no row sways much, the curvature at the top serves, which saves passes."""
        tolerance = 1e-11 + 1e-17 * abs(start.value)
        if self._sway < _SLIGHT and np.isfinite(start.value):
            axes = held.axes(self._peaks[0])
            start = held.advance(start, axes, tolerance)
            if np.sum((start.gradient @ axes) ** 2) < 3 * tolerance:
                return start
        return held.peak(start, tolerance)

    def _highest(self, held: Terrain, local: Point, contrasts: Floats, at: float) -> Point:
        """The plain likelihood has one peak, and so has Firth's where no row sways much."""
        if self.estimate.estimator.concave or self._sway < _SLIGHT:
            return local
        others = self._peaks if len(self._peaks) > 1 else ()
        starts = [local.beta, *(self._moved(peak, contrasts, at) for peak in others)]
        return max([local, *peaks(held, starts)], key=lambda point: point.value)

    def _upper_limit(self, contrast: Floats) -> float:
        """Follow the profile outwards, and carry on from any higher ridge that is found at the limit."""
        held = self._holding(contrast[None])
        inside = max(self._peaks, key=lambda peak: float(contrast @ peak.beta))
        while True:
            limit, edge = self._follow(held, contrast, inside)
            inside = self._highest(held, edge, contrast[None], limit)
            if inside is edge or self._depth(inside) > Z95 - 1e-3 or inside.value < edge.value + 1e-4:
                return limit

    def _depth(self, point: Point) -> float:
        """The root of twice the fall from the top, which grows almost in line with the distance."""
        return float(np.sqrt(max(2 * (self._peaks[0].value - point.value), 1e-12)))

    def _follow(self, held: Terrain, contrast: Floats, inside: Point) -> tuple[float, Point]:
        """Where the ridge through `inside` reaches a depth of 1.96, by Newton's method within a bracket."""
        axes = self._axes(inside)
        error = float(np.linalg.norm(contrast @ axes))
        way = axes @ (contrast @ axes) / error**2  # the change in beta per unit of the contrast
        first = low = float(contrast @ inside.beta)
        high = np.inf
        # An astronomical standard error says nothing of the distance.
        at = low + min(
            (Z95 - self._depth(inside)) * error, (10 + np.abs(inside.beta).max()) / np.abs(way).max()
        )
        for _ in range(_MOST_TRIES):
            point = self._climbed(held, held.at(inside.beta + (at - low) * way))
            depth = self._depth(point)
            if np.isfinite(depth):
                way = (point.beta - inside.beta) / (at - low)
                way = way + contrast * (1 - contrast @ way) / (contrast @ contrast)
            slope = -float(point.gradient @ way) / depth
            guess = at + (Z95 - depth) / slope if slope > 0 and depth > 0.1 else np.inf
            if abs(depth - Z95) < 1e-3 and abs(guess - at) < 1e-4 * (at - first):
                return guess, point
            if depth < Z95:
                inside, low, high = point, at, np.inf if at == high else high
                at = min(guess, high, first + 3 * (at - first))
            else:
                high = at
                at = guess if low < guess < high else 0 if low < 0 < high else (low + high) / 2
            if at - low <= 1e-10 * abs(low):
                break
        return low, inside
