"""Performance at the cutoff as one table, with a column for each set of cases that it was measured on."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.cutoff.metrics import METRICS
from explorer.cutoff.roc_analysis import roc_analysis
from explorer.cutoff.scored_rows import ScoredRows
from explorer.export.study import Study
from explorer.present.cutoff.measures import measures
from explorer.present.cutoff.rules import where
from explorer.present.cutoff.schema import CutoffPayload, Measure, Validated
from explorer.present.cutoff.views.calibration import estimate_texts
from explorer.present.model.blocks import Table
from explorer.present.phrases import sentences
from explorer.results.calibration import Estimated, calibration_of
from explorer.results.cross_validation import Validation
from explorer.results.judged_cutoffs import scored_cases
from explorer.results.judging import Judged
from explorer.text import count_text, number

_CELLS = {"tp": "True positives", "fn": "False negatives", "fp": "False positives", "tn": "True negatives"}
_AT_THE_CUTOFF = ("sensitivity", "specificity", "precision", "npv", "accuracy", "lr_positive", "lr_negative")
_NAMES = {key: METRICS[key].name for key in _AT_THE_CUTOFF} | {
    "precision": "Positive predictive value",
    "auc": "AUC",
}
_WITH_LIMITS = "{} (95% interval)"

# By measure.
_Column = dict[str, str]


def stop_of(page: CutoffPayload) -> int:
    return page["stops"]["values"].index(page["cutoff"])


def rule_text(page: CutoffPayload) -> str:
    """Such as "probability ≥ 0.50"."""
    return f"{page['spelt']} {page['stops']['texts'][stop_of(page)]}{page['unit']}"


def performance_table(study: Study, page: CutoffPayload) -> Table:
    """`page` is the study's own. Its `numbers` hold each measured column's AUC in full."""
    judged, policy, validation = study.judged, study.threshold[1], study.validation
    sets = (
        {"Training": Judged(judged.scorer), page["judged"]: judged} if judged.new else {"All cases": judged}
    )
    columns, aucs = {}, {}
    for name, one in sets.items():
        roc = roc_analysis(scored_cases(one), replace(policy, typed=None))
        columns[_WITH_LIMITS.format(name)] = _measured(
            one, measures(roc, np.array([page["cutoff"]])), page["cutoff"]
        )
        aucs[f"{name.lower().replace(' ', '_')}_auc"] = roc.auc
    beside_it = page["validated"]
    if isinstance(validation, Validation) and beside_it:
        columns[beside_it["heading"]] = _validated(page, beside_it) | _calibration(
            validation.scored, limits=False
        )
        aucs["cross_validated_auc"] = validation.auc
    texts = pd.DataFrame(columns, list(next(iter(columns.values())))).fillna("")
    numbers = pd.DataFrame({name: {_NAMES["auc"]: auc} for name, auc in aucs.items()}, texts.index)
    note = sentences(
        f"A case is predicted to be the event at {rule_text(page)}.",
        beside_it["notes"][page["rule"] is not None] if beside_it else "",
        "Ideally the calibration slope is 1, and the intercept, which is found with the slope held at 1, is 0."
        * bool(judged.certainty),
    )
    shifted = [_NAMES[key] for key in _AT_THE_CUTOFF if METRICS[key].shifts and policy.prevalence is not None]
    cells = [
        {"Measure": f"{name} {where(policy)}" if name in shifted else str(name)} | row.to_dict()
        for name, row in texts.iterrows()
    ]
    return Table("Performance", numbers.reset_index(drop=True), lambda row: cells[row.Index], footnote=note)


def _measured(judged: Judged, found: dict[str, Measure], cutoff: float) -> _Column:
    counts, here = judged.rows.counts, judged.rows.counts.matrices(np.array([cutoff]))
    column = {
        "Cases": count_text(counts.positives + counts.negatives),
        "Events": count_text(counts.positives),
    }
    column |= {name: count_text(int(getattr(here, cell)[0])) for cell, name in _CELLS.items()}
    for key, name in _NAMES.items():
        (value,), (remark,) = found[key]["values"], found[key]["remarks"]
        column[name] = f"{value} ({remark})" if remark else value
    return column | _calibration(judged.as_probabilities, limits=True) if judged.certainty else column


def _validated(page: CutoffPayload, validated: Validated) -> _Column:
    """A rule's cutoff is chosen again in each fold, and has its values after those of the stops."""
    rule, values = page["rule"], validated["values"]
    at = len(page["stops"]["values"]) + list(page["rules"]).index(rule) if rule else stop_of(page)
    return {name: values[key][0 if key == "auc" else at] for key, name in _NAMES.items()}


def _calibration(rows: ScoredRows, limits: bool) -> _Column:
    def text(one: Estimated | None, ideal: int) -> str:
        if one is None:
            return "undefined"
        value, low, high = estimate_texts(one, ideal)
        return f"{value} ({low} to {high})" if limits else value

    found = calibration_of(rows)
    return {
        "Brier score": number(found.brier),
        "Calibration slope": text(found.slope, 1),
        "Calibration intercept": text(found.intercept, 0),
    }
