"""Firth's penalised likelihood, which has a finite maximum even under separation."""

import numpy as np

from explorer.numeric import Floats
from explorer.stats.curvature import curvature, floored_axes
from explorer.stats.likelihood import Cases, Point, evaluate, variances
from explorer.stats.maximiser import Maximiser, Maximum
from explorer.stats.maximum_likelihood import PlainFit
from explorer.stats.peaks import peaks

_MANY_ROWS = 10_000


def penalised(cases: Cases, beta: Floats) -> Point:
    """log-likelihood + log det(information) / 2, and its gradient. The information is the unpenalised one.

    The penalty adds the sum of h (1/2 - p) x to the gradient, where h is the row's leverage.
    """
    if cases.rows > _MANY_ROWS and (near := _rows_that_count(cases, beta)).mean() < 0.5:
        cases = cases.take(np.flatnonzero(near))
    plain = evaluate(cases, beta)
    found = curvature(cases, beta, plain.information)
    if found is None:
        return Point(beta, -np.inf, plain.gradient, plain.information)

    def penalty_gradient(part: Cases) -> Floats:
        whitened = found.axes.T @ part.weighted(variances(part, beta))
        leverage = np.einsum("ij,ij->j", whitened, whitened)
        return part.matrix @ (leverage * np.tanh(part.scores(beta) / -2) / 2)

    gradient = plain.gradient + sum(cases.by_block(penalty_gradient))
    return Point(beta, plain.value + found.log_determinant / 2, gradient, plain.information)


def firth_maximum(cases: Cases, plain: PlainFit) -> Maximum:
    """The highest peak of the penalised likelihood, with the others that could matter."""
    maximiser = Maximiser(penalised, cases)
    hints = [plain.point.beta] if plain.separation == "none" else []
    # A 95% region reaches 1.92 below the top.
    highest, *lower = peaks(maximiser, [_start(cases), *hints], depth=2)
    top = evaluate(cases, maximiser.peak(highest, 1e-16).beta)
    axes = floored_axes(cases, top.beta, top.information)
    return Maximum(top.beta, top.value, top.information, axes, tuple(peak.beta for peak in lower))


def _start(cases: Cases) -> Floats:
    """The flat curve or, from a sample of a large table, a point near the top for less work than a climb."""
    beta: Floats = np.zeros(cases.terms)
    if cases.rows < _MANY_ROWS + 200 * cases.terms:
        return beta
    some = cases.take(np.arange(0, cases.rows, 7))
    if not _determines_all(some, beta):
        return beta
    maximiser = Maximiser(penalised, some)
    beta = maximiser.peak(maximiser.at(_start(some)), 1e-3).beta
    # On a large separated table the curve is so steep that only the rows near its boundary count.
    near = _rows_that_count(cases, beta)
    while near.mean() < 0.5 and _determines_all(some := cases.take(np.flatnonzero(near)), beta):
        maximiser = Maximiser(penalised, some)
        beta = maximiser.peak(maximiser.at(beta)).beta
        missed = ~near & _rows_that_count(cases, beta)
        if not missed.any():
            break
        near |= missed
    return beta


def _determines_all(cases: Cases, beta: Floats) -> bool:
    found = curvature(cases, beta, evaluate(cases, beta).information)
    return found is not None and np.abs(found.axes).max() < 1e10


def _rows_that_count(cases: Cases, beta: Floats) -> np.ndarray:
    """A mask without the rows so far on their own side that they add under 1e-17 to any sum."""
    return cases.scores(beta) * cases.sides < 40 + 2 * np.log(cases.longest)
