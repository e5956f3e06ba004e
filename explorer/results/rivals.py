"""Other scores beside the one that is thresholded, all on the same rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from explorer.cutoff.delong import AucComparison, compare_aucs, in_common
from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.matching import headings_for
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.results.comparison import question_of
from explorer.results.fitting import fit_spec
from explorer.results.judging import Judged, NewCases, Scorer, scores_for
from explorer.results.markers import could_be_probabilities, marker_of
from explorer.results.model import Model
from explorer.text import listed

# DeLong's test takes both scores as given. On the rows that a model was fitted to they are not: two models that
# are "nested" or only "both fitted", or a model against its own "predictor" or against another "column".
Unsound = Literal["nested", "both fitted", "predictor", "column"]


@dataclass(frozen=True, eq=False)
class Rival:
    """A marker or the pinned model. `comparison` is the thresholded score's AUC less this one's."""

    scorer: Scorer
    scored: ScoredRows
    comparison: AucComparison
    unsound: Unsound | None


@dataclass(frozen=True)
class Absent:
    """A `column`, or the pinned model if None, that cannot take part."""

    column: str | None
    reason: str


@dataclass(frozen=True, eq=False)
class Contest:
    """`scored` is the thresholded score on the rows that all share. `left_out` counts its other cases."""

    scored: ScoredRows
    rivals: tuple[Rival, ...]
    absent: tuple[Absent, ...]
    left_out: int


def contest(judged: Judged, columns: Sequence[str], pinned: Spec | None) -> Contest:
    """Whichever cases are judged, directions and fits come from the training rows alone."""
    scorer, new, shared = judged.scorer, judged.new, judged.rows
    entered, absent = [], []
    entries: list[Spec | str] = [pinned, *columns] if pinned else [*columns]
    for entry in entries:
        try:
            rival = (
                _refitted(entry, scorer)
                if isinstance(entry, Spec)
                else marker_of(scorer.frame, scorer.spec, entry)
            )
            rows = _new_rows(rival, new) if new else _own_rows(rival, scorer)
            if not (narrowed := in_common([shared, rows])[0]).has_both_classes:
                raise InputError("The cases that it shares with the others do not hold both outcomes.")
        except InputError as error:
            absent.append(Absent(None if isinstance(entry, Spec) else entry, str(error)))
        else:
            shared = narrowed
            entered.append((rival, rows))
    rivals = []
    for rival, rows in entered:
        rows = in_common([shared, rows])[1]
        unsound = None if new else _unsound(scorer, rival)
        rivals.append(Rival(rival, rows, compare_aucs(shared, rows), unsound))
    return Contest(shared, tuple(rivals), tuple(absent), int(judged.rows.sizes.sum() - shared.sizes.sum()))


def _refitted(pinned: Spec, scorer: Scorer) -> Model:
    """To the scorer's training rows, so that it has seen no test row, whatever was held out when it was pinned."""
    if question_of(pinned) != question_of(scorer.spec):
        raise InputError("It has another outcome or event.")
    # No probability depends on a reference level, and these rows may lack it.
    spec = replace(pinned, holdout=None, reference=(), labels=scorer.spec.labels)
    return fit_spec(scorer.frame.iloc[scorer.sample.used], spec)


def _own_rows(rival: Scorer, scorer: Scorer) -> ScoredRows:
    """By position in the scorer's table, of which a refitted model holds only a part."""
    rows = rival.scored
    return (
        replace(rows, positions=scorer.sample.positions[rows.positions]) if isinstance(rival, Model) else rows
    )


def _new_rows(rival: Scorer, new: NewCases) -> ScoredRows:
    needed = (rival.design if isinstance(rival, Model) else rival.sample).predictors
    headings = headings_for(rival.frame.columns, new.frame.columns)
    if lacking := list(dict.fromkeys(one.column for one in needed if one.column not in headings)):
        raise InputError(f"The second file lacks {listed(lacking)}.")
    scores = scores_for(rival, new.frame.iloc[new.scored.positions])
    rows = replace(new.scored, scores=scores).take(~np.isnan(scores))
    return replace(rows, raw=rival.scored.raw or not could_be_probabilities(rows.scores))


def _unsound(scorer: Scorer, rival: Scorer) -> Unsound | None:
    if isinstance(scorer, Model) and isinstance(rival, Model):
        return "nested" if _nested(scorer, rival) else "both fitted"
    for model, marker in ((scorer, rival), (rival, scorer)):
        if isinstance(model, Model):
            return "predictor" if marker.spec.predictors[0] in model.spec.predictors else "column"
    return None


def _nested(model: Model, refitted: Model) -> bool:
    """Whether one's terms are mixes of the other's, in the rows that both were fitted to."""
    small, large = sorted((model.cases.x[:, refitted.sample.used], refitted.cases.x), key=len)
    mixes = np.linalg.lstsq(large.T, small.T)[0]
    return bool(np.abs(small - mixes.T @ large).max() < 1e-6)
