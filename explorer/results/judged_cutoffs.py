"""The judged rows as scored cases, a model's cross-validated counts, and the rows behind a count."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.policy import RULES, CutoffPolicy
from explorer.cutoff.scored_cases import ScoredCases
from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.sample import short_event_name
from explorer.results.cross_validation import TooFewCases, Validation, validate_rules
from explorer.results.judging import Judged
from explorer.results.model import Model


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Cross-validated results: `counts` for any fixed cutoff, and true and false positives (2, RULES).

    `penalty` says whether a lasso's or ridge's was chosen again in each fold, or kept.
    """

    auc: float
    counts: CountsTable
    by_rule: np.ndarray
    penalty: Literal["chosen", "kept", "none"]


def scored_cases(judged: Judged) -> ScoredCases:
    scorer = judged.scorer
    spec, sample = scorer.spec, scorer.sample
    cases = ScoredCases(
        judged.rows.counts,
        spec.name_of(spec.outcome),
        sample.event,
        sample.non_event,
        short_event_name(spec, sample),
        spec.counts_events,
        training=scorer.scored.counts if judged.new else None,
        certainty=judged.certainty,
    )
    if isinstance(scorer, Model):
        return cases
    return replace(cases, score_name=scorer.predictor.name, unit=scorer.predictor.unit, sign=scorer.sign)


def held_out(
    model: Model, validation: Validation | TooFewCases, policy: CutoffPolicy
) -> HeldOut | TooFewCases:
    """A reason for having no validation passes through."""
    if isinstance(validation, TooFewCases):
        return validation
    rules = [replace(policy, rule=rule) for rule in RULES]
    by_rule, shrunk = validate_rules(model, validation, rules), model.shrunk
    return HeldOut(
        validation.auc,
        validation.scored.counts,
        by_rule,
        "none" if not shrunk else "chosen" if shrunk.rule else "kept",
    )


def rows_in(rows: ScoredRows, cutoff: float, cell: str, most: int) -> tuple[pd.DataFrame, int]:
    """Up to `most` rows of a cell ("tp", "fp", "fn" or "tn"), furthest from the cutoff first, and how many it has.

    By position in their table: the row's `score`, and how many of its `cases` are in the cell.
    """
    scores, flagged = rows.scores, cell in ("tp", "fp")
    members = rows.events if cell in ("tp", "fn") else rows.sizes - rows.events
    found = np.flatnonzero((members > 0) & ((scores >= cutoff) == flagged))
    keys = -scores[found] if flagged else scores[found]
    near = np.flatnonzero(keys <= np.partition(keys, most)[most]) if len(found) > most else slice(None)
    shown = found[near][np.argsort(keys[near], kind="stable")[:most]]
    columns = {"score": scores[shown], "cases": members[shown].astype(int)}
    return pd.DataFrame(columns, rows.positions[shown]), len(found)
