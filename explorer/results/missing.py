"""The rows that a model loses to missing predictors, and whether their outcomes are like those of the rest."""

from dataclasses import dataclass

import numpy as np

from explorer.data.outcome import read_outcome
from explorer.data.reasons import missing
from explorer.results.model import Model
from explorer.stats.association import shares_differ


@dataclass(frozen=True)
class Loss:
    """The `rows` that lack a predictor, and have no other reason to be left out. They hold `events` in `cases`.

    lacking    by predictor's column, how many of them lack it, the most first. A row may lack several
    one_sided  those columns whose blanks all have one outcome, and so would separate the classes if kept
    differs    their share of events is beyond chance from that of the rows in use
    """

    rows: int
    events: int
    cases: int
    lacking: dict[str, int]
    one_sided: frozenset[str]
    differs: bool

    @property
    def worth_keeping(self) -> list[str]:
        """A stray blank should not cost the whole model its best fit, unless such blanks are all that is left."""
        return [column for column in self.lacking if column not in self.one_sided] or list(self.lacking)


def loss_to_missing(model: Model) -> Loss | None:
    others, spec = dict(model.sample.unusable), model.spec
    reasons = {column: missing(spec.name_of(column)) for column in spec.predictors}
    blanks = {column: others.pop(reason) for column, reason in reasons.items() if reason in others}
    if not blanks:
        return None
    lost = np.any(list(blanks.values()), axis=0) & ~np.any(list(others.values()), axis=0)
    if not lost.any():
        return None
    outcome = read_outcome(model.frame, spec)
    sizes = np.ones(len(lost)) if outcome.trials is None else outcome.trials
    events, cases = int(outcome.events[lost].sum()), int(sizes[lost].sum())
    counts = {column: int((rows & lost).sum()) for column, rows in blanks.items()}
    lacking = {
        column: counts[column] for column in sorted(counts, key=lambda one: -counts[one]) if counts[column]
    }
    both = np.array([events, model.class_sizes[0]]), np.array([cases, model.observations])
    own = {column: blanks[column] & lost for column in lacking}
    one_sided = (
        column for column, rows in own.items() if outcome.events[rows].sum() in (0, sizes[rows].sum())
    )
    return Loss(int(lost.sum()), events, cases, lacking, frozenset(one_sided), shares_differ(*both))
