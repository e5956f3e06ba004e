"""Firth's penalised likelihood, which has a finite maximum even under separation."""

from collections.abc import Sequence

import numpy as np

from explorer.stats.blocks import over_blocks
from explorer.stats.curvature import curvature
from explorer.stats.likelihood import Cases, Floats, Point, evaluate, variances
from explorer.stats.peaks import peaks
from explorer.stats.terrain import Terrain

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

    def pull(rows: slice) -> Floats:
        part = cases.part(rows)
        whitened = found.axes.T @ (part.x * np.sqrt(variances(part, beta)))
        leverage = np.einsum("ij,ij->j", whitened, whitened)
        return part.x @ (leverage * np.tanh(part.scores(beta) / -2) / 2)

    gradient = plain.gradient + sum(over_blocks(pull, cases.rows, cases.terms))
    return Point(beta, plain.value + found.log_determinant / 2, gradient, plain.information)


def firth_peaks(cases: Cases, hints: Sequence[Floats] = ()) -> list[Point]:
    """The peaks of the penalised likelihood that could matter, highest first. `hints` are starts worth trying."""
    terrain = Terrain(penalised, cases)
    start = np.zeros(cases.terms) if _is_small(cases) else _from_a_sample(cases)
    # A 95% region reaches 1.92 below the top.
    top, *lower = peaks(terrain, [start, *hints], depth=2)
    return [terrain.peak(top, 1e-16), *lower]


def _is_small(cases: Cases) -> bool:
    return cases.rows < _MANY_ROWS + 200 * cases.terms


def _from_a_sample(cases: Cases) -> Floats:
    """Near the top of a large table, for less work than a climb from the flat curve on all its rows."""
    beta: Floats = np.zeros(cases.terms)
    some = cases.take(np.arange(0, cases.rows, 7))
    if not _determines_all(some, beta):
        return beta
    terrain = Terrain(penalised, some)
    beta = terrain.peak(terrain.at(beta if _is_small(some) else _from_a_sample(some)), 1e-3).beta
    # On a large separated table the curve is so steep that only the rows near its boundary count.
    near = _rows_that_count(cases, beta)
    while near.mean() < 0.5 and _determines_all(some := cases.take(np.flatnonzero(near)), beta):
        terrain = Terrain(penalised, some)
        beta = terrain.peak(terrain.at(beta)).beta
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
