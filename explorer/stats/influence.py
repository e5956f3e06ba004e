"""How much a fit leans on single cases, and how much its columns repeat each other."""

from collections.abc import Sequence

import numpy as np
from scipy.special import bdtr, expit

from explorer.numeric import Floats
from explorer.stats.blocks import over_blocks
from explorer.stats.estimate import Estimate
from explorer.stats.likelihood import Cases


def deletion_sensitivities(
    cases: Cases, estimate: Estimate, contrasts: Floats, units: Floats
) -> tuple[Floats, np.ndarray]:
    """Per row: how far leaving out `units` of its cases moves a contrast per unit of residual, and which moves most.

    `contrasts` (count, terms) are in standard errors. With leverage h = units p (1 - p) x' covariance x, the
    one-step DFBETAS is |events - units p| times the sensitivity, contrast' covariance x / (1 - h) (Pregibon).
    """
    directions = contrasts @ estimate.axes

    def block(rows: slice) -> tuple[Floats, np.ndarray]:
        x = cases.x[:, rows]
        score, z = estimate.beta @ x, estimate.axes.T @ x
        room = 1 - units[rows] * expit(score) * expit(-score) * np.einsum("ij,ij->j", z, z)
        moves = np.abs(z.T @ directions.T)
        most = moves.argmax(axis=1)
        return moves[np.arange(len(most)), most] / np.maximum(room, 1e-12), most

    sizes, which = zip(*over_blocks(block, cases.rows, cases.terms), strict=True)
    return np.concatenate(sizes), np.concatenate(which)


def either_tail(trials: Floats, p: Floats, gap: Floats) -> Floats:
    """The binomial probability that the events fall `gap` or more from their mean."""
    return _at_most(trials * p - gap, trials, p) + _at_most(trials * (1 - p) - gap, trials, 1 - p)


def as_unlikely(events: float, trials: float, score: float) -> float:
    """The binomial probability of so few events, or of so many, at these log-odds."""
    counts = np.array([events, trials - events])
    return float(_at_most(counts, np.array(trials), expit([score, -score])).min())


def _at_most(events: Floats, trials: Floats, p: Floats) -> Floats:
    return np.where(events < 0, 0, bdtr(np.floor(np.maximum(events, 0)), trials.astype(int), p))


def inflation_factors(information: Floats, to_user: Floats, groups: Sequence[Sequence[int]]) -> list[float]:
    """Fox and Monette's generalised VIF for each group of the user's terms, to the power 1 / its size.

    That is det(their covariance) times det(their information, given the intercept): for one term, the usual VIF.
    """
    # Scaling a user's column changes no VIF, and keeps the determinants in range.
    mixing = to_user[1:, 1:] / np.abs(to_user[1:, 1:]).max(axis=1, keepdims=True)
    centred = information[1:, 1:] - np.outer(information[0, 1:], information[0, 1:]) / information[0, 0]
    root = np.linalg.cholesky(centred)
    roots = (np.linalg.solve(root, mixing.T), root.T @ np.linalg.inv(mixing))

    def factor(group: Sequence[int]) -> float:
        sides = [np.linalg.svd(one[:, np.subtract(group, 1)], compute_uv=False) for one in roots]
        return float(np.exp(2 * np.log(sides).sum() / len(group)))

    return [factor(group) for group in groups]


def regress_on_terms(cases: Cases, columns: Floats) -> tuple[Floats, Floats]:
    """Least squares of each line of `columns` on the cases' terms: the mixes, and the share of its size left over."""
    gram = cases.x @ cases.x.T
    mixes = np.linalg.solve(gram, cases.x @ columns.T).T
    # The first solve has few digits.
    mixes += np.linalg.solve(gram, cases.x @ (columns - mixes @ cases.x).T).T
    sizes = np.linalg.norm(columns, axis=1)
    return mixes, np.linalg.norm(columns - mixes @ cases.x, axis=1) / np.where(sizes > 0, sizes, 1)
