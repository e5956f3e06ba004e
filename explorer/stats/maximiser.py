"""Climbing the likelihood, plain or penalised, where it may be steep, flat or walled in by a far row."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.numeric import Floats
from explorer.stats.curvature import floored_axes
from explorer.stats.likelihood import Cases, Point, evaluate
from explorer.stats.solvers import climb, secant

_STEPS_A_ROUND = 5
_MOST_ROUNDS = 200


@dataclass(frozen=True, eq=False)
class Maximum:
    """Where an objective is highest, in working units. The log-likelihood and information are unpenalised.

    axes             (terms, terms), each column one standard error long: see `Curvature`
    lower_peaks      the coefficients at the objective's other high peaks
    ill_conditioned  whether Newton's method needed care: a very steep curve, or a wild value
    """

    beta: Floats
    log_likelihood: float
    information: Floats
    axes: Floats
    lower_peaks: tuple[Floats, ...] = ()
    ill_conditioned: bool = False


@dataclass(frozen=True, eq=False)
class Maximiser:
    """Of an objective of some cases. Each line of `contrasts` times the coefficients stays as it is."""

    objective: Callable[[Cases, Floats], Point]
    cases: Cases
    contrasts: Floats | None = None

    @cached_property
    def free(self) -> Floats | None:
        """Orthonormal columns, along which the coefficients can move."""
        if self.contrasts is None:
            return None
        return np.linalg.qr(self.contrasts.T, "complete")[0][:, len(self.contrasts) :]

    def at(self, beta: Floats) -> Point:
        return self.objective(self.cases, beta)

    def axes(self, point: Point) -> Floats:
        """(terms, free directions), each one standard error long at this point."""
        known = point if point.information.size else evaluate(self.cases, point.beta)
        return floored_axes(self.cases, point.beta, known.information, self.free)

    def peak(
        self, point: Point, tolerance: float = 1e-11, abandon: Callable[[Point], bool] = lambda point: False
    ) -> Point:
        """The local maximum above `point`: rounds of secant steps, each from freshly measured curvature.

        A row R spreads away holds back the climb while promising a gain of only about 1 / R, and must be
        pushed aside by steps that gain nothing visible. So both tolerance and patience depend on R.
        """
        furthest = self.cases.longest
        tolerance *= min(1, 1e7 / furthest)
        patience = 1 + np.log(furthest) / 4
        for _ in range(_MOST_ROUNDS):
            if not np.isfinite(point.value) or patience < 0 or abandon(point):
                break
            before, point = point, self.advance(point, self.axes(point), tolerance)
            if point is before:
                break
            patience -= point.value - before.value < 1e-13 * (1 + abs(point.value))
        return point

    def advance(self, start: Point, axes: Floats, tolerance: float) -> Point:
        """Secant steps along `axes`, until the gain in sight is under `tolerance`. `start` itself if none is."""
        first = Point(np.zeros(axes.shape[1]), start.value, start.gradient @ axes, np.eye(axes.shape[1]))
        reached = start

        def along(move: Floats) -> Point:
            nonlocal reached
            reached = self.at(start.beta + axes @ move)
            return replace(reached, beta=move, gradient=reached.gradient @ axes)

        path = climb(
            first, secant(along), lambda at: float(at.move @ at.gradient) < tolerance, _STEPS_A_ROUND
        )
        if path.end is first:
            return start
        return self.at(start.beta + axes @ path.end.beta) if path.stop == "stuck" else reached
