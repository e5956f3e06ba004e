"""Where curves cross cutoffs, placed among the cases and rounded without passing any of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import expit

from explorer.data.design import Predictor
from explorer.numeric import Floats, Mask
from explorer.present.cutoff.notation import Dates, Numbers, notation_of
from explorer.results.boundaries import matrix_along, solve
from explorer.results.judging import NewCases
from explorer.results.model import Model
from explorer.results.prediction import encode
from explorer.stats.likelihood import scores

# A value that this many rows share is no one row's own.
_SHARED = 5


@dataclass(frozen=True, eq=False)
class Crossings:
    """Arrays are (curves, ends, cutoffs), in the notation's units. The ends start and stop ranges by turns.

    exact   the ends, ascending; those that a curve does not need are at infinity
    gaps    each end lies between `walls[gap]` and `walls[gap + 1]`
    walls   the cases' distinct values, ascending, between two infinities
    rows    how many rows have each of those values
    """

    notation: Numbers | Dates
    exact: Floats
    gaps: np.ndarray
    walls: Floats
    rows: np.ndarray

    @property
    def starts(self) -> Mask:
        """Whether the flagged values start at an end (≥), or else stop there (≤)."""
        return np.arange(self.exact.shape[1])[:, None] % 2 == 0

    def room(self, avoided: tuple[Mask | bool, Mask | bool] = (False, False)) -> tuple[Floats, Floats]:
        """The least and greatest value of each end that flags the same cases, less the `avoided` walls."""
        below, above = self.walls[self.gaps], self.walls[self.gaps + 1]
        return (
            np.where((self.starts | avoided[0]) & np.isfinite(below), np.nextafter(below, np.inf), below),
            np.where((~self.starts | avoided[1]) & np.isfinite(above), np.nextafter(above, -np.inf), above),
        )

    def could_be(self, value: Floats) -> Mask:
        """Whether an end is its curve's nearest to `value`, and would flag the same cases there."""
        distance, (least, most) = np.abs(self.exact - value), self.room()
        return (distance == distance.min(axis=1, keepdims=True)) & (least <= value) & (value <= most)

    def rounded(self, binned: bool) -> Floats:
        """If `binned`, rounding never lands on a value that only a few rows have."""
        if self.notation.kind == "day":  # the curve alone says which day, and there is nothing between two
            return self.notation.rounded(*self.room(), self.exact, self.starts)
        private = np.pad(binned & (self.rows < _SHARED), 1)
        # Two ends in one gap get the same room, so that rounding cannot cross them.
        gaps = np.where(np.isfinite(self.exact), self.gaps, np.nan)
        shared = np.pad(gaps[:, 1:] == gaps[:, :-1], [(0, 0), (1, 1), (0, 0)])
        together = shared[:, 1:] | shared[:, :-1]
        room = self.room((private[self.gaps] | together, private[self.gaps + 1] | together))
        return self.notation.rounded(*room, self.exact, self.starts)


def crossings(
    model: Model, predictor: Predictor, betas: Sequence[Floats], cutoffs: Floats, new: NewCases | None = None
) -> Crossings:
    """Under each of the working coefficients `betas`, for the model's sole number where it is not missing.

    The gaps go by the same probabilities as the counts do, so an inexact end cannot move a case: neither one of
    the model's own, nor a `new` one.
    """
    known = model.sample.values[predictor.name][model.sample.known(predictor)]
    if new:
        others = encode(model, new.frame.iloc[new.scored.positions], [predictor])[0][predictor.name]
        known = np.append(known, others)
    values, rows = np.unique(known, return_counts=True)
    x = matrix_along(model, {predictor.name: values})

    def cross(beta: Floats) -> tuple[Floats, np.ndarray]:
        p = expit(scores(x, beta))
        # In floats a probability can reach 1, and then that cutoff has a place too.
        reached = cutoffs.clip(None, np.nextafter(1, 0)) if p.max() == 1 else cutoffs
        found = solve(model, predictor, beta, reached)
        gaps = [
            last - np.searchsorted(p[first:last][::-1], cutoffs)
            if stretch % 2
            else first + np.searchsorted(p[first:last], cutoffs)
            for stretch, (first, last) in enumerate(pairwise(np.searchsorted(values, found.edges)))
        ]
        return found.ends, np.array(gaps)

    curves = list(map(cross, betas))
    shape = len(curves), max(len(ends) for ends, _ in curves), len(cutoffs)
    exact, gaps = np.full(shape, np.inf), np.full(shape, len(values))
    for curve, (ends, places) in enumerate(curves):
        exact[curve, : len(ends)], gaps[curve, : len(ends)] = ends, places
    # A flat curve at the very cutoff: the counts say on which side it is.
    exact[np.isinf(exact) & (gaps == 0)], exact[np.isinf(exact) & (gaps == len(values))] = -np.inf, np.inf
    unmet = in_pairs((exact[:, :-1] >= exact[:, 1:]) & (gaps[:, :-1] == gaps[:, 1:]))
    exact[unmet], gaps[unmet] = np.inf, len(values)
    order = np.argsort(unmet, axis=1, kind="stable")
    exact, gaps = (np.take_along_axis(one, order, axis=1) for one in (exact, gaps))
    notation = notation_of(model, predictor)
    walls = np.concatenate([[-np.inf], notation.measure(values), [np.inf]])
    return Crossings(notation, notation.measure(exact), gaps, walls, rows)


def in_pairs(empty: Mask) -> Mask:
    """The ends that cancel, given where nothing lies between an end and the next. Each cancels one at most."""
    gone = np.zeros((len(empty), empty.shape[1] + 1, empty.shape[2]), dtype=bool)
    for end in range(empty.shape[1]):
        gone[:, end + 1] = empty[:, end] & ~gone[:, end]
        gone[:, end] |= gone[:, end + 1]
    return gone
