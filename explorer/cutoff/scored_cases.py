"""Cases with a score and a known outcome: all that choosing a cutoff needs."""

from dataclasses import dataclass

import numpy as np

from explorer.cutoff.counts import CountsTable
from explorer.numeric import Floats
from explorer.text import cutoff_text


@dataclass(frozen=True, eq=False)
class ScoredCases:
    """`counts` is `count(scores, events, trials)`, which keeps all that matters. Higher means the event.

    outcome           the column that holds the classes `event` and `non_event`, or else `counts_events`
    short_event_name  the event's name where it must stand alone: "fraud = 1"
    score_name        the column that the scores are, in its `unit`; empty for a model's probabilities
    sign              a score times this is that column's value: −1 where its low values mean the event
    training          the cases that rules choose on, if not these
    certainty         a score over this is a probability: 1 or 100. None where there is no such thing
    """

    counts: CountsTable
    outcome: str
    event: str
    non_event: str
    short_event_name: str
    counts_events: bool = False
    score_name: str = ""
    unit: str = ""
    sign: int = 1
    training: CountsTable | None = None
    certainty: float | None = None

    @property
    def choosing(self) -> CountsTable:
        return self.training or self.counts

    def drawn_at(self, cutoffs: Floats) -> Floats:
        """A whole cutoff is drawn before the bar that it flags, and not through it."""
        return np.ceil(cutoffs) - 0.5 if self.counts.whole else cutoffs

    def as_probabilities(self, cutoffs: Floats) -> Floats:
        """For scores that have a `certainty`."""
        return (cutoffs / (self.certainty or 1)).clip(0, 1)

    def text(self, cutoff: float) -> str:
        """In full, and in the column's own terms."""
        return cutoff_text(self.sign * cutoff, 0) if self.counts.raw else cutoff_text(cutoff)

    def range_text(self, *cutoffs: float) -> str:
        """ "1.6 to 2.1", from the lower value; one value if they are equal."""
        return " to ".join(map(self.text, sorted(set(cutoffs), reverse=self.sign < 0)))
