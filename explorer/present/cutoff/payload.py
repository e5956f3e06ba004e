"""What a model adds to the Cutoff page: its predictor's units, cross-validation, and the rows behind a cell."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.roc_analysis import RocAnalysis, roc_analysis
from explorer.data.columns import label, with_plain_dates
from explorer.numeric import Floats
from explorer.present.cutoff.flagged import flagged, flagged_texts
from explorer.present.cutoff.measures import measure_texts
from explorer.present.cutoff.page import credited_rule, scored_part
from explorer.present.cutoff.schema import Cell, CutoffPayload, PredictorPart, Rows, Validated
from explorer.present.phrases import too_few_text
from explorer.results.cross_validation import TooFewCases, Validation
from explorer.results.model import Model
from explorer.results.model_cutoffs import HeldOut, held_out, rows_in, scored_cases
from explorer.stats.folds import FOLDS
from explorer.text import count_text, counted, probability_beside, ratio_text

_MOST_ROWS = 500
_MOST_COLUMNS = 25


def report_payload(
    model: Model, cutoff: float, policy: CutoffPolicy, validation: Validation | TooFewCases, binned: bool
) -> CutoffPayload:
    """The whole payload at once. The app makes its parts as each is needed."""
    roc = roc_analysis(scored_cases(model), replace(policy, typed=None), binned)
    stops = np.union1d(roc.stops, [cutoff])
    return {
        **scored_part(roc, stops),
        **predictor_part(model, stops, policy.typed, binned),
        "cutoff": cutoff,
        "rule": credited_rule(roc, cutoff, policy.rule),
        "validated": validated_payload(held_out(model, validation, policy), roc, stops),
    }


def predictor_part(model: Model, stops: Floats, typed: float | None, binned: bool = False) -> PredictorPart:
    """With one predictor, who is flagged at each stop; with a sole number, also what its boxes hold."""
    betas = [model.estimate.beta]
    if found := flagged(model, betas, stops, typed, binned):
        return {
            "who": found.texts()[0],
            "units": {
                "name": found.predictor.heading,
                "kind": found.notation.kind,
                "places": found.entries(),
            },
        }
    levels = flagged_texts(model, betas, stops)
    return {"who": levels[0] if levels else None, "units": None}


def validated_payload(held: HeldOut | TooFewCases, roc: RocAnalysis, stops: Floats) -> Validated:
    if isinstance(held, TooFewCases):
        return {"notes": (too_few_text(held), too_few_text(held)), "values": {}}
    unseen = held.counts.matrices_of(np.hstack([held.counts.flagged(stops), held.by_rule]))
    # A rule's cutoff differs from fold to fold, and its false alarms are weighted by the one on show.
    values = measure_texts(roc, unseen, np.append(stops, list(roc.optima.values())))
    penalty = {"chosen": ", each choosing its penalty", "kept": ", all at your penalty", "none": ""}[
        held.penalty
    ]
    return {
        "notes": (
            f"Cross-validated ({FOLDS} folds{penalty}): cases that the model did not see, at this cutoff.",
            f"Cross-validated ({FOLDS} folds{penalty}): cases that neither the model nor the rule saw.",
        ),
        "values": values | {"auc": [ratio_text(held.auc)]},
    }


def rows_payload(model: Model, cutoff: float, cell: Cell, original: pd.DataFrame) -> Rows:
    """The rows behind a cell of the confusion matrix, with the model's columns first."""
    found, total = rows_in(model, cutoff, cell, _MOST_ROWS)
    names = list(dict.fromkeys([model.spec.outcome, *model.spec.predictors, *model.frame]))[:_MOST_COLUMNS]
    rows = with_plain_dates(original.iloc[found.index][names])
    columns: list[tuple[str, list[str | int]]] = [
        ("Row", rows.index.tolist()),
        ("Probability", [probability_beside(p, cutoff) for p in found["probability"]]),
    ]
    if model.cases.trials is not None:
        columns.append(("Cases here", found["cases"].tolist()))
    columns += [
        (model.spec.name_of(name), ["" if pd.isna(value) else label(value) for value in rows[name]])
        for name in names
    ]
    which = (
        f"The first {len(rows)} of {count_text(total)} rows" if total > len(rows) else counted(total, "row")
    )
    order = ", furthest from the cutoff first" if total > 1 else ""
    return {"cell": cell, "note": f"{which}{order}.", "columns": columns}
