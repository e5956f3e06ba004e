"""Whether a best fit exists, decided exactly.

Write a_i = x_i for an event and -x_i for a non-event (a grouped row can give both). The data are
separated when some b has every a_i . b >= 0 and at least one > 0, and completely so when all can be > 0.
"""

from contextlib import suppress
from typing import Literal

import numpy as np

from explorer.numeric import Floats
from explorer.stats.likelihood import Cases, Point

Separation = Literal["none", "quasi-complete", "complete"]

# With unit-length rows and |b_j| <= 1, a margin smaller than this is rounding, not a gap. HiGHS cannot
# always reach the finest on nearly collinear columns, and the next is then used.
_RESOLUTIONS = (1e-11, 1e-9, 1e-7)


def proves_overlap(cases: Cases, point: Point) -> bool:
    """A cheap sufficient test for no separation, valid at any coefficients. False proves nothing.

    A separating unit b would give b'Hb <= R |g|, with R the longest row; so a smallest eigenvalue of the
    information H above R |g| rules one out.
    """
    longest = cases.longest
    rounding = 1e-13 * cases.total * longest
    return bool(
        np.linalg.eigvalsh(point.information)[0] > 2 * longest * (np.linalg.norm(point.gradient) + rounding)
    )


def classify(cases: Cases, hint: Floats | None = None) -> Separation:
    """The kind of separation, by linear programming. `hint`, such as a runaway fit, only saves time."""
    return _split(cases, hint)[0]


def rows_apart(cases: Cases, hint: Floats | None = None) -> np.ndarray:
    """A mask of the rows that some separating direction puts strictly on their own side.

    Directions add up, so what separates the rows that are left can be added to what separated the first.
    """
    apart = np.zeros(cases.rows, dtype=bool)
    while len(rest := np.flatnonzero(~apart)):
        found = _split(cases.take(rest), hint)[1]
        apart[rest[found]] = True
        if not found.any():
            break
    return apart


def _split(cases: Cases, hint: Floats | None) -> tuple[Separation, np.ndarray]:
    """The kind, and a mask of the rows that one separating direction sets apart."""
    yes, no = cases.events > 0, cases.events < cases.sizes
    a = cases.x * np.where(yes, 1.0, -1.0)
    if (yes & no).any():
        a = np.concatenate([a, -cases.x[:, yes & no]], axis=1)
    a /= np.sqrt(np.einsum("ij,ij->j", a, a))

    guess = hint / np.abs(hint).max() if hint is not None and hint.any() else a.mean(axis=1)
    closeness, every = guess @ a, np.ones(cases.rows, dtype=bool)
    if closeness.min() > _RESOLUTIONS[0]:
        return "complete", every
    # The rows nearest the guessed boundary are the likeliest to hold the answer in place.
    first = min(20 * cases.terms, len(closeness))
    active = np.argpartition(np.abs(closeness), first - 1)[:first]
    for zero in _RESOLUTIONS:
        with suppress(_Unresolved):
            apart = (_maximise(a, active, zero, least=False) @ a)[: cases.rows] > 1e3 * zero
            if not apart.any():
                return "none", apart
            complete = (_maximise(a, active, zero, least=True) @ a).min() > zero
            return ("complete", every) if complete else ("quasi-complete", apart)
    raise ArithmeticError("The test for separation failed at every resolution.")


class _Unresolved(Exception):
    """HiGHS gave up."""


def _maximise(a: Floats, active: np.ndarray, zero: float, least: bool) -> Floats:
    """The b that maximises the sum of margins (or the least margin), keeping each margin >= 0.

    Only the `active` rows are constraints at first; the worst violators join until there are none.
    """
    from scipy.optimize import linprog  # slow to import, and most tables never get here

    # HiGHS's own tolerance has a floor, so the rows are stretched until that is a tenth of `zero`.
    terms, stretch = len(a), 1e-8 / zero
    options = {"primal_feasibility_tolerance": 1e-9, "presolve": False}
    cost = np.append(np.zeros(terms), -1) if least else np.append(-a.mean(axis=1), 0)
    bounds = [(-1, 1)] * terms + [(0, 1 if least else 0)]
    while True:
        rows = np.column_stack([-a[:, active].T, np.ones(len(active))]) * stretch
        found = linprog(cost * 1e3, A_ub=rows, b_ub=np.zeros(len(active)), bounds=bounds, options=options)
        if found.x is None:
            raise _Unresolved
        b, floor = found.x[:-1], found.x[-1]
        if least and floor <= zero:
            return np.zeros(terms)
        # Any positive least margin answers the question, so the rows need not reach the largest.
        slack = b @ a - (2 * zero if least else -zero)
        slack[active] = 0
        violators = np.flatnonzero(slack < 0)
        if not len(violators):
            return b
        count = min(10 * terms, len(violators))
        active = np.concatenate([active, violators[np.argpartition(slack[violators], count - 1)[:count]]])
