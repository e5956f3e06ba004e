"""What the Cutoff page adds to scored cases: a predictor's units, figures for other cases, and a cell's rows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.roc_analysis import RocAnalysis, roc_analysis
from explorer.data.columns import label, with_plain_dates
from explorer.numeric import Floats
from explorer.present.cutoff.flagged import flagged, flagged_texts
from explorer.present.cutoff.measures import measure_texts
from explorer.present.cutoff.page import credited_rule, scored_part
from explorer.present.cutoff.schema import Cell, CutoffPayload, JudgedPart, PredictorPart, Rows, Validated
from explorer.present.cutoff.views import reported_views
from explorer.present.cutoff.wobble import reported_wobble
from explorer.present.new_cases import unjudged_text
from explorer.present.phrases import too_few_text
from explorer.results.cross_validation import TooFewCases, Validation
from explorer.results.judged_cutoffs import HeldOut, held_out, rows_in, scored_cases
from explorer.results.judging import Judged, NewCases
from explorer.results.model import Model
from explorer.stats.folds import FOLDS
from explorer.text import count_text, counted, probability_beside, ratio_text
from explorer.workspace.scene import Scene, threshold_of

_MOST_ROWS = 500
_MOST_COLUMNS = 25


_HEADINGS = {"training": "These rows", "test": "Test rows", "file": "Second file"}


def report_payload(
    judged: Judged, scene: Scene, validation: Validation | TooFewCases | None, binned: bool
) -> CutoffPayload:
    """The whole payload at once. The app makes its parts as each is needed. `validation` is the model's."""
    cutoff, policy = threshold_of(scene, judged.scorer)
    roc = roc_analysis(scored_cases(judged), replace(policy, typed=None), binned)
    stops, rule = np.union1d(roc.stops, [cutoff]), credited_rule(roc, cutoff, policy.rule)
    if validation and (model := validated_model(judged)):
        beside = validated_payload(held_out(model, validation, policy), roc, stops)
    else:
        beside = training_payload(roc, stops, judged)
    return {
        **scored_part(roc, stops),
        **judged_part(judged, stops, policy.typed, binned),
        **reported_views(judged, roc, stops, scene),
        **reported_wobble(roc, rule, scene.judging),
        "cutoff": cutoff,
        "rule": rule,
        "validated": beside,
    }


def validated_model(judged: Judged) -> Model | None:
    """The model, where it is judged on its own rows and so needs cross-validating."""
    return judged.scorer if isinstance(judged.scorer, Model) and not judged.new else None


def judged_part(judged: Judged, stops: Floats, typed: float | None, binned: bool = False) -> JudgedPart:
    scorer, part = judged.scorer, JudgedPart(judged=_HEADINGS[judged.which])
    return (
        {**part, **_predictor_part(scorer, stops, typed, binned, judged.new)}
        if isinstance(scorer, Model)
        else part
    )


def _predictor_part(
    model: Model, stops: Floats, typed: float | None, binned: bool, new: NewCases | None
) -> PredictorPart:
    """With one predictor, who is flagged at each stop; with a sole number, also what its boxes hold."""
    betas = [model.estimate.beta]
    if found := flagged(model, betas, stops, typed, binned, new):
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
        return {"heading": "", "notes": (too_few_text(held), too_few_text(held)), "values": {}}
    unseen = held.counts.matrices_of(np.hstack([held.counts.flagged(stops), held.by_rule]))
    # A rule's cutoff differs from fold to fold, and its false alarms are weighted by the one on show.
    values = measure_texts(roc, unseen, np.append(stops, list(roc.optima.values())))
    penalty = {"chosen": ", each choosing its penalty", "kept": ", all at your penalty", "none": ""}[
        held.penalty
    ]
    return {
        "heading": "Cross-validated",
        "notes": (
            f"Cross-validated ({FOLDS} folds{penalty}): cases that the model did not see, at this cutoff.",
            f"Cross-validated ({FOLDS} folds{penalty}): cases that neither the model nor the rule saw.",
        ),
        "values": values | {"auc": [ratio_text(held.auc)]},
    }


def training_payload(roc: RocAnalysis, stops: Floats, judged: Judged) -> Validated:
    """Beside new cases, the same figures in training. A marker's own cases have nothing beside them."""
    rows, training = judged.rows, roc.cases.training
    if not (training and judged.new):
        lacking = judged.scorer.sample.left_out_words()
        note = f"{counted(int(rows.sizes.sum()), 'case')}, with no fit.{f' Rows left out: {lacking}.' * bool(lacking)}"
        return {"heading": "", "notes": (note, note), "values": {}}
    cutoffs = np.append(stops, list(roc.optima.values()))
    values = measure_texts(roc, training.matrices(cutoffs), cutoffs)
    left_out = unjudged_text(judged.scorer, judged.new)
    whose = "the second file" if judged.which == "file" else "the test set"
    note = (
        f"{counted(int(rows.sizes.sum()), 'case')} of {whose}{f', leaving out {left_out}' * bool(left_out)}."
    )
    note += " They are the training cases again, so this is no test." * judged.repeats_training
    return {
        "heading": "Training",
        "notes": (note, note),
        "values": values | {"auc": [ratio_text(Cutoffs(training).auc)]},
    }


def rows_payload(judged: Judged, cutoff: float, cell: Cell, original: pd.DataFrame) -> Rows:
    """The rows behind a cell of the confusion matrix, with the scorer's columns first."""
    spec, (found, total) = judged.scorer.spec, rows_in(judged.rows, cutoff, cell, _MOST_ROWS)
    table = judged.frame if judged.which == "file" else original
    first = [name for name in (spec.outcome, *spec.predictors) if name in table]
    names = list(dict.fromkeys([*first, *table]))[:_MOST_COLUMNS]
    rows = with_plain_dates(table.iloc[found.index][names])
    columns: list[tuple[str, list[str | int]]] = [("Row", rows.index.tolist())]
    if isinstance(judged.scorer, Model):
        columns.append(("Probability", [probability_beside(p, cutoff) for p in found["score"]]))
    if judged.rows.trials is not None:
        columns.append(("Cases here", found["cases"].tolist()))
    columns += [
        (spec.name_of(name), ["" if pd.isna(value) else label(value) for value in rows[name]])
        for name in names
    ]
    which = (
        f"The first {len(rows)} of {count_text(total)} rows" if total > len(rows) else counted(total, "row")
    )
    order = ", furthest from the cutoff first" if total > 1 else ""
    return {"cell": cell, "note": f"{which}{order}.", "columns": columns}
