"""The three solvers that can be watched, set up to climb towards a known fit."""

from functools import partial

import numpy as np

from explorer.model.estimate import Estimate
from explorer.model.likelihood import Cases, Floats, Point, evaluate
from explorer.model.solvers import Path, climb, gradient_ascent, newton, search, settled

SOLVERS = ("search", "gradient", "newton")
SEARCH_TERMS = 3

# Under separation there is no top, so these many steps only show the curve steepening.
_SEPARATED_CAPS = {"search": 24, "gradient": 300, "newton": 8}


def solver_path(cases: Cases, fit: Estimate, solver: str, start: Floats, learning_rate: float | None) -> Path:
    """Climb the plain likelihood from `start`. `fit` is its maximum, or Firth's fit under separation."""
    separated = fit.separation != "none"
    objective = partial(evaluate, cases, order=SOLVERS.index(solver))  # values; gradients; curvature too
    if solver == "newton":
        rule, cap = newton(objective), 200
    elif solver == "search":
        rule, cap = search(objective, _directions(cases, fit, start)), 300
    else:
        rule, cap = gradient_ascent(objective, _stride(cases, learning_rate)), _gradient_cap(cases)

    def arrived(point: Point) -> bool:
        if separated:
            return point.value > -1e-3
        if solver == "newton":
            return settled(point, 1e-8)
        return fit.log_likelihood - point.value < max(5e-7, 1e-14 * abs(point.value))

    return climb(objective(start), rule, arrived, min(cap, _SEPARATED_CAPS[solver]) if separated else cap)


def _gradient_cap(cases: Cases) -> int:
    """As many steps as take a few seconds at most, as a round number."""
    affordable = 2e9 / (cases.rows * (cases.terms + 10))
    return next((cap for cap in (5000, 2000, 1000, 500, 200) if cap <= affordable), 100)


def _stride(cases: Cases, learning_rate: float | None) -> Floats:
    """Turns a gradient into `learning_rate` times the mean gradient over standardised predictors.

    The default rate, 4 / (largest eigenvalue of their correlations), is the largest that cannot lose ground.
    """
    moments = evaluate(cases, np.zeros(cases.terms)).information * 4 / cases.total  # mean of x x'
    means = moments[0, 1:]
    deviations = np.sqrt(moments.diagonal()[1:] - means**2)
    to_working = np.diag(np.append(1, 1 / deviations))
    to_working[0, 1:] = -means / deviations
    if learning_rate is None:
        learning_rate = 4 / np.linalg.eigvalsh(to_working.T @ moments @ to_working)[-1]
    return to_working @ to_working.T * (learning_rate / cases.total)


def _directions(cases: Cases, fit: Estimate, start: Floats) -> Floats:
    """Slide the curve, or tilt it about the point where tilting does not undo sliding.

    Tilting about zero would zigzag for ever along the ridge that the intercept and slope form.
    The first reach is a fraction of the way to the fit, so that there is a climb to watch.
    """
    root = np.linalg.cholesky(fit.information)
    distance = max(np.linalg.norm((fit.beta - start) @ root), 1e-3)
    return np.linalg.inv(root) * distance * 0.17
