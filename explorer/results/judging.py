"""A model or a marker on rows that it was not made from: a test set, or another table."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.columns import column, levels
from explorer.data.matching import read_as
from explorer.data.outcome import read_outcome
from explorer.data.sample import Sampled
from explorer.errors import InputError
from explorer.numeric import Floats, Ints, Mask
from explorer.results.markers import Marker, could_be_probabilities
from explorer.results.model import Model
from explorer.results.prediction import Reason, any_reason, encode, predict
from explorer.text import listed, quoted

Scorer = Model | Marker
# The rows that a scorer was made from, those of its table that were held out, or those of a second file.
CaseSet = Literal["training", "test", "file"]


@dataclass(frozen=True, eq=False)
class NewCases:
    """Of the `rows` at these positions in `frame`, those that have a score and an outcome are `scored`.

    scores    for each of the `rows`; NaN where it has none
    withheld  each reason for no score, and which of the `rows` have it
    """

    frame: pd.DataFrame
    scored: ScoredRows
    rows: Ints
    scores: Floats
    withheld: dict[Reason, Mask]

    @property
    def unscored(self) -> int:
        return int(np.isnan(self.scores).sum())

    @property
    def unknown(self) -> int:
        """How many rows have a score and no outcome."""
        return len(self.rows) - self.unscored - len(self.scored.scores)


@dataclass(frozen=True, eq=False)
class Judged:
    """A scorer, and the cases that it is judged on: the `new` ones, or else its own."""

    scorer: Scorer
    which: CaseSet = "training"
    new: NewCases | None = None

    def __post_init__(self) -> None:
        if self.new and not self.new.scored.has_both_classes:
            raise InputError(why_unfit(self.scorer, self.which, self.new))

    @property
    def rows(self) -> ScoredRows:
        return (self.new or self.scorer).scored

    @property
    def certainty(self) -> float | None:
        """The score of a case that is sure to be the event: 1 or 100. None if the scores are no probabilities."""
        if isinstance(self.scorer, Marker) and self.scorer.in_percent:
            return 100 if could_be_probabilities(self.rows.scores / 100) else None
        return None if self.rows.raw else 1

    @property
    def as_probabilities(self) -> ScoredRows:
        """For scores that have a `certainty`."""
        return replace(self.rows, scores=self.rows.scores / (self.certainty or 1), raw=False)

    @property
    def repeats_training(self) -> bool:
        """Whether new cases hold just the scores and outcomes of the scorer's own, in any order."""
        new, own = self.rows.counts, self.scorer.scored.counts
        alike = np.array_equal(new.tp, own.tp) and np.array_equal(new.fp, own.fp)
        return self.which == "file" and alike and np.allclose(new.scores, own.scores)

    @property
    def frame(self) -> pd.DataFrame:
        """The table that the rows' positions are in."""
        return (self.new or self.scorer).frame


def why_unfit(own: Sampled, which: CaseSet, new: NewCases) -> str:
    """Of new cases that lack an outcome."""
    rows, told = new.scored, f"The {'test set' if which == 'test' else 'second file'} cannot be judged"
    if not len(new.rows):
        return f"{told}: it has no rows."
    if not len(rows.scores) and new.unknown and not own.spec.counts_events:
        found = list(levels(new.frame[own.spec.outcome].iloc[new.rows]).counts())
        held, wanted = listed(found) if found else "only blanks", own.sample.event
        return f"{told}: {quoted(own.spec.outcome)} holds {held}, not “{wanted}” or “{own.sample.non_event}”."
    if not len(rows.scores):
        return f"{told}: none of its rows has {'an outcome' if new.unknown else 'a score'}."
    only = own.sample.event if rows.events.any() else own.sample.non_event
    return f"{told}: it needs both outcomes, and every case that has a score is {quoted(only)}."


def scores_for(scorer: Scorer, frame: pd.DataFrame) -> Floats:
    """By row; NaN where the scorer cannot speak for it."""
    return _scores(scorer, frame)[0]


def new_cases(scorer: Scorer, frame: pd.DataFrame) -> NewCases:
    """Raises InputError where the frame lacks a column."""
    return cases_of(scorer, frame, *_scores(scorer, frame), scorer.scored.raw)


def held_out_cases(scorer: Scorer) -> NewCases:
    """The test rows of the scorer's own table."""
    held = scorer.sample.held_out
    found = new_cases(scorer, scorer.frame.iloc[held])
    scored = replace(found.scored, positions=held[found.scored.positions])
    return replace(found, frame=scorer.frame, scored=scored, rows=held)


def tested(judged: Judged) -> Judged | None:
    """On new cases: those on show, or else the held-out rows, if there are any that can be judged."""
    if judged.new:
        return judged
    found = held_out_cases(judged.scorer) if len(judged.scorer.sample.held_out) else None
    return Judged(judged.scorer, "test", found) if found and found.scored.has_both_classes else None


def cases_of(
    own: Sampled, frame: pd.DataFrame, scores: Floats, withheld: dict[Reason, Mask], raw: bool
) -> NewCases:
    """The frame's rows with these scores, and their outcomes as `own` reads them."""
    events, sizes = _outcomes(own, frame)
    rows = np.flatnonzero(~np.isnan(scores) & ~np.isnan(events) & (sizes > 0))
    raw = raw or not could_be_probabilities(scores[rows])
    found = ScoredRows(
        rows, scores[rows], events[rows], None if (sizes[rows] == 1).all() else sizes[rows], raw
    )
    reasons = {reason: flags for reason, flags in withheld.items() if flags.any()}
    return NewCases(frame, found, np.arange(len(frame)), scores, reasons)


def _scores(scorer: Scorer, frame: pd.DataFrame) -> tuple[Floats, dict[Reason, Mask]]:
    if isinstance(scorer, Model):
        found = predict(scorer, frame)
        return found.probabilities, found.withheld
    values, withheld = encode(scorer, frame, [scorer.predictor])
    scores = scorer.sign * values[scorer.predictor.name] + 0.0
    return np.where(any_reason(withheld, len(frame)), np.nan, scores), withheld


def _outcomes(scorer: Sampled, frame: pd.DataFrame) -> tuple[Floats, Floats]:
    """Events and cases per row. New rows may all be of one kind, so the scorer's own say what each value means."""
    spec = scorer.spec
    needed = [spec.outcome, spec.size_column] if spec.counts_events else [spec.outcome]
    if absent := [name for name in needed if name not in frame]:
        raise InputError(f"To be judged, the new rows need their outcomes, and they lack {listed(absent)}.")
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
