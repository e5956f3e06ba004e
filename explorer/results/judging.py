"""A model or a marker on rows that it was not made from: a test set, or another table."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.columns import column, levels
from explorer.data.matching import read_as
from explorer.data.outcome import read_outcome
from explorer.errors import InputError
from explorer.numeric import Floats
from explorer.results.markers import Marker, could_be_probabilities
from explorer.results.model import Model
from explorer.results.prediction import encode, predict
from explorer.text import counted

Scorer = Model | Marker
# The rows that a scorer was made from, those of its table that were held out, or those of a second file.
CaseSet = Literal["training", "test", "file"]


@dataclass(frozen=True, eq=False)
class NewCases:
    """The rows of `frame` that have a score and an outcome, and how many others are `unscored` or `unknown`."""

    frame: pd.DataFrame
    scored: ScoredRows
    unscored: int
    unknown: int


@dataclass(frozen=True, eq=False)
class Judged:
    """A scorer, and the cases that it is judged on: the `new` ones, or else its own."""

    scorer: Scorer
    which: CaseSet = "training"
    new: NewCases | None = None

    def __post_init__(self) -> None:
        if self.new and not self.new.scored.has_both_classes:
            found = counted(len(self.new.scored.scores), "row")
            where = "test set" if self.which == "test" else "second file"
            raise InputError(
                f"The {where} cannot be judged: it needs both outcomes, and has {found} with a score and an outcome."
            )

    @property
    def rows(self) -> ScoredRows:
        return (self.new or self.scorer).scored

    @property
    def frame(self) -> pd.DataFrame:
        """The table that the rows' positions are in."""
        return (self.new or self.scorer).frame


def scores_for(scorer: Scorer, frame: pd.DataFrame) -> Floats:
    """By row; NaN where the scorer cannot speak for it."""
    if isinstance(scorer, Model):
        return predict(scorer, frame).probabilities
    values, withheld = encode(scorer, frame, [scorer.predictor])
    refused = np.any([np.zeros(len(frame), dtype=bool), *withheld.values()], axis=0)
    return np.where(refused, np.nan, scorer.sign * values[scorer.predictor.name] + 0.0)


def new_cases(scorer: Scorer, frame: pd.DataFrame, scores: Floats | None = None) -> NewCases:
    """Raises InputError where the frame lacks a column. `scores` only saves time."""
    scores = scores_for(scorer, frame) if scores is None else scores
    events, sizes = _outcomes(scorer, frame)
    scored = ~np.isnan(scores)
    rows = np.flatnonzero(scored & ~np.isnan(events) & (sizes > 0))
    raw = scorer.scored.raw or not could_be_probabilities(scores[rows])
    found = ScoredRows(
        rows, scores[rows], events[rows], None if (sizes[rows] == 1).all() else sizes[rows], raw
    )
    return NewCases(frame, found, int((~scored).sum()), int(scored.sum()) - len(rows))


def held_out_cases(scorer: Scorer) -> NewCases:
    """The test rows of the scorer's own table."""
    held = scorer.sample.held_out
    found = new_cases(scorer, scorer.frame.iloc[held])
    return replace(
        found, frame=scorer.frame, scored=replace(found.scored, positions=held[found.scored.positions])
    )


def _outcomes(scorer: Scorer, frame: pd.DataFrame) -> tuple[Floats, Floats]:
    """Events and cases per row. New rows may all be of one kind, so the scorer's own say what each value means."""
    spec = scorer.spec
    if spec.counts_events:
        outcome = read_outcome(frame, spec)
        return outcome.events, np.asarray(outcome.trials)
    own, is_event = levels(scorer.frame[spec.outcome]), scorer.sample.events > 0
    codes = own.codes[scorer.sample.used]
    found = levels(read_as(scorer.frame[spec.outcome], column(frame, spec.outcome)))
    yes, no = (
        found.among([*marked, *(own.labels[code] for code in np.unique(codes[side]))])
        for marked, side in ((spec.positive, is_event), (spec.negative, ~is_event))
    )
    sizes: Floats = np.ones(len(frame))
    if spec.counts is not None and spec.counts in frame:  # read as trials, for the same checks
        sizes = read_outcome(
            frame, replace(spec, outcome=spec.counts, trials=spec.counts, counts=None)
        ).events
    return sizes * yes, sizes * (yes | no)
