"""The linked views. Each is a curve through thinned cutoffs, and a marker's place at every stop of the slider."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.cutoff.counts import ConfusionMatrices
from explorer.cutoff.metrics import METRICS, expected_cost, net_benefit
from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.cutoff.stops import drawing_cutoffs
from explorer.numeric import Floats
from explorer.present.charts import Json, axis, figure, line, listed, padded
from explorer.present.cutoff.classes import good_band
from explorer.present.cutoff.measures import auc_measure, costs_text
from explorer.present.cutoff.rules import where
from explorer.present.cutoff.scale import Scale
from explorer.present.cutoff.views_schema import View, ViewChart
from explorer.text import percent

_SHARE = {"tickformat": ".0%", "dtick": 0.25}
_UNIT = [-0.03, 1.03]
_LOOKS = {
    "sensitivity": ("@event", "solid"),
    "specificity": ("@other", "solid"),
    "precision": ("@ink", "dot"),
    "f1": ("@ink", "solid"),
}

# From the counts at some cutoffs, and those cutoffs, to a value for each.
Along = Callable[[ConfusionMatrices, Floats], Floats]


@dataclass(frozen=True, eq=False)
class _Plotter:
    roc: RocAnalysis
    scale: Scale
    drawn: Floats
    stops: Floats

    def at(self, value: Along, cutoffs: Floats) -> Floats:
        return value(self.roc.cases.counts.matrices(cutoffs), cutoffs)

    def metric(self, key: str) -> Along:
        return lambda counted, _: METRICS[key].of(counted, self.roc.policy.prevalence)

    @property
    def prevalence(self) -> float:
        return float(self.at(self.metric("precision"), np.array([-np.inf]))[0])

    def against(
        self, title: str, x: Along, y: Along, axes: tuple[str, str], guess: Json, shape: str
    ) -> ViewChart:
        """One measure against another. `guess` is the line of a model that knows nothing."""
        cutoffs = np.append(self.drawn, np.inf)  # even 1 flags the cases whose probability has reached it
        points = np.array([self.at(x, cutoffs), self.at(y, cutoffs)])
        points = points[:, np.concatenate([[True], np.diff(points).any(axis=0)])]
        curve = line("curve", points[0], points[1], width=2.2)
        curve["line"]["shape"] = shape
        across, up = (axis(name, _UNIT, **_SHARE) for name in axes)
        if (highest := float(np.nanmax(points[1]))) < 0.5:
            up = axis(axes[1], padded(0, highest), tickformat=".2~%", nticks=5)
        return self._view(title, [guess, curve], across, up, x, [y], False)

    def by_cutoff(self, title: str, curves: list[tuple[Along, Json]], up: Json, *behind: Json) -> ViewChart:
        """Measures against the cutoff, each with the options of its line."""
        places = self.scale.place(self.drawn)
        lines = [
            line(f"curve{i}", places, self.at(y, self.drawn), **look) for i, (y, look) in enumerate(curves)
        ]
        across, followed = self.scale.axis("Cutoff", 5), [y for y, _ in curves]
        return self._view(
            title, [*behind, *lines], across, up, lambda _, c: self.scale.place(c), followed, True
        )

    def _view(
        self, title: str, traces: list[Json], across: Json, up: Json, x: Along, ys: list[Along], upright: bool
    ) -> ViewChart:
        keyed = any("name" in trace for trace in traces)
        margin = {"l": 56, "r": 14, "t": 26 if keyed else 8, "b": 38}
        layout = {"margin": margin, "font": {"size": 11.5}, "showlegend": keyed}
        return {
            "figure": figure(title, traces, across, up, **layout),
            "x": listed(self.at(x, self.stops)),
            "ys": [listed(self.at(y, self.stops).clip(*up["range"])) for y in ys],
            "upright": upright,
        }


def linked_views(roc: RocAnalysis, scale: Scale, stops: Floats) -> list[View]:
    drawn = np.union1d(stops if roc.binned else drawing_cutoffs(roc.cases.counts), scale.evenly(101))
    plotter = _Plotter(roc, scale, drawn, stops)
    views = [view(plotter) for view in (_roc, _precision_recall, _metrics, _cost, _gain)]
    return views if roc.cases.counts.raw else [*views, _benefit(plotter)]


def _guess(first: float = 0, last: float = 1) -> Json:
    return line("guess", [0, 1], [first, last], "@muted", 1, "dot")


def _roc(plotter: _Plotter) -> View:
    def alarms(counted: ConfusionMatrices, _: Floats) -> Floats:
        return 1 - METRICS["specificity"].of(counted)

    auc, axes = auc_measure(plotter.roc), ("False alarm rate (1 − specificity)", "Sensitivity")
    chart = plotter.against("ROC curve", alarms, plotter.metric("sensitivity"), axes, _guess(), "linear")
    caption = (
        f"AUC {auc['values'][0]} (95% DeLong interval: {auc['remarks'][0]}). "
        "Nearer the top left is better; the dotted line is guessing."
    )
    return {**chart, "label": "ROC", "caption": caption, "reads": []}


def _precision_recall(plotter: _Plotter) -> View:
    x, y, share = plotter.metric("sensitivity"), plotter.metric("precision"), plotter.prevalence
    axes = ("Recall (sensitivity)", "Precision")
    chart = plotter.against("Precision-recall curve", x, y, axes, _guess(share, share), "hv")
    caption = f"Guessing, the dotted line, gives {percent(share)}."
    return {**chart, "label": "Precision-recall", "caption": caption, "reads": ["sensitivity", "precision"]}


def _gain(plotter: _Plotter) -> View:
    x, y = plotter.metric("flagged"), plotter.metric("sensitivity")
    chart = plotter.against("Cumulative gain", x, y, ("Share flagged", "Share caught"), _guess(), "linear")
    caption = "The dotted line is flagging at random."
    return {**chart, "label": "Gain", "caption": caption, "reads": ["flagged", "sensitivity"]}


def _metrics(plotter: _Plotter) -> View:
    curves = [
        (plotter.metric(key), {"color": color, "dash": dash, "width": 1.6, "name": METRICS[key].name})
        for key, (color, dash) in _LOOKS.items()
    ]
    band = good_band(plotter.roc, plotter.scale, _UNIT)
    chart = plotter.by_cutoff("Metrics against the cutoff", curves, axis("", _UNIT, **_SHARE), *band)
    chart["figure"]["layout"]["legend"] = {"orientation": "h", "x": -0.15, "y": 1, "yanchor": "bottom"}
    caption = (
        "A higher cutoff trades sensitivity for specificity. "
        f"Precision and F1 are measured {where(plotter.roc.policy)}."
    )
    return {**chart, "label": "Metrics", "caption": caption, "reads": []}


def _cost(plotter: _Plotter) -> View:
    policy = plotter.roc.policy

    def cost(counted: ConfusionMatrices, _: Floats) -> Floats:
        return expected_cost(counted, policy)

    # Five times the cost of the better blind policy is as high as matters; beyond it the dip would flatten.
    blind = plotter.at(cost, np.array([-np.inf, np.inf])).min()
    up = axis(
        "Cost per case", padded(0, min(plotter.at(cost, plotter.drawn).max(), 5 * blind or np.inf)), nticks=6
    )
    chart = plotter.by_cutoff("Expected cost", [(cost, {"width": 2.2})], up)
    return {**chart, "label": "Cost", "caption": costs_text(policy), "reads": ["cost"]}


def _benefit(plotter: _Plotter) -> View:
    counts, prevalence, drawn = plotter.roc.cases.counts, plotter.roc.policy.prevalence, plotter.drawn
    floor = -plotter.prevalence

    def benefit(counted: ConfusionMatrices, cutoffs: Floats) -> Floats:
        return net_benefit(counted, cutoffs, prevalence).clip(floor, None)

    everyone = benefit(counts.matrices(np.zeros(len(drawn))), drawn)
    behind = [
        line("all", plotter.scale.place(drawn), everyone, "@muted", 1.3, "dash", name="Flag all"),
        line("none", plotter.scale.limits, [0, 0], "@muted", 1.3, "dot", name="Flag none"),
    ]
    up = axis("Net benefit", [0.25 * floor, -1.05 * floor], nticks=6)
    chart = plotter.by_cutoff("Decision curve", [(benefit, {"width": 2.2, "name": "Model"})], up, *behind)
    caption = "The model is worth using where it is above both other lines."
    return {**chart, "label": "Net benefit", "caption": caption, "reads": ["benefit"]}
