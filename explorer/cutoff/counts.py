"""The exact table of counts at every cutoff. A case is predicted to be the event when score >= cutoff."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from explorer.errors import InputError
from explorer.numeric import Floats, Ints


@dataclass(frozen=True)
class ConfusionMatrix:
    cutoff: float
    tp: int
    fp: int
    fn: int
    tn: int


@dataclass(frozen=True, eq=False)
class ConfusionMatrices:
    """One matrix per cutoff: true and false positives among `positives` events and `negatives` non-events."""

    tp: Floats
    fp: Floats
    positives: float
    negatives: float

    @property
    def fn(self) -> Floats:
        return self.positives - self.tp

    @property
    def tn(self) -> Floats:
        return self.negatives - self.fp

    @property
    def total(self) -> float:
        return self.positives + self.negatives

    def at_prevalence(self, prevalence: float | None) -> ConfusionMatrices:
        """The non-events reweighted to give this share of events. Sensitivity and specificity stay as they are."""
        if prevalence is None:
            return self
        weight = self.positives * (1 - prevalence) / (prevalence * self.negatives)
        return ConfusionMatrices(self.tp, self.fp * weight, self.positives, self.negatives * weight)


@dataclass(frozen=True, eq=False)
class CountsTable:
    """`tp[i]` and `fp[i]` count the cases with score >= `scores[i]`, which are distinct and ascending.

    Both end with one more entry, 0, for a cutoff above every score. `raw` scores are not probabilities.
    """

    scores: Floats
    tp: Ints
    fp: Ints
    raw: bool

    @property
    def positives(self) -> int:
        return int(self.tp[0])

    @property
    def negatives(self) -> int:
        return int(self.fp[0])

    @cached_property
    def whole(self) -> bool:
        """Whether raw scores are whole numbers, such as points on a scale. People then want whole cutoffs."""
        return self.raw and bool(((self.scores % 1 == 0) & (np.abs(self.scores) < 2.0**52)).all())

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and greatest cutoff on offer. Of raw scores, they flag every case and none."""
        if not self.raw:
            return 0.0, 1.0
        low, high = self.scores[[0, -1]].tolist()
        if self.whole:
            return low, high + 1
        return low, max(high + ((high - low) / 50 or 1), math.nextafter(high, math.inf))

    def flagged(self, cutoffs: ArrayLike) -> tuple[Ints, Ints]:
        """True and false positives at each cutoff."""
        position = np.searchsorted(self.scores, cutoffs)
        return self.tp[position], self.fp[position]

    def matrices(self, cutoffs: ArrayLike) -> ConfusionMatrices:
        return self.matrices_of(self.flagged(cutoffs))

    def matrices_of(self, flagged: Iterable[Ints]) -> ConfusionMatrices:
        """With these true and false positives among the same cases."""
        tp, fp = (one.astype(float) for one in flagged)
        return ConfusionMatrices(tp, fp, float(self.positives), float(self.negatives))

    def alike(self, cutoff: float) -> tuple[float, float]:
        """The least and greatest cutoff that flag the same cases as this one."""
        return self.giving(int(np.searchsorted(self.scores, cutoff)))

    def giving(self, line: int) -> tuple[float, float]:
        """The least and greatest cutoff that give this line of the table."""
        scores, (least, most) = self.scores, self.bounds
        low = math.nextafter(scores[line - 1], most) if line else least
        return low, float(scores[line]) if line < len(scores) else most

    def at(self, cutoff: float) -> ConfusionMatrix:
        if math.isnan(cutoff) or not (self.raw or 0 <= cutoff <= 1):
            kind = "a number" if self.raw else "a probability from 0 to 1"
            raise InputError(f"A cutoff is {kind}, not {cutoff}.")
        tp, fp = map(int, self.flagged(cutoff))
        return ConfusionMatrix(float(cutoff), tp, fp, self.positives - tp, self.negatives - fp)


def count(scores: Floats, events: Floats, trials: Floats | None = None, raw: bool = False) -> CountsTable:
    """The counts table of rows with `events` out of `trials` (one each if None).

    The scores are taken for probabilities, unless they are said to be `raw` or one is outside 0 to 1.
    """
    scores = np.asarray(scores, dtype=float)
    ordered: Floats
    if trials is None and scores.min() >= 0:
        # Such floats sort as their bits do and leave the sign bit spare, so the outcome can ride
        # along in one plain sort, several times quicker than sorting by index.
        packed = (scores.view(np.uint64) << np.uint64(1)) | (events > 0)
        packed.sort()
        ordered = (packed >> np.uint64(1)).view(np.float64)
        yes = (packed & np.uint64(1)).view(np.int64)
        no = 1 - yes
    else:
        order = np.argsort(scores)
        ordered, yes = scores[order], events[order].astype(np.int64)
        no = (1 if trials is None else trials[order].astype(np.int64)) - yes
    starts = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1], [True]]))
    raw = bool(raw or ordered[0] < 0 or ordered[-1] > 1)
    return CountsTable(ordered[starts[:-1]], _from_the_top(yes)[starts], _from_the_top(no)[starts], raw)


def _from_the_top(cases: Ints) -> Ints:
    totals = np.zeros(len(cases) + 1, dtype=np.int64)
    np.cumsum(cases[::-1], out=totals[-2::-1])
    return totals
