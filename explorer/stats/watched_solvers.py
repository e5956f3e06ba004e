"""The three solvers that can be watched. Each is given the cases and a start, and nothing of the answer."""

from functools import partial

import numpy as np

from explorer.numeric import Floats
from explorer.stats.likelihood import Cases, Point, evaluate
from explorer.stats.penalty import Penalty, as_penalised
from explorer.stats.solvers import (
    Ascent,
    climb,
    gradient_ascent,
    newton,
    paced_ascent,
    proximal_ascent,
    search,
    settled,
)

SOLVERS = ("search", "gradient", "newton")
SEARCH_TERMS = 3

# Search's first reach, in log-odds per standard deviation: far enough to tell its tries apart by eye.
_FIRST_REACH = 0.8


def run_solver(cases: Cases, solver: str, start: Floats, learning_rate: float | None) -> Ascent:
    """Climb the plain likelihood from `start`, until the solver's own test says that it can do no better."""
    objective = partial(evaluate, cases, order=SOLVERS.index(solver))  # values; gradients; curvature too
    first = objective(start)
    if solver == "newton":
        return climb(first, newton(objective), lambda at: _near_one(at) or _on_level_ground(at), 200)
    standard, safe_rate = _standardised(cases)
    if solver == "search":
        return climb(first, search(objective, standard.T * _FIRST_REACH), _near_one, 300)
    # Turns a gradient into the mean gradient over standardised predictors, and that into a move.
    stride = standard @ standard.T / cases.total

    def level(at: Point) -> bool:
        return _near_one(at) or bool(at.gradient @ stride @ at.gradient < 1e-15)

    rule = (
        gradient_ascent(objective, stride * learning_rate)
        if learning_rate
        else paced_ascent(objective, stride * safe_rate)
    )
    return climb(first, rule, level, _gradient_cap(cases))


def run_penalised(
    cases: Cases, penalty: Penalty, solver: str, start: Floats, learning_rate: float | None
) -> Ascent:
    """The same solvers on the lasso's or ridge's objective."""

    def objective(beta: Floats) -> Point:
        return penalty.on(evaluate(cases, beta, order=SOLVERS.index(solver)))

    first = objective(start)
    if solver == "newton":
        return climb(first, newton(objective), lambda at: as_penalised(at).is_within(1e-8), 200)
    standard, safe_rate = _standardised(cases)
    if solver == "search":
        rule = search(objective, standard.T * _FIRST_REACH, turn=not penalty.lasso)
        return climb(first, rule, lambda at: False, 300)
    stride, to_standard = standard @ standard.T / cases.total, np.linalg.inv(standard)

    def stepped(at: Point, rate: float) -> Floats:
        """Up the likelihood's slope, and then towards zero, turning about the terms' means."""
        moved = at.beta + rate * stride @ at.gradient
        beta = penalty.shrunk(moved, rate)
        beta[0] += to_standard[0] @ (moved - beta)
        return beta

    def level(at: Point) -> bool:
        slope = to_standard @ (stepped(at, safe_rate) - at.beta) / safe_rate
        return bool(cases.total * slope @ slope < 1e-13)

    rule = proximal_ascent(objective, stepped, stride, learning_rate or safe_rate, paced=not learning_rate)
    return climb(first, rule, level, _gradient_cap(cases))


def _near_one(point: Point) -> bool:
    """No likelihood exceeds 1, so from 0.999 there is nothing left to show."""
    return point.value > -1e-3


def _on_level_ground(point: Point) -> bool:
    """At the top, or on a plateau where further steps only steepen the curve."""
    return settled(point, 1e-8) or bool(0 <= point.move @ point.gradient < 1e-15)


def _gradient_cap(cases: Cases) -> int:
    """As many steps as take a few seconds at most, as a round number."""
    affordable = 2e9 / (cases.rows * (cases.terms + 10))
    return next((cap for cap in (5000, 2000, 1000, 500, 200) if cap <= affordable), 100)


def _standardised(cases: Cases) -> tuple[Floats, float]:
    """The matrix from coefficients of standardised predictors to working ones, and the safe learning rate.

    Its columns slide the curve, and tilt it about each predictor's mean. The rate, 4 / (largest eigenvalue
    of the predictors' correlations), is the largest that cannot lose ground.
    """
    moments = evaluate(cases, np.zeros(cases.terms)).information * 4 / cases.total  # mean of x x'
    means = moments[0, 1:]
    deviations = np.sqrt(moments.diagonal()[1:] - means**2)
    to_working = np.diag(np.append(1, 1 / deviations))
    to_working[0, 1:] = -means / deviations
    return to_working, 4 / float(np.linalg.eigvalsh(to_working.T @ moments @ to_working)[-1])
