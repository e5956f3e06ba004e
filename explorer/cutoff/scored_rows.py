"""Rows that have a score and a known outcome, whatever gave the score and whichever rows they are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.cutoff.counts import CountsTable, count
from explorer.numeric import Floats, Ints, Mask


@dataclass(frozen=True, eq=False)
class ScoredRows:
    """A higher score means the event, so a marker whose low values do is held negated.

    positions  of each row in the table that it came from
    trials     None for one case a row
    raw        the scores are no probabilities
    """

    positions: Ints
    scores: Floats
    events: Floats
    trials: Floats | None
    raw: bool = False

    @cached_property
    def counts(self) -> CountsTable:
        return count(self.scores, self.events, self.trials, self.raw)

    @property
    def sizes(self) -> Floats:
        return np.ones(len(self.events)) if self.trials is None else self.trials

    @property
    def has_both_classes(self) -> bool:
        return bool(0 < self.events.sum() < self.sizes.sum())

    def take(self, rows: Mask | Ints) -> "ScoredRows":
        trials = None if self.trials is None else self.trials[rows]
        some = {name: getattr(self, name)[rows] for name in ("positions", "scores", "events")}
        return replace(self, **some, trials=trials)


def pooled(parts: Sequence[ScoredRows]) -> ScoredRows:
    """Parts of one table as one. A grouped row may be in several."""
    fields = zip(*((one.positions, one.scores, one.events) for one in parts), strict=True)
    positions, scores, events = map(np.concatenate, fields)
    trials = (
        None if all(one.trials is None for one in parts) else np.concatenate([one.sizes for one in parts])
    )
    return ScoredRows(positions, scores, events, trials, any(one.raw for one in parts))
