"""Draws a view: curves through thinned cutoffs, and a marker's place at every stop of the slider."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.cutoff.counts import ConfusionMatrices, CountsTable
from explorer.cutoff.metrics import METRICS
from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.cutoff.stops import coarse_stops, drawing_cutoffs
from explorer.numeric import Floats
from explorer.present.captions import captioned
from explorer.present.charts import Json, axis, figure, line, listed, literal, padded
from explorer.present.cutoff.measures import scored_caption
from explorer.present.cutoff.scale import Scale
from explorer.present.cutoff.views.rivals import legend_name, rival_aucs, shared_note
from explorer.present.cutoff.views_schema import View, ViewChart
from explorer.present.phrases import sentences
from explorer.results.rivals import Contest

SHARE = {"tickformat": ".0%", "dtick": 0.25}
UNIT = [-0.03, 1.03]
# Apart from the colours of the classes, the cutoff and the green range, and legible in either theme.
_RIVAL_LOOKS = (("#d1609f", "solid"), ("#b38a00", "dash"), ("#1c9fb0", "dashdot"), ("#8a8f98", "solid"))
_NAME_LETTERS = 22
_COMPARED = ("ROC", "Precision-recall", "Net benefit")

# From the counts at some cutoffs, and those cutoffs, to a value for each.
Along = Callable[[ConfusionMatrices, Floats], Floats]


@dataclass(frozen=True, eq=False)
class Plotter:
    roc: RocAnalysis
    scale: Scale
    drawn: Floats
    stops: Floats
    contest: Contest | None = None

    @property
    def rivals(self) -> list[tuple[CountsTable, Json]]:
        """Each one's counts, and the options of its line."""
        rivals = self.contest.rivals if self.contest else ()
        return [
            (
                one.scored.counts,
                {
                    "color": color,
                    "dash": dash,
                    "width": 1.7,
                    "name": literal(legend_name(one.scorer, _NAME_LETTERS)),
                },
            )
            for one, (color, dash) in zip(rivals, _RIVAL_LOOKS, strict=False)
        ]

    @property
    def name(self) -> str:
        return literal(self.roc.cases.score_name or "Model", _NAME_LETTERS)

    def through(self, counts: CountsTable) -> Floats:
        """The cutoffs that a rival's curve is drawn through."""
        return coarse_stops(counts) if self.roc.binned else drawing_cutoffs(counts)

    def described(self, chart: ViewChart, label: str, caption: str, *reads: str) -> View:
        """The page's own figures are not quoted under a chart of fewer cases."""
        note = shared_note(self.contest)
        return {
            **chart,
            "figure": captioned(chart["figure"], scored_caption(self.roc), rival_aucs(self.contest)),
            "label": label,
            "caption": sentences(note, caption),
            "reads": [] if note else [*reads],
            "compares": label in _COMPARED,
        }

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

        def curve(uid: str, counts: CountsTable, drawn: Floats, look: Json) -> Json:
            cutoffs = np.append(drawn, np.inf)  # even 1 flags the cases whose probability has reached it
            points = np.array([along(counts.matrices(cutoffs), cutoffs) for along in (x, y)])
            points = points[:, np.concatenate([[True], np.diff(points).any(axis=0)])]
            trace = line(uid, points[0], points[1], **look)
            trace["line"]["shape"] = shape
            return trace

        curves = [
            curve(f"rival{i}", counts, self.through(counts), look)
            for i, (counts, look) in enumerate(self.rivals)
        ]
        named = {"name": self.name, "legendrank": 1} if curves else {}
        curves.append(curve("curve", self.roc.cases.counts, self.drawn, {"width": 2.2, **named}))
        across, up = (axis(name, UNIT, **SHARE) for name in axes)
        if (highest := max(height or 0 for one in curves for height in one["y"])) < 0.5:
            up = axis(axes[1], padded(0, highest), tickformat=".2~%", nticks=5)
        return self._view(title, [guess, *curves], across, up, x, [y], False)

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
