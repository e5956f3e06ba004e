"""Firth's penalised likelihood, which has a finite maximum even under separation."""

from dataclasses import replace
from functools import partial

import numpy as np

from explorer.model.blocks import over_blocks
from explorer.model.likelihood import Cases, Floats, Point, evaluate
from explorer.model.separation import margins
from explorer.model.solvers import climb, newton, secant, settled


def rows_that_count(cases: Cases, beta: Floats) -> np.ndarray:
    """A mask without the rows so far on their own side that they add under 1e-17 to any sum."""
    return margins(cases, beta) < 40


def penalised(cases: Cases, beta: Floats) -> Point:
    """log-likelihood + log det(information) / 2, and its gradient. The information is the unpenalised one.

    The penalty adds the sum of h (1/2 - p) x to the gradient, where h is the row's leverage.
    """
    plain = evaluate(cases, beta)
    try:
        root = np.linalg.cholesky(plain.information)
    except np.linalg.LinAlgError:
        return Point(beta, -np.inf, plain.gradient, plain.information)
    whiten = np.linalg.inv(root)

    def pull(rows: slice) -> Floats:
        part = cases.part(rows)
        score = beta @ part.x
        odds = np.exp(-np.abs(score))
        weight = part.sizes * odds / (1 + odds) ** 2
        z = (whiten @ part.x) * np.sqrt(weight)
        return part.x @ (np.einsum("ij,ij->j", z, z) * np.copysign((1 - odds) / (1 + odds) / 2, -score))

    gradient = plain.gradient + sum(over_blocks(pull, cases.rows, cases.terms))
    return Point(beta, plain.value + float(np.log(root.diagonal()).sum()), gradient, plain.information)


def firth_estimate(cases: Cases) -> Floats:
    """The coefficients that maximise the penalised likelihood."""
    if cases.rows < 10_000 + 200 * cases.terms:
        return _maximise(cases, np.zeros(cases.terms))
    beta: Floats = np.zeros(cases.terms)
    some = cases.take(np.arange(0, cases.rows, 7))
    if np.isfinite(penalised(some, beta).value):
        beta = firth_estimate(some)
    # On a large separated table the curve is so steep that only the rows near its boundary count.
    near = rows_that_count(cases, beta)
    while near.mean() < 0.5:
        some = cases.take(np.flatnonzero(near))
        if not np.isfinite(penalised(some, beta).value):
            break
        beta = _maximise(some, beta)
        missed = ~near & rows_that_count(cases, beta)
        if not missed.any():
            return beta
        near |= missed
    return _maximise(cases, beta)


def _maximise(cases: Cases, start: Floats) -> Floats:
    """Fisher scoring gets near; it then crawls, since it ignores the penalty's curvature, which secants learn."""
    objective = partial(penalised, cases)
    point = objective(start)
    if not np.isfinite(point.value):
        point = objective(np.zeros(cases.terms))
    point = climb(point, newton(objective), lambda at: float(at.move @ at.gradient) < 1e-3, 100).end
    # The estimate is the same in any linear units. In these, a steep curve's information keeps its digits.
    root = np.linalg.cholesky(point.information)
    whiten = np.linalg.inv(root)
    objective = partial(penalised, replace(cases, x=whiten @ cases.x))
    point = climb(objective(point.beta @ root), secant(objective), settled, 200).end
    return (point.beta + point.move if settled(point) else point.beta) @ whiten
