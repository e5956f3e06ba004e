"""Where curves cross cutoffs, placed among the cases and rounded without passing any of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from explorer.data.design import Predictor
from explorer.numeric import Floats, Mask
from explorer.present.cutoff.notation import Dates, Numbers, notation_of
from explorer.results.boundaries import solve
from explorer.results.model import Model
from explorer.stats.likelihood import scores

# A value that this many rows share is no one row's own.
_SHARED = 5


@dataclass(frozen=True, eq=False)
class Crossings:
    """Arrays are (curves, 2, cutoffs), for the low and high end of Boundaries, in the notation's units.

    exact   the ends; NaN where a curve never meets the cutoff
    gaps    each end lies between `walls[gap]` and `walls[gap + 1]`
    walls   the cases' distinct values, ascending, between two infinities
    rows    how many rows have each of those values
    """

    notation: Numbers | Dates
    exact: Floats
    gaps: np.ndarray
    walls: Floats
    rows: np.ndarray
    outside: Mask

    @property
    def starts(self) -> Mask:
        """Whether the flagged values start at an end (≥), or else stop there (≤)."""
        return np.column_stack([~self.outside, self.outside])[..., None]

    def room(self, avoided: tuple[Mask | bool, Mask | bool] = (False, False)) -> tuple[Floats, Floats]:
        """The least and greatest value of each end that flags the same cases, less the `avoided` walls."""
        below, above = self.walls[self.gaps], self.walls[self.gaps + 1]
        return (
            np.where((self.starts | avoided[0]) & np.isfinite(below), np.nextafter(below, np.inf), below),
            np.where((~self.starts | avoided[1]) & np.isfinite(above), np.nextafter(above, -np.inf), above),
        )

    def could_be(self, value: Floats) -> Mask:
        """Whether an end is the nearer of its pair to `value`, and would flag the same cases there."""
        distance, (least, most) = np.abs(self.exact - value), self.room()
        return (distance <= distance[:, ::-1]) & (least <= value) & (value <= most)

    def rounded(self, binned: bool) -> Floats:
        """If `binned`, rounding never lands on a value that only a few rows have."""
        if self.notation.kind == "day":  # the curve alone says which day, and there is nothing between two
            return self.notation.rounded(*self.room(), self.exact, self.starts)
        private = np.pad(binned & (self.rows < _SHARED), 1)
        # Two ends in one gap get the same room, so that rounding cannot cross them.
        together = self.gaps[:, :1] == self.gaps[:, 1:]
        room = self.room((private[self.gaps] | together, private[self.gaps + 1] | together))
        return self.notation.rounded(*room, self.exact, self.starts)


def crossings(model: Model, predictor: Predictor, betas: Sequence[Floats], cutoffs: Floats) -> Crossings:
    """Under each of the working coefficients `betas`, for the model's sole number.

    The gaps go by the same probabilities as the counts do, so an inexact end cannot move a case.
    """
    values, rows = np.unique(model.sample.values[predictor.name], return_counts=True)
    x = model.matrix({predictor.name: values}, len(values))

    def cross(beta: Floats) -> tuple[Floats, np.ndarray, bool]:
        p = expit(scores(x, beta))
        # In floats a probability can reach 1, and then that cutoff has a place too.
        reached = cutoffs.clip(None, np.nextafter(1, 0)) if p.max() == 1 else cutoffs
        ends = solve(predictor, model.scaling.user(beta), reached)
        turn = int(np.searchsorted(values, ends.turn))
        before, after = p[:turn], p[turn:]
        if ends.outside:
            low, high = turn - np.searchsorted(before[::-1], cutoffs), turn + np.searchsorted(after, cutoffs)
        else:
            low, high = np.searchsorted(before, cutoffs), len(p) - np.searchsorted(after[::-1], cutoffs)
        met = (ends.low < ends.high) | (low < high)
        return np.where(met, [ends.low, ends.high], np.nan), np.array([low, high]), ends.outside

    exact, gaps, outside = (np.array(part) for part in zip(*map(cross, betas), strict=True))
    notation = notation_of(model, predictor)
    walls = np.concatenate([[-np.inf], notation.measure(values), [np.inf]])
    return Crossings(notation, notation.measure(exact), gaps, walls, rows, outside)
