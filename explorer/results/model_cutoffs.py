"""A model's cases as scored cases, and what only a model adds to them: held-out counts, and their rows."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.policy import RULES, CutoffPolicy
from explorer.cutoff.scored_cases import ScoredCases
from explorer.results.cross_validation import TooFewCases, Validation, validate_rules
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


def scored_cases(model: Model) -> ScoredCases:
    spec, sample = model.spec, model.sample
    return ScoredCases(
        model.counts,
        model.outcome_name,
        sample.event,
        sample.non_event,
        model.short_event_name,
        spec.counts_events,
    )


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
        validation.counts,
        by_rule,
        "none" if not shrunk else "chosen" if shrunk.rule else "kept",
    )


def rows_in(model: Model, cutoff: float, cell: str, most: int) -> tuple[pd.DataFrame, int]:
    """Up to `most` rows of a cell ("tp", "fp", "fn" or "tn"), furthest from the cutoff first, and how many it has.

    By position in the model's frame: the row's `probability`, and how many of its `cases` are in the cell.
    """
    p, cases, flagged = model.probabilities, model.cases, cell in ("tp", "fp")
    members = cases.events if cell in ("tp", "fn") else cases.sizes - cases.events
    found = np.flatnonzero((members > 0) & ((p >= cutoff) == flagged))
    keys = -p[found] if flagged else p[found]
    near = np.flatnonzero(keys <= np.partition(keys, most)[most]) if len(found) > most else slice(None)
    shown = found[near][np.argsort(keys[near], kind="stable")[:most]]
    positions = np.arange(len(model.frame))[model.sample.used][shown]
    return pd.DataFrame({"probability": p[shown], "cases": members[shown].astype(int)}, positions), len(found)
