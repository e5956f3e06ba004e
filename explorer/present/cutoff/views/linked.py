"""The views that follow the slider along a curve."""

from dataclasses import replace

import numpy as np

from explorer.cutoff.counts import ConfusionMatrices
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.metrics import METRICS, expected_cost, net_benefit
from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.cutoff.stops import drawing_cutoffs
from explorer.numeric import Floats
from explorer.present.charts import Json, axis, line, padded
from explorer.present.cutoff.classes import good_band
from explorer.present.cutoff.measures import auc_measure, costs_text
from explorer.present.cutoff.rules import where
from explorer.present.cutoff.scale import Scale
from explorer.present.cutoff.views.plotter import SHARE, UNIT, Plotter
from explorer.present.cutoff.views.rivals import no_benefit_note
from explorer.present.cutoff.views_schema import View
from explorer.present.phrases import sentences
from explorer.results.rivals import Contest
from explorer.text import percent

_LOOKS = {
    "sensitivity": ("@event", "solid"),
    "specificity": ("@other", "solid"),
    "precision": ("@ink", "dot"),
    "f1": ("@ink", "solid"),
}


def linked_views(roc: RocAnalysis, scale: Scale, stops: Floats, contest: Contest | None = None) -> list[View]:
    """The first two, and net benefit, show any rivals too, on the rows that all share."""
    drawn = np.union1d(stops if roc.binned else drawing_cutoffs(roc.cases.counts), scale.evenly(101))
    alone = Plotter(roc, scale, drawn, stops)
    shared = replace(alone, roc=_on_shared_rows(roc, contest), contest=contest) if contest else alone
    compared = [_roc, _precision_recall, _benefit] if roc.cases.certainty else [_roc, _precision_recall]
    return [*(view(shared) for view in compared), *(view(alone) for view in (_metrics, _cost, _gain))]


def _on_shared_rows(roc: RocAnalysis, contest: Contest) -> RocAnalysis:
    if not contest.left_out:
        return roc
    found = Cutoffs(contest.scored.counts)
    cases = replace(roc.cases, counts=found.counts)
    return replace(roc, cases=cases, auc=found.auc, auc_interval=found.auc_interval())


def _guess(first: float = 0, last: float = 1) -> Json:
    return line("guess", [0, 1], [first, last], "@muted", 1, "dot", showlegend=False)


def _roc(plotter: Plotter) -> View:
    def alarms(counted: ConfusionMatrices, _: Floats) -> Floats:
        return 1 - METRICS["specificity"].of(counted)

    auc, axes = auc_measure(plotter.roc), ("False alarm rate (1 − specificity)", "Sensitivity")
    chart = plotter.against("ROC curve", alarms, plotter.metric("sensitivity"), axes, _guess(), "linear")
    chart["figure"]["ratio"] = 1
    caption = f"AUC {auc['values'][0]} (95% DeLong interval: {auc['remarks'][0]})."
    guide = "" if plotter.rivals else "Nearer the top left is better; the dotted line is guessing."
    return plotter.described(chart, "ROC", sentences(caption, guide))


def _precision_recall(plotter: Plotter) -> View:
    x, y, share = plotter.metric("sensitivity"), plotter.metric("precision"), plotter.prevalence
    axes = ("Recall (sensitivity)", "Precision")
    chart = plotter.against("Precision-recall curve", x, y, axes, _guess(share, share), "hv")
    caption = f"Guessing, the dotted line, gives {percent(share)}."
    return plotter.described(chart, "Precision-recall", caption, "sensitivity", "precision")


def _gain(plotter: Plotter) -> View:
    x, y = plotter.metric("flagged"), plotter.metric("sensitivity")
    chart = plotter.against("Cumulative gain", x, y, ("Share flagged", "Share caught"), _guess(), "linear")
    caption = "The dotted line is flagging at random."
    return plotter.described(chart, "Gain", caption, "flagged", "sensitivity")


def _metrics(plotter: Plotter) -> View:
    curves = [
        (plotter.metric(key), {"color": color, "dash": dash, "width": 1.6, "name": METRICS[key].name})
        for key, (color, dash) in _LOOKS.items()
    ]
    band = good_band(plotter.roc, plotter.scale, UNIT)
    chart = plotter.by_cutoff("Metrics against the cutoff", curves, axis("", UNIT, **SHARE), *band)
    chart["figure"]["layout"]["legend"] = {"orientation": "h", "x": -0.15, "y": 1, "yanchor": "bottom"}
    caption = (
        f"A {'higher' if plotter.roc.cases.sign > 0 else 'lower'} cutoff trades sensitivity for specificity. "
        f"Precision and F1 are measured {where(plotter.roc.policy)}."
    )
    return plotter.described(chart, "Metrics", caption)


def _cost(plotter: Plotter) -> View:
    policy = plotter.roc.policy

    def cost(counted: ConfusionMatrices, _: Floats) -> Floats:
        return expected_cost(counted, policy)

    # Five times the cost of the better blind policy is as high as matters; beyond it the dip would flatten.
    blind = plotter.at(cost, np.array([-np.inf, np.inf])).min()
    up = axis(
        "Cost per case", padded(0, min(plotter.at(cost, plotter.drawn).max(), 5 * blind or np.inf)), nticks=6
    )
    chart = plotter.by_cutoff("Expected cost", [(cost, {"width": 2.2})], up)
    return plotter.described(chart, "Cost", costs_text(policy), "cost")


def _benefit(plotter: Plotter) -> View:
    counts, prevalence, drawn = plotter.roc.cases.counts, plotter.roc.policy.prevalence, plotter.drawn
    floor, cases = -plotter.prevalence, plotter.roc.cases

    def benefit(counted: ConfusionMatrices, cutoffs: Floats) -> Floats:
        return net_benefit(counted, cases.as_probabilities(cutoffs), prevalence).clip(floor, None)

    everyone = benefit(counts.matrices(np.zeros(len(drawn))), drawn)
    behind = [
        line("all", plotter.scale.place(drawn), everyone, "@muted", 1.3, "dash", name="Flag all"),
        line("none", plotter.scale.limits, [0, 0], "@muted", 1.3, "dot", name="Flag none"),
    ]
    for i, (theirs, look) in enumerate(plotter.rivals):
        if not theirs.raw:
            (low, high), own = plotter.scale.evenly(2), plotter.through(theirs) * (cases.certainty or 1)
            cutoffs = np.union1d(own.clip(low, high), plotter.scale.evenly(101))
            heights = benefit(theirs.matrices(cases.as_probabilities(cutoffs)), cutoffs)
            behind.append(line(f"rival{i}", plotter.scale.place(cutoffs), heights, **look))
    up = axis("Net benefit", [0.25 * floor, -1.05 * floor], nticks=6)
    chart = plotter.by_cutoff(
        "Decision curve", [(benefit, {"width": 2.2, "name": plotter.name, "legendrank": 1})], up, *behind
    )
    caption = "A score is worth using at the cutoffs where its line is the highest."
    return plotter.described(
        chart, "Net benefit", sentences(caption, no_benefit_note(plotter.contest)), "benefit"
    )
