"""The Cutoff page from scored cases alone, with all that it needs to show any stop without asking again."""

from dataclasses import replace

import numpy as np

from explorer.cutoff.policy import Rule
from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.numeric import Floats
from explorer.present.captions import captioned
from explorer.present.charts import listed
from explorer.present.cutoff.classes import classes_figure
from explorer.present.cutoff.measures import (
    any_cutoff_helps,
    baseline,
    measures,
    scored_caption,
    sentences,
    verdict,
)
from explorer.present.cutoff.rules import chosen_to
from explorer.present.cutoff.scale import scale_for
from explorer.present.cutoff.schema import ScoredPart
from explorer.present.slider import cells
from explorer.text import percent, with_unit


def scored_part(roc: RocAnalysis, stops: Floats) -> ScoredPart:
    """The pictures, and every figure at each of `stops`, which must include `roc.stops`."""
    cases, policy, counts = roc.cases, roc.policy, roc.cases.counts
    here, scale, side = counts.matrices(stops), scale_for(cases), "≥" if cases.sign > 0 else "≤"
    return {
        "outcome": cases.outcome,
        "classes": (cases.event, cases.non_event),
        "event": cases.short_event_name,
        "symbol": f"{cases.score_name or 'p'} {side}",
        "spelt": f"{cases.score_name or 'probability'} {side}",
        "unit": with_unit("", cases.unit),
        "stops": {
            "values": stops.tolist(),
            "texts": list(map(cases.text, stops.tolist())),
            "places": listed(scale.place(cases.drawn_at(stops))),
            "sign": cases.sign,
            "raw": counts.raw,
        },
        "cells": cells(counts, *counts.flagged(stops)),
        "sentences": sentences(cases, policy, here),
        "measures": measures(roc, stops),
        "baseline": baseline(cases, policy),
        "verdict": verdict(roc),
        "helps": any_cutoff_helps(roc),
        "picture": captioned(classes_figure(roc, scale), scored_caption(roc)),
        "settings": vars(policy),
        "sampleShare": percent(here.positives / here.total)[:-1],
        "byHand": "A cutoff that you tune on these cases is no longer tested by them. A rule sees only training."
        if cases.training
        else "Drag the cutoff, or let a rule choose it.",
        "rules": {
            rule: {
                "stop": int(np.searchsorted(stops, cutoff)),
                "phrase": chosen_to(cases.choosing, replace(policy, rule=rule), cutoff, bool(cases.training)),
            }
            for rule, cutoff in roc.optima.items()
        },
    }


def credited_rule(roc: RocAnalysis, cutoff: float, rule: str | None) -> Rule | None:
    """A rule is credited only with a cutoff that flags the cases that it does."""
    low, high = roc.cases.choosing.alike(cutoff)
    return next((name for name, best in roc.optima.items() if name == rule and low <= best <= high), None)
