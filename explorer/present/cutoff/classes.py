"""The main picture: the events' scores above the line, the others' mirrored below it."""

import numpy as np

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.numeric import Floats
from explorer.numeric.spacing import spacing_of
from explorer.present.charts import (
    EVENT_MARKER,
    OTHER_MARKER,
    Json,
    area,
    axis,
    class_key,
    figure,
    key_marker,
    line,
    markers,
)
from explorer.present.cutoff.measures import any_cutoff_helps
from explorer.present.cutoff.scale import Scale

_MOST_DOTS = 60
_TALLEST_STACK = 6
_MOST_SPIKES = 40
_FAINT = 0.45
_SIDES = (("event", 1, EVENT_MARKER), ("other", -1, OTHER_MARKER))
# The marks reach 1 at most, which leaves room for the four outcomes' names.
_REACH = 1.3


def classes_figure(roc: RocAnalysis, scale: Scale) -> Json:
    """The traces "event" and "other" are faint: the browser fills in those on the right side of the cutoff."""
    cases, counts = roc.cases, roc.cases.counts
    marks, up = (None if roc.binned else _dots(counts, scale)) or _bars(counts, scale, roc.binned)
    traces = [
        *good_band(roc, scale, [-_REACH, _REACH]),
        *marks,
        line("middle", scale.limits, [0, 0], "@muted", 1),
    ]
    key = class_key(cases.event, cases.non_event, 22, (10, 10))
    if any_cutoff_helps(roc):
        swatch = {"color": "@good", "symbol": "square"}
        key.append(key_marker("good", "Best balance", 12, swatch))
    shown, unit = cases.score_name or "Predicted probabilities", cases.unit and f" ({cases.unit})"
    return figure(
        f"{shown}, {cases.event} above and {cases.non_event} below",
        [trace | {"showlegend": False} for trace in traces] + key,
        scale.axis(cases.score_name + unit or f"Predicted probability of {cases.short_event_name}"),
        up,
        margin={"t": 28, "l": 54 if up["tickvals"] else 12, "r": 8, "b": 42},
        showlegend=True,
    )


def good_band(roc: RocAnalysis, scale: Scale, heights: list[float]) -> list[Json]:
    """The range around Youden's optimum, shaded and underlined, unless no cutoff helps."""
    if not any_cutoff_helps(roc):
        return []
    across = scale.place(np.array(roc.good_range))[[0, 0, 1, 1]]
    low, high = heights
    return [
        area(uid, color, across, [low, top, top, low]) | {"showlegend": False}
        for uid, color, top in (("good", "@good/0.09", high), ("good-foot", "@good", low + (high - low) / 60))
    ]


def _dots(counts: CountsTable, scale: Scale) -> tuple[list[Json], Json] | None:
    """A marker per case, stacked where they would touch. None when there are too many for that."""
    if counts.positives + counts.negatives > _MOST_DOTS:
        return None
    traces = []
    for (side, sign, marker), above in zip(_SIDES, (counts.tp, counts.fp), strict=True):
        places = np.repeat(scale.place(counts.scores), -np.diff(above))
        last, levels = np.full(_TALLEST_STACK, -np.inf), []
        for place in places:
            free = np.flatnonzero(np.abs(place - last) > (scale.high - scale.low) / 36)
            if not len(free):
                return None
            last[free[0]] = place
            levels.append(sign * (free[0] + 1.3) / (_TALLEST_STACK + 0.5))
        traces.append(markers(side, places, levels, 14, marker, opacity=_FAINT))
    return traces, axis("", [-_REACH, _REACH], tickvals=[])


def _bin_edges(counts: CountsTable, scale: Scale) -> Floats:
    """Ascending scores. Values on a grid, such as tenths, get as many of its places in each bin, or bars would jump."""
    edges = scale.evenly(26 if counts.positives + counts.negatives < 500 else 51)
    within = counts.scores[(counts.scores >= edges[0]) & (counts.scores <= edges[-1])]
    step = spacing_of(within, most=1000) if counts.raw and not scale.stretch and len(within) > 1 else 0
    if not step:
        return edges
    width = step * max(1, round((edges[1] - edges[0]) / step))
    first = within[0] - step * (0.5 + np.ceil((within[0] - edges[0]) / step))
    return np.arange(first, edges[-1] + width, width)


def _bars(counts: CountsTable, scale: Scale, binned: bool) -> tuple[list[Json], Json]:
    """Each class as shares of itself, so a rare one stays visible. A few distinct values stand where they are."""
    scores, span = counts.scores, scale.high - scale.low
    if len(scores) <= _MOST_SPIKES and not (binned or (counts.whole and not scale.stretch)):
        above, middles, half = (counts.tp, counts.fp), scale.place(scores), np.array(span / 160)
    else:
        edges = _bin_edges(counts, scale)
        above = counts.flagged(np.concatenate([[-np.inf], edges[1:-1], [np.inf]]))
        walls = scale.place(edges)
        middles, half = (walls[:-1] + walls[1:]) / 2, 0.45 * np.abs(np.diff(walls))[:, None]
    shares = [-np.diff(one) / one[0] for one in above]
    tallest = max(float(one.max()) for one in shares)
    across = (middles[:, None] + half * np.array([-1, -1, 1, 1])).ravel()
    traces = [
        area(side, f"@{side}/{_FAINT}", across, np.outer(sign * share / tallest, [0, 1, 1, 0]).ravel())
        for (side, sign, _), share in zip(_SIDES, shares, strict=True)
    ]
    step = next(one for one in (1, 2, 5, 10, 20, 50) if 100 * tallest / one < 3.5)
    ticks = [one * step for one in range(-3, 4) if abs(one) * step <= 100 * tallest]
    places, texts = [tick / 100 / tallest for tick in ticks], [f"{abs(tick)}%" for tick in ticks]
    return traces, axis("Share of its class", [-_REACH, _REACH], tickvals=places, ticktext=texts)
