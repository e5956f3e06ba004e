"""The exact table of counts at every cutoff. A case is predicted to be the event when p >= cutoff."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.errors import InputError

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Confusion:
    cutoff: float
    tp: int
    fp: int
    fn: int
    tn: int


@dataclass(frozen=True, eq=False)
class CountsTable:
    """`tp[i]` and `fp[i]` count the cases with p >= `probabilities[i]`, which are distinct and ascending.

    Both end with one more entry, 0, for a cutoff above every probability.
    """

    probabilities: Floats
    tp: Ints
    fp: Ints

    @property
    def positives(self) -> int:
        return int(self.tp[0])

    @property
    def negatives(self) -> int:
        return int(self.fp[0])

    def flagged(self, cutoffs: Floats) -> tuple[Ints, Ints]:
        """True and false positives at each cutoff."""
        position = np.searchsorted(self.probabilities, cutoffs)
        return self.tp[position], self.fp[position]

    def alike(self, cutoff: float) -> tuple[float, float]:
        """The least and greatest cutoff that flag the same cases as this one."""
        return self.giving(int(np.searchsorted(self.probabilities, cutoff)))

    def giving(self, line: int) -> tuple[float, float]:
        """The least and greatest cutoff that give this line of the table."""
        p = self.probabilities
        return float(np.nextafter(p[line - 1], 1)) if line else 0.0, float(p[line]) if line < len(p) else 1.0

    def at(self, cutoff: float) -> Confusion:
        if not 0 <= cutoff <= 1:
            raise InputError(f"A cutoff is a probability from 0 to 1, not {cutoff}.")
        tp, fp = (int(count[0]) for count in self.flagged(np.array([cutoff])))
        return Confusion(float(cutoff), tp, fp, self.positives - tp, self.negatives - fp)


def count(p: Floats, events: Floats, trials: Floats | None = None) -> CountsTable:
    """The counts table for probabilities `p` of rows with `events` out of `trials` (one each if None)."""
    ordered: Floats
    if trials is None:
        # Probabilities sort as their bits do and leave the sign bit spare, so the outcome can ride
        # along in one plain sort, several times quicker than sorting by index.
        packed = (p.view(np.uint64) << np.uint64(1)) | (events > 0)
        packed.sort()
        ordered = (packed >> np.uint64(1)).view(np.float64)
        yes = (packed & np.uint64(1)).view(np.int64)
        no = 1 - yes
    else:
        order = np.argsort(p)
        ordered, yes, no = p[order], events[order].astype(np.int64), (trials - events)[order].astype(np.int64)
    starts = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1], [True]]))
    return CountsTable(ordered[starts[:-1]], _from_the_top(yes)[starts], _from_the_top(no)[starts])


def _from_the_top(cases: Ints) -> Ints:
    totals = np.zeros(len(cases) + 1, dtype=np.int64)
    np.cumsum(cases[::-1], out=totals[-2::-1])
    return totals
