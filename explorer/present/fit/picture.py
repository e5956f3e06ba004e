"""The main picture as a Plotly figure, with empty traces for the browser to move."""

import math

import numpy as np
import pandas as pd
from scipy.special import expit

from explorer.data.columns import as_date, numbers
from explorer.numeric import Floats
from explorer.present.charts import (
    Json,
    axis,
    class_key,
    figure,
    key_marker,
    line,
    literal,
)
from explorer.present.fit.dots import SPREAD
from explorer.present.fit.schema import Kind
from explorer.present.fit.stage import Scale

_SHARE = {"symbol": "square", "color": "@good"}
_EDGE = SPREAD + 0.035
# Below the points, the upright axis goes on to hold what each one costs.
STRIP = (-0.52, -_EDGE)


def picture(
    kind: Kind,
    scales: list[Scale],
    outcome: str,
    classes: tuple[str, str],
    costs: bool = False,
    shares: bool = False,
) -> Json:
    field = kind == "field"
    ring = {"symbol": "circle-open", "color": "@ink", "line": {"width": 1.5}}
    moving = [
        line("band", color="@ink/0", fill="toself", fillcolor="@ink/0.055", showlegend=False),
        line("pins", color="@good", width=1.5, dash="dash", showlegend=False),
        line("rejected", color="@muted", width=1.4, dash="dot", showlegend=False),
        line("winner", color="@good", width=2.5, showlegend=False),
        line("curve", width=3, showlegend=False),
    ]
    if kind == "score":
        scores = np.linspace(scales[0].limits[0], scales[0].limits[1], 201)
        moving[-1] = line("sigmoid", scores, expit(scores), width=3, showlegend=False)
    dash, name = ("solid", "Boundary") if field else ("dash", "Cutoff")
    key = [
        *class_key(*classes, 24, (10, 9)),
        key_marker("wrong", "Misclassified", 13, ring),
        line("key-stem", [np.nan], [np.nan], "@event/0.6", 1.5, name="Stem: the gap"),
        line("key-cutoff", [np.nan], [np.nan], "@accent", 2, dash, name=name),
    ]
    if shares:
        key[3] = key_marker("share", "Share in a bin", 9, _SHARE)
    if field:
        up = scale_axis(scales[1])
        description = f"Probability of {classes[0]} by {scales[0].title} and {scales[1].title}"
    else:
        what = f"of {outcome}" if outcome == classes[0] else f"that {outcome} is {classes[0]}"
        limits = [STRIP[0] if costs else -_EDGE, 1 + _EDGE]
        up = axis(f"Probability {what}", limits, tickvals=[0, 0.25, 0.5, 0.75, 1])
        description = f"Probability of {classes[0]} by {scales[0].title}"
    margin = {"t": 30, "l": 96 if field and (scales[1].levels or scales[1].dated) else 62}
    return figure(description, moving + key, scale_axis(scales[0]), up, margin=margin, showlegend=True)


def outline(nodes: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """A band as one closed line."""
    return np.concatenate([nodes, nodes[::-1]]), np.concatenate([low, high[::-1]])


def scale_axis(scale: Scale) -> Json:
    if scale.dated:
        return axis(scale.title, scale.limits, **_date_ticks(*scale.limits))
    if not scale.levels:
        return axis(scale.title, scale.limits)
    return level_axis(scale.title, scale.levels, 10)


def level_axis(title: str, levels: tuple[str, ...], crowded: int) -> Json:
    """Levels at 0, 1, 2 and so on. Where there are many, their names are cut to `crowded` letters."""
    names = [literal(level, crowded if len(levels) > 4 else 16) for level in levels]
    ticks = {"tickvals": list(range(len(names))), "ticktext": names, "tickangle": 0}
    return axis(title, [-0.5, len(levels) - 0.5], showgrid=False, **ticks)


def _date_ticks(low: float, high: float) -> Json:
    """A few round years, months or days. The axis stays in years, which the canvas beneath it needs."""
    if high - low > 3:
        return {"tickformat": "d", "dtick": 1} if high - low < 8 else {"tickformat": "d"}
    every, form = ("MS", "%b %Y") if high - low > 0.25 else ("D", "%Y-%m-%d")
    days = pd.date_range(as_date(low), as_date(high), freq=every).to_series()
    days = days[:: math.ceil(len(days) / 6)]
    return {"tickvals": numbers(days).tolist(), "ticktext": days.dt.strftime(form).tolist(), "tickangle": 0}
