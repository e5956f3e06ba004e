"""Everything that the Cutoff page needs to show any stop of its slider without asking again."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.cutoff.confusion import confusions
from explorer.cutoff.counts import Floats
from explorer.cutoff.metrics import METRICS, expected_cost, net_benefit
from explorer.cutoff.settings import Settings
from explorer.data.columns import label, with_plain_dates
from explorer.present.charts import Json, listed
from explorer.present.cutoff.classes import classes_figure
from explorer.present.cutoff.flagged import flagged, flagged_texts
from explorer.present.cutoff.measures import (
    any_cutoff_helps,
    auc_measure,
    baseline,
    measures,
    metric_texts,
    rule_phrase,
    sentences,
    verdict,
)
from explorer.present.cutoff.scale import scale_for
from explorer.present.cutoff.views import linked_views
from explorer.present.slider import slider_payload
from explorer.results.cross_validation import Validation
from explorer.results.cutoff_study import HeldOut, Study, held_out, rows_in, study_of
from explorer.results.model import Model
from explorer.stats.folds import FOLDS
from explorer.text import counted, number, percent, probability_beside, ratio_text

_MOST_ROWS = 500
_MOST_COLUMNS = 25


def report_payload(
    model: Model, cutoff: float, settings: Settings, validation: Validation | str, binned: bool
) -> Json:
    """The whole payload of `web/cutoff` at once. The app makes its three parts as each is needed."""
    study = study_of(model, replace(settings, typed=None), binned)
    stops = np.union1d(study.stops, [cutoff])
    validated = validated_payload(held_out(model, validation, settings), study, stops)
    return (
        stops_payload(study, stops, settings.typed)
        | choice_payload(study, cutoff, settings.rule)
        | {"validated": validated}
    )


def stops_payload(study: Study, stops: Floats, typed: float | None) -> Json:
    """The pictures, and every figure at each of `stops`, which must include the study's own."""
    model, settings, counts = study.model, study.settings, study.model.counts
    here, scale = confusions(counts, counts.flagged(stops)), scale_for(counts)
    table = measures(model, settings, here, stops) | {"auc": auc_measure(study)}
    return {
        "outcome": model.spec.outcome,
        "classes": [model.sample.event, model.sample.non_event],
        "stops": slider_payload(stops) | {"places": listed(scale.place(stops))},
        "cells": {cell: getattr(here, cell).astype(np.int64).tolist() for cell in ("tp", "fp", "fn", "tn")},
        "sentences": sentences(model, settings, here),
        "measures": {key: vars(measure) for key, measure in table.items()},
        "baseline": baseline(model, settings),
        "verdict": verdict(study),
        "helps": any_cutoff_helps(study),
        "picture": classes_figure(study, scale),
        "views": linked_views(study, scale, stops),
        "event": model.event_words,
        **_who(study, stops, typed),
        "settings": vars(settings),
        "sampleShare": percent(here.positives / here.total)[:-1],
        "rules": {
            rule: {
                "stop": int(np.searchsorted(stops, cutoff)),
                "phrase": rule_phrase(model, replace(settings, rule=rule), cutoff),
            }
            for rule, cutoff in study.optima.items()
        },
    }


def choice_payload(study: Study, cutoff: float, rule: str | None) -> Json:
    """A rule is credited only with a cutoff that flags the cases that it does."""
    low, high = study.model.counts.alike(cutoff)
    return {"cutoff": cutoff, "rule": rule if rule and low <= study.optima[rule] <= high else None}


def validated_payload(held: HeldOut | str, study: Study, stops: Floats) -> Json:
    """Cross-validated texts: per metric, one for each stop and then one for each rule."""
    if isinstance(held, str):
        return {"notes": [held, held], "values": {}}
    settings = study.settings
    unseen = confusions(held.counts, tuple(np.hstack([held.counts.flagged(stops), held.by_rule])))
    values = {
        key: metric_texts(metric, unseen, settings.prevalence, settings.targets.get(key))
        for key, metric in METRICS.items()
    }
    values["cost"] = [number(cost) for cost in expected_cost(unseen, settings).tolist()]
    # A rule's cutoff differs from fold to fold, and its false alarms are weighted by the one on show.
    benefits = net_benefit(unseen, np.append(stops, list(study.optima.values())), settings.prevalence)
    values["benefit"] = [number(benefit) for benefit in benefits.tolist()]
    return {
        "notes": [
            f"Cross-validated ({FOLDS} folds): cases that the model did not see, at this cutoff.",
            f"Cross-validated ({FOLDS} folds): cases that neither the model nor the rule saw.",
        ],
        "values": values | {"auc": [ratio_text(held.auc)]},
    }


def _who(study: Study, stops: Floats, typed: float | None) -> Json:
    """With one predictor, who is flagged at each stop; with a sole number, also what its boxes hold."""
    model, betas = study.model, [study.model.estimate.beta]
    if found := flagged(model, betas, stops, typed, study.binned):
        units = {"name": found.name, "kind": found.notation.kind, "places": found.entries()}
        return {"who": found.texts()[0], "units": units}
    levels = flagged_texts(model, betas, stops)
    return {"who": levels and levels[0], "units": None}


def rows_payload(model: Model, cutoff: float, cell: str, original: pd.DataFrame) -> Json:
    """The rows behind a cell of the confusion matrix, with the model's columns first."""
    found, total = rows_in(model, cutoff, cell, _MOST_ROWS)
    names = list(dict.fromkeys([model.spec.outcome, *model.spec.predictors, *model.frame]))[:_MOST_COLUMNS]
    rows = with_plain_dates(original.iloc[found.index][names])
    columns = [
        ("Row", rows.index.tolist()),
        ("Probability", [probability_beside(p, cutoff) for p in found["probability"]]),
    ]
    if model.cases.trials is not None:
        columns.append(("Cases here", found["cases"].tolist()))
    columns += [(name, ["" if pd.isna(value) else label(value) for value in rows[name]]) for name in names]
    which = f"The first {len(rows)} of {total:,} rows" if total > len(rows) else counted(total, "row")
    order = ", furthest from the cutoff first" if total > 1 else ""
    return {"cell": cell, "note": f"{which}{order}.", "columns": columns}
