"""Would the fit be better with more columns? Rao's score test for many at once, and the likelihood ratio."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np
from scipy.special import expit

from explorer.numeric import Floats
from explorer.numeric.splines import spline_column, spline_knots
from explorer.stats.blocks import over_blocks
from explorer.stats.curvature import floored_axes
from explorer.stats.likelihood import Cases, evaluate
from explorer.stats.maximiser import Maximiser
from explorer.stats.profile import ChiSquare

# Gives the columns to add, (columns, rows), for a block of rows.
Addition = Callable[[slice], Floats]

_COLUMNS_A_PASS = 100


@dataclass(frozen=True, eq=False)
class ScoreTest:
    """`orthogonalise` (df, terms + columns) mixes the terms and added columns into what the latter alone bring."""

    test: ChiSquare
    addition: Addition
    orthogonalise: Floats


def spline(values: Floats, trials: Floats | None) -> Addition:
    """What a restricted cubic spline adds to a line in `values`, which must vary."""
    return spline_on(spline_knots(values, trials), values)


def spline_on(knots: tuple[float, ...], values: Floats) -> Addition:
    span, positions = knots[-1] - knots[0], range(len(knots) - 2)
    return lambda rows: np.array([spline_column(knots, at, values[rows]) / span for at in positions])


def score_tests(cases: Cases, beta: Floats, additions: Sequence[Addition]) -> list[ScoreTest]:
    """A test for each addition. `beta` need only be near the maximum, as Firth's estimate is.

    The degrees of freedom leave out any column that the terms already determine.
    """
    point = evaluate(cases, beta)
    axes = floored_axes(cases, beta, point.information)
    ends = np.cumsum([len(addition(slice(1))) for addition in additions])
    starts = np.unique(ends // _COLUMNS_A_PASS, return_index=True)[1]
    found = []
    for first, last in pairwise([*starts, len(additions)]):
        some = additions[first:last]
        for addition, sums in zip(some, _sums(cases, beta, some), strict=True):
            gradient, shared, own = np.split(sums, [1, 1 + cases.terms], axis=1)
            # What is left of the new columns once the old ones have had their say, as a share of their size.
            shared, scale = shared @ axes, np.sqrt(np.maximum(own.diagonal(), 1e-100))
            shares, directions = np.linalg.eigh((own - shared @ shared.T) / np.outer(scale, scale))
            new = shares > 1e-9
            of_added = (directions[:, new] / np.sqrt(shares[new])).T / scale
            orthogonalise = np.hstack([-of_added @ shared @ axes.T, of_added])
            z = orthogonalise @ np.append(point.gradient, gradient)
            found.append(ScoreTest(ChiSquare(float(z @ z), len(z)), addition, orthogonalise))
    return found


def _sums(cases: Cases, beta: Floats, additions: Sequence[Addition]) -> list[Floats]:
    """Per addition, side by side: its gradient, its information with the terms, and its own information."""
    widths = [len(addition(slice(1))) for addition in additions]
    edges = np.cumsum(widths)[:-1]

    def block(rows: slice) -> list[Floats]:
        part = cases.part(rows)
        score = beta @ part.x
        p = expit(score)
        weights = part.sizes * p * expit(-score)
        added = [addition(rows) for addition in additions]
        against = np.vstack([part.events - part.sizes * p, part.x * weights])
        shared = np.split(np.dot(np.vstack(added), against.T), edges)
        return [np.hstack([old, np.dot(z * weights, z.T)]) for old, z in zip(shared, added, strict=True)]

    blocks = over_blocks(block, cases.rows, cases.terms + sum(widths))
    return [np.sum(parts, axis=0) for parts in zip(*blocks, strict=True)]


def likelihood_ratio(cases: Cases, beta: Floats, scored: ScoreTest) -> ChiSquare:
    """The same test by refitting. Unlike the score, it is not inflated by one surprise where p is near 0 or 1."""
    old, df = cases.terms, scored.test.df
    x = np.empty((old + df, cases.rows))

    def fill(rows: slice) -> None:
        x[:old, rows] = cases.x[:, rows]
        x[old:, rows] = scored.orthogonalise @ np.vstack([cases.x[:, rows], scored.addition(rows)])

    over_blocks(fill, cases.rows, len(x))
    gain = _supremum(replace(cases, x=x), np.append(beta, np.zeros(df))) - _supremum(cases, beta)
    return ChiSquare(max(0.0, 2 * gain), df)


def _supremum(cases: Cases, start: Floats) -> float:
    """The highest log-likelihood. Under separation it is a limit, which the climb nears all the same."""
    return Maximiser(partial(evaluate, order=1), cases).peak(evaluate(cases, start), 1e-6).value
