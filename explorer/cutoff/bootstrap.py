"""How far a rule's cutoff would move in another sample: it chooses again in resamples of the cases.

Each class is resampled on its own and keeps its size, as in pROC. The scores are held fixed.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.rules import best_lines, contenders, reachable
from explorer.numeric import Floats, Ints
from explorer.numeric.resampling import batch_sizes, draw_cases, draw_groups, generators

REPEATS = 1000
# A class is drawn a score at a time, not a case at a time, once it has this many cases, and this many a score.
_MANY_CASES, _MANY_TIES = 20_000, 5


@dataclass(frozen=True, eq=False, repr=False)
class CutoffBootstrap:
    """Per resample: the rule's cutoff, and how it did on the cases not drawn (NaN if a class had none left)."""

    cutoffs: Floats
    sensitivities: Floats
    specificities: Floats

    @property
    def repeats(self) -> int:
        return len(self.cutoffs)

    @property
    def low(self) -> float:
        """The cutoffs' 2.5th percentile."""
        return float(np.quantile(self.cutoffs, 0.025))

    @property
    def high(self) -> float:
        """Their 97.5th."""
        return float(np.quantile(self.cutoffs, 0.975))

    @property
    def sensitivity(self) -> float:
        """To expect in new cases: the mean among those not drawn. NaN for a single event, which is always drawn."""
        return _mean(self.sensitivities)

    @property
    def specificity(self) -> float:
        return _mean(self.specificities)

    def __repr__(self) -> str:
        figures = ("low", "high", "sensitivity", "specificity")
        return f"CutoffBootstrap({', '.join(f'{name}={getattr(self, name):.4g}' for name in figures)})"


def bootstrap(
    counts: CountsTable, policy: CutoffPolicy, repeats: int = REPEATS, seed: int = 0
) -> CutoffBootstrap:
    return joined(batches(counts, policy, repeats, seed))


def joined(parts: Iterable[CutoffBootstrap]) -> CutoffBootstrap:
    columns = zip(*((one.cutoffs, one.sensitivities, one.specificities) for one in parts), strict=True)
    return CutoffBootstrap(*map(np.concatenate, columns))


def batches(
    counts: CountsTable, policy: CutoffPolicy, repeats: int = REPEATS, seed: int = 0
) -> Iterator[CutoffBootstrap]:
    """The resamples, a few milliseconds' worth at a time. More `repeats` leave the earlier ones as they were."""
    lines = contenders(reachable(counts), policy)
    classes = [_class_of(counts.scores, above, lines) for above in (counts.tp, counts.fp)]
    streams = generators(seed, 2)
    for size in batch_sizes(repeats, sum(len(one.scores) for one in classes)):
        events, others = (one.draw(rng, size) for one, rng in zip(classes, streams, strict=True))
        yield _choose(counts, policy, events, others)


def _choose(counts: CountsTable, policy: CutoffPolicy, events: "_Drawn", others: "_Drawn") -> CutoffBootstrap:
    best = best_lines(counts.matrices_of((events.flagged(), others.flagged())), policy)
    below, above = zip(events.neighbours(best), others.neighbours(best), strict=True)
    low, high = np.maximum(*below), np.minimum(*above)
    # Where every drawn case is on one side, the end of the scale stands in for a neighbour.
    least, most = counts.bounds
    cutoffs = (np.maximum(np.nextafter(low, np.inf), least) + np.minimum(high, most)) / 2
    return CutoffBootstrap(cutoffs, events.undrawn_flagged(cutoffs), 1 - others.undrawn_flagged(cutoffs))


@dataclass(frozen=True, eq=False)
class _Class:
    """One class, in units by falling score. A unit is a case, or else all `sizes` cases at one score.

    `above` is the number of units that each contending line of the counts table flags.
    """

    scores: Floats
    sizes: Ints | None
    above: Ints

    @cached_property
    def rising(self) -> Floats:
        """The scores, between two infinities."""
        return np.concatenate([[-np.inf], self.scores[::-1], [np.inf]])

    def draw(self, rng: np.random.Generator, repeats: int) -> "_Drawn":
        if self.sizes is None:
            times = draw_cases(rng, len(self.scores), repeats)
            undrawn = times == 0
        else:
            times = draw_groups(rng, self.sizes, repeats)
            # Which of a score's many cases were drawn is not recorded, so this is how many to expect.
            undrawn = self.sizes * (1 - 1 / self.sizes) ** times
        totals = np.zeros((repeats, len(self.scores) + 1), dtype=np.int64)
        np.cumsum(times, axis=1, out=totals[:, 1:])
        return _Drawn(self, totals, undrawn)


def _class_of(scores: Floats, above: Ints, lines: Ints) -> _Class:
    sizes = (above[:-1] - above[1:])[::-1]
    present = sizes > 0
    if above[0] <= max(_MANY_CASES, _MANY_TIES * np.count_nonzero(present)):
        return _Class(np.repeat(scores[::-1], sizes), None, above[lines])
    units = np.append(np.cumsum(present)[::-1], 0)
    return _Class(scores[::-1][present], sizes[present], units[lines])


@dataclass(frozen=True, eq=False)
class _Drawn:
    """By resample: `totals` of the draws among the first 0, 1, 2... units, and each unit's `undrawn` cases."""

    of: _Class
    totals: Ints
    undrawn: np.ndarray

    def flagged(self) -> Ints:
        """(resamples, lines)"""
        return self.totals.take(self.of.above, axis=1)

    def neighbours(self, lines: Ints) -> tuple[Floats, Floats]:
        """The nearest drawn score below, and at or above, each resample's line. Infinite where there is none."""
        flagged = self.totals[np.arange(len(lines)), self.of.above[lines]][:, None]
        reached, passed = (self.totals >= flagged).argmax(axis=1), self.totals > flagged
        falling = self.of.rising[::-1]
        return falling[np.where(passed[:, -1], passed.argmax(axis=1), -1)], falling[reached]

    def undrawn_flagged(self, cutoffs: Floats) -> Floats:
        """The share of the undrawn cases that each resample's cutoff flags."""
        every = self.undrawn.sum(axis=1)
        flagged = (self.undrawn * (self.of.scores >= cutoffs[:, None])).sum(axis=1)
        return np.divide(flagged, every, out=np.full(len(every), np.nan), where=every > 0)


def _mean(shares: Floats) -> float:
    known = shares[~np.isnan(shares)]
    return float(known.mean()) if len(known) else np.nan
