"""How much a fit leans on single cases, and how much its columns repeat each other."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from explorer.model.blocks import over_blocks
from explorer.model.estimate import Estimate
from explorer.model.likelihood import Cases, Floats


def cooks_distances(cases: Cases, estimate: Estimate) -> Floats:
    """Per row, the largest Cook's distance of any one case in it.

    With v = x' covariance x and leverage h = p (1 - p) v, a case's distance is (y - p)^2 v / (terms (1 - h)^2).
    It is infinite for a case that alone determines a coefficient.
    """
    covariance = estimate.covariance

    def block(rows: slice) -> Floats:
        part = cases.part(rows)
        score = estimate.beta @ part.x
        p, q, v = expit(score), expit(-score), np.einsum("ij,ij->j", part.x, covariance @ part.x)
        miss, room = np.maximum(q * (part.events > 0), p * (part.events < part.sizes)), 1 - p * q * v
        return np.divide(miss**2 * v, cases.terms * room**2, out=np.full(len(v), np.inf), where=room > 1e-9)

    return np.concatenate(over_blocks(block, cases.rows, cases.terms))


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


def unexplained(cases: Cases, columns: Floats) -> tuple[Floats, Floats]:
    """Least squares of each line of `columns` on the cases' terms: the mixes, and the share of its size left over."""
    gram = cases.x @ cases.x.T
    mixes = np.linalg.solve(gram, cases.x @ columns.T).T
    # The first solve has few digits.
    mixes += np.linalg.solve(gram, cases.x @ (columns - mixes @ cases.x).T).T
    sizes = np.linalg.norm(columns, axis=1)
    return mixes, np.linalg.norm(columns - mixes @ cases.x, axis=1) / np.where(sizes > 0, sizes, 1)
