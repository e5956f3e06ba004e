"""The information as axes one standard error long, found without losing digits to a wild value."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from explorer.numeric import Floats
from explorer.stats.likelihood import MANY_TERMS, Cases, variances

# A Cholesky pivot below this share of its diagonal has lost five digits to cancellation.
_WEAK_PIVOT = 1e-5


@dataclass(frozen=True, eq=False)
class Curvature:
    """axes' information axes = identity, so axes axes' is the covariance. `axes` is (terms, directions)."""

    axes: Floats
    log_determinant: float


def curvature(
    cases: Cases, beta: Floats, information: Floats, free: Floats | None = None, floor: float = 0
) -> Curvature | None:
    """At `beta`, within the span of the orthonormal columns of `free` (default: all). None where singular.

    `floor` is added to the curvature in every direction. Where summing the information has cost it too many
    digits, the weighted rows are factorised instead, which needs half as many.
    """
    sizes = np.sqrt(information.diagonal())
    if free is not None:
        information, sizes = free.T @ information @ free, sizes @ np.abs(free)
    found = _by_cholesky(information + floor * np.eye(len(sizes)), sizes)
    if found is None:
        weights = variances(cases, beta)
        rows = cases.x[:, weights > 0] * np.sqrt(weights[weights > 0])
        floors = np.sqrt(floor) * np.eye(len(sizes))
        found = _by_qr(np.hstack([rows if free is None else free.T @ rows, floors]))
    return found if found is None or free is None else Curvature(free @ found.axes, found.log_determinant)


def floored_axes(cases: Cases, beta: Floats, information: Floats, free: Floats | None = None) -> Floats:
    """Axes that always exist: where the likelihood is flat they are astronomical, but finite."""
    found = curvature(cases, beta, information, free, floor=1e-20 / float(1 + beta @ beta))
    assert found is not None
    return found.axes


def _by_cholesky(information: Floats, sizes: Floats) -> Curvature | None:
    with suppress(np.linalg.LinAlgError):
        root = np.linalg.cholesky(information)
        if (root.diagonal() ** 2 > _WEAK_PIVOT * sizes**2 + 1e-200).all():
            return Curvature(_inverse(root.T), 2 * float(np.log(root.diagonal()).sum()))
    return None


def _inverse(triangle: Floats) -> Floats:
    if len(triangle) < MANY_TERMS:
        return np.linalg.inv(triangle)
    from scipy.linalg import lapack  # slow to import, but it does a sixth of the work

    return lapack.dtrtri(triangle)[0]


def _by_qr(lines: Floats) -> Curvature | None:
    """Pivoting takes a wild value's column first, which keeps that value out of the other rows."""
    from scipy.linalg import lapack  # slow to import, and most tables never get here

    packed, order, *_ = lapack.dgeqp3(lines.T)
    root = np.triu(packed[: len(lines)])
    pivots = np.abs(root.diagonal())
    if not pivots.min() > 1e-100:
        return None
    axes = np.empty_like(root)
    axes[order - 1] = lapack.dtrtri(root)[0]
    return Curvature(axes, 2 * float(np.log(pivots).sum()))
