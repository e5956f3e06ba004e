"""The four outcomes at many cutoffs at once, and the same at another prevalence."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.cutoff.counts import CountsTable, Floats


@dataclass(frozen=True, eq=False)
class Confusions:
    """True and false positives per cutoff, among `positives` events and `negatives` non-events."""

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

    def at_prevalence(self, prevalence: float | None) -> Confusions:
        """The non-events reweighted to give this share of events. Sensitivity and specificity stay as they are."""
        if prevalence is None:
            return self
        weight = self.positives * (1 - prevalence) / (prevalence * self.negatives)
        return Confusions(self.tp, self.fp * weight, self.positives, self.negatives * weight)


def confusions(counts: CountsTable, flagged: tuple[ArrayLike, ArrayLike] | None = None) -> Confusions:
    """Every line of the counts table, or else these true and false positives among the same cases."""
    tp, fp = (np.asarray(one, dtype=float) for one in flagged or (counts.tp, counts.fp))
    return Confusions(tp, fp, float(counts.positives), float(counts.negatives))
