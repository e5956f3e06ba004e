"""The likelihood maximised with some combinations of coefficients held fixed: intervals and tests.

Firth's fit is profiled on the penalised likelihood, with the whole model's penalty (Heinze and Schemper).
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.special import chdtrc, logit

from explorer.numeric import Z95, Floats
from explorer.stats.blocks import own_threads
from explorer.stats.estimate import Estimate
from explorer.stats.likelihood import Cases, Point
from explorer.stats.maximiser import Maximiser
from explorer.stats.peaks import UNSURE, peaks
from explorer.stats.solvers import climb, paced_ascent

_MOST_TRIES, _MOST_QUICK_STEPS = 400, 15
# In log-odds. Where no score is less sure than this, the likelihood is all but a parabola.
_SLIGHT = 0.3
# And where none is less sure than this, it is still much like one.
_MODERATE = 2.5
# In its own standard errors.
_UNMOVED = 0.2


@dataclass(frozen=True)
class ChiSquare:
    statistic: float
    df: int

    @property
    def p_value(self) -> float:
        return float(chdtrc(self.df, self.statistic)) if self.df > 0 else np.nan


@dataclass(frozen=True, eq=False)
class Profile:
    """A contrast is a vector that multiplies the working coefficients.

    `held` is a maximiser that keeps the contrasts as they are. The points that it reaches form a ridge.
    """

    cases: Cases
    estimate: Estimate
    _found: dict[bytes, tuple[float, float]] = field(default_factory=dict, init=False, repr=False)

    def interval(self, contrast: Floats) -> tuple[float, float]:
        """95% limits for contrast . beta: the furthest values at which twice the fall is 1.96 squared."""
        if not self.estimate.estimator.has_inference:
            return np.nan, np.nan
        # A coefficient, its odds ratio per step and its line in Table 2 are one contrast, at several sizes.
        size = float(np.abs(contrast).max())
        unit = contrast / size
        if (key := (unit.round(13) + 0.0).tobytes()) not in self._found:
            with own_threads(self._work):
                self._found[key] = -self._upper_limit(-unit), self._upper_limit(unit)
        low, high = self._found[key]
        return size * low, size * high

    def test(self, contrasts: Floats) -> ChiSquare:
        """The likelihood-ratio test that each line of `contrasts` (count, terms) times beta is zero."""
        if not self.estimate.estimator.has_inference:
            return ChiSquare(np.nan, len(contrasts))
        with own_threads(self._work):
            held, top = self._holding(contrasts), self._peaks[0]
            start = max(map(held.at, self._starts_at_zero(contrasts)), key=lambda point: point.value)
            restricted = [self._highest(held, self._climbed(held, start), contrasts, 0)]
        if len(contrasts) == 1:  # the interval reaches any high peak beyond zero, so the test must too
            estimated = contrasts[0] @ top.beta
            restricted += [peak for peak in self._peaks if estimated * (contrasts[0] @ peak.beta) < 0]
        fall = top.value - max(point.value for point in restricted)
        return ChiSquare(max(0.0, 2 * fall), len(contrasts))

    def bounds(self, z: Floats) -> tuple[Floats, Floats]:
        """The least and most that a likelihood-ratio statistic can be, given Wald's z. It needs no refit.

        Moving a row's score by s changes its weight by a factor of at most exp(s). Integrated twice, with s
        the most that z standard errors can move any score, that bounds the fall at z^2 (exp(s) - s - 1) / s^2.
        """
        s = np.clip(np.abs(z) * self._score_error, 1e-4, None)
        low, high = (2 * z**2 * (np.expm1(np.minimum(one, 500)) - one) / s**2 for one in (-s, s))
        return low, high

    @property
    def _work(self) -> int:
        """Of a pass over the rows. There are hundreds, and on a busy computer BLAS's threads would wait at each."""
        return self.cases.x.size * self.cases.terms

    @cached_property
    def _score_error(self) -> float:
        """The largest of `_score_errors`: the most that a move of one standard error can change a score."""
        at_most = self.cases.longest * float(np.sqrt(np.linalg.eigvalsh(self._covariance)[-1]))
        return (
            at_most if at_most < _SLIGHT / 2 else float(self._score_errors.max())
        )  # a small bound spares a pass

    @cached_property
    def _score_errors(self) -> Floats:
        """The standard error of each row's score."""
        axes = self.estimate.axes
        return np.sqrt(
            np.concatenate(self.cases.by_block(lambda part: np.square(axes.T @ part.x).sum(axis=0)))
        )

    @cached_property
    def _covariance(self) -> Floats:
        return self.estimate.covariance

    @cached_property
    def _maximiser(self) -> Maximiser:
        return Maximiser(self.estimate.estimator.objective, self.cases.compacted())

    @cached_property
    def _peaks(self) -> list[Point]:
        """The estimate, then any lower peaks that lie within its 95% region."""
        fit = self.estimate
        if not fit.estimator.penalised:
            return [Point(fit.beta, fit.log_likelihood, np.zeros(self.cases.terms), fit.information)]
        top, *lower = map(self._maximiser.at, (fit.beta, *fit.lower_peaks))
        return [top, *(peak for peak in lower if 2 * (top.value - peak.value) < Z95**2)]

    def _holding(self, contrasts: Floats) -> Maximiser:
        return replace(self._maximiser, contrasts=contrasts)

    def _axes(self, peak: Point) -> Floats:
        return self.estimate.axes if peak is self._peaks[0] else self._maximiser.axes(peak)

    def _nearest(self, peak: Point, contrasts: Floats, target: float) -> Floats:
        """The point where the contrasts equal `target` that is fewest standard errors from a peak."""
        axes = self._axes(peak)
        beta = peak.beta + axes @ np.linalg.lstsq(contrasts @ axes, target - contrasts @ peak.beta)[0]
        return beta + np.linalg.pinv(contrasts, rcond=0) @ (target - contrasts @ beta)  # mends the rounding

    def _starts_at_zero(self, contrasts: Floats) -> list[Floats]:
        """On a steep curve the nearest point can be hopeless, so the flat curve is tried too."""
        nearest, flat = self._nearest(self._peaks[0], contrasts, 0), np.zeros(self.cases.terms)
        if self._score_error < _SLIGHT:
            return [nearest]
        flat[0] = 0 if contrasts[:, 0].any() else logit(self.cases.events.sum() / self.cases.total)
        return [nearest, flat]

    def _climbed(self, held: Maximiser, point: Point) -> Point:
        """The local maximum. On anything like a parabola the curvature at the top serves, which saves measuring it."""
        tolerance = 1e-11 + 1e-17 * abs(point.value)
        if self._score_error < _MODERATE and np.isfinite(point.value) and held.contrasts is not None:
            fixed = self.estimate.axes @ np.linalg.qr((held.contrasts @ self.estimate.axes).T)[0]
            stride = self._covariance - fixed @ fixed.T  # the covariance of what is left free
            rule, cap = paced_ascent(held.at, stride), _MOST_QUICK_STEPS
            path = climb(point, rule, lambda at: at.gradient @ stride @ at.gradient < tolerance, cap)
            if path.stop == "arrived":
                return path.end
            point = path.end
        return held.peak(point, tolerance)

    def _may_fork(self, point: Point) -> bool:
        """Whether there could be a higher ridge than this point's.

        Rows with unsure scores make the peaks. Those around the top are known, so it takes such a row that has moved.
        """
        if self.estimate.estimator.concave or self._score_error < _SLIGHT:
            return False
        if len(self._peaks) > 1 or self._score_error >= _MODERATE:
            return True
        moves, errors = (
            np.abs((point.beta - self.estimate.beta) @ self._maximiser.cases.matrix),
            self._score_errors,
        )
        # What is held takes its share off a score's variance, and a move of s can multiply the rest by exp(s).
        left = np.maximum(errors**2 - (moves / self._depth(point)) ** 2, errors**2 / 2)
        return bool(np.any((moves > _UNMOVED * errors) & (left * np.exp(moves.clip(max=50)) > UNSURE)))

    def _highest(self, held: Maximiser, local: Point, contrasts: Floats, target: float) -> Point:
        """The best of all the maxima where the contrasts equal `target`."""
        if not self._may_fork(local):
            return local
        others = self._peaks if len(self._peaks) > 1 else ()
        starts = [local.beta, *(self._nearest(peak, contrasts, target) for peak in others)]
        return max([local, *peaks(held, starts)], key=lambda point: point.value)

    def _depth(self, point: Point) -> float:
        """The root of twice the fall from the top, which grows almost in line with the distance."""
        return float(np.sqrt(max(2 * (self._peaks[0].value - point.value), 1e-12)))

    def _upper_limit(self, contrast: Floats) -> float:
        """Follow the ridge outwards, and carry on from any higher ridge that is found at the limit."""
        held = self._holding(contrast[None])
        start = max(self._peaks, key=lambda peak: float(contrast @ peak.beta))
        while True:
            limit, edge = self._follow_ridge(held, contrast, start)
            highest = self._highest(held, edge, contrast[None], limit)
            if highest is edge or highest.value < edge.value + 1e-4 or self._depth(highest) > Z95 - 1e-3:
                return limit
            start = highest

    def _follow_ridge(self, held: Maximiser, contrast: Floats, start: Point) -> tuple[float, Point]:
        """The contrast and the point at which the ridge through `start` reaches a depth of 1.96.

        This is Newton's method on the depth, between `inner`, the furthest value of the contrast that is
        known to lie inside the interval, and `outer`, the nearest known to lie outside.
        """
        origin = float(contrast @ start.beta)
        inner_point, inner, outer = start, origin, np.inf
        tangent, distance = self._wald_step(contrast, start)
        trial = origin + distance
        for _ in range(_MOST_TRIES):
            point = self._climbed(held, held.at(inner_point.beta + (trial - inner) * tangent))
            depth = self._depth(point)
            if np.isfinite(depth):
                chord = (point.beta - inner_point.beta) / (trial - inner)
                tangent = chord + contrast * (1 - contrast @ chord) / (
                    contrast @ contrast
                )  # mends the rounding
            slope = -float(point.gradient @ tangent) / depth
            by_newton = trial + (Z95 - depth) / slope if slope > 0 and depth > 0.1 else np.inf
            if abs(depth - Z95) < 1e-3 and abs(by_newton - trial) < 1e-4 * (trial - origin):
                return by_newton, point
            if depth < Z95:
                if trial == outer:  # an earlier climb here fell short
                    outer = np.inf
                inner_point, inner = point, trial
                trial = min(by_newton, outer, origin + 3 * (inner - origin))
            else:
                outer = trial
                trial = by_newton if inner < by_newton < outer else _bisected(inner, outer)
            if trial - inner <= 1e-10 * abs(inner):
                break
        return inner, inner_point

    def _wald_step(self, contrast: Floats, start: Point) -> tuple[Floats, float]:
        """On a parabola: the ridge's change in beta per unit of the contrast, and the distance to the limit."""
        axes = self._axes(start)
        error = float(np.linalg.norm(contrast @ axes))
        tangent = axes @ (contrast @ axes) / error**2
        # An astronomical standard error says nothing of the distance.
        furthest = (10 + np.abs(start.beta).max()) / np.abs(tangent).max()
        return tangent, min((Z95 - self._depth(start)) * error, furthest)


def _bisected(low: float, high: float) -> float:
    """At zero if it lies between, since ends that are astronomical would take many halvings to get there."""
    return 0 if low < 0 < high else (low + high) / 2
