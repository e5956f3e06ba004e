"""What `model.cutoffs()` returns."""

from dataclasses import dataclass

from explorer.cutoff.counts import Confusion, Counts


@dataclass(frozen=True, eq=False)
class Cutoffs:
    counts: Counts

    def at(self, cutoff: float) -> Confusion:
        return self.counts.at(cutoff)
