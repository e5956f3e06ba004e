"""Pictures of effects: the forest of odds ratios, and a predictor's probability curve."""

import math
import textwrap
from collections.abc import Sequence

import numpy as np

from explorer.analysis.results.effects import Effect, Limits, doubt
from explorer.analysis.results.phrases import amount, ratio_text
from explorer.analysis.results.probabilities import Curve, Line
from explorer.data.columns import DAYS_A_YEAR
from explorer.figures.base import Json, axis, figure, line, listed, literal, markers, padded
from explorer.figures.fit.picture import outline

_LOOKS = (("@event", "solid", "circle"), ("@ink", "dash", "square"), ("@good", "dot", "triangle-up"))
# Odds ratios past a million to one run off the chart, so that the others stay readable.
_FURTHEST = math.log(1e6)


def wrapped(text: str, width: int, lines: int = 2) -> str:
    parts = textwrap.wrap(text, width)
    return "<br>".join(
        literal(part, width) for part in [*parts[: lines - 1], " ".join(parts[lines - 1 :])] if part
    )


def upright(x: float, dash: str = "dash") -> Json:
    """A guide across the whole height of a chart."""
    style = {"color": "@muted", "width": 1.5, "dash": dash}
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": style,
    }


def named_rows(names: Sequence[str], **more: object) -> Json:
    """An axis with a row per name, from the top down, and room for the names."""
    rows = {"range": [len(names) - 0.5, -0.5], "tickvals": list(range(len(names))), "ticktext": list(names)}
    return axis("", showgrid=False, tickfont={"color": "@ink"}, ticklabelstandoff=8) | rows | more


def whiskers(middle: np.ndarray, low: np.ndarray, high: np.ndarray, color: str) -> Json:
    return {"array": listed(high - middle), "arrayminus": listed(middle - low), "color": color, "width": 0}


def forest_height(effects: Sequence[Effect]) -> int:
    return 56 + 50 * max(2, len(effects))


def forest(effects: Sequence[Effect], limits: Sequence[Limits], event: str) -> Json:
    """Drawn in log odds ratios, and labelled in odds ratios. A hollow marker could be chance."""
    exact = np.array([[one.log_ratio, *ends] for one, ends in zip(effects, limits, strict=True)])
    middle, low, high = exact.clip(-_FURTHEST, _FURTHEST).T
    colors = ["@event" if one > 0 else "@other" for one in middle]
    texts = [f"<b>{ratio_text(one)}</b><br>{ratio_text(a)} to {ratio_text(b)}" for one, a, b in exact]
    bars = [
        line(f"interval-{row}", [low[row], high[row]], [row, row], color, 2.5, hoverinfo="skip")
        for row, color in enumerate(colors)
    ]
    look = {
        "color": ["@paper" if doubt(ends) else color for ends, color in zip(limits, colors, strict=True)],
        "line": {"color": colors, "width": 2},
        "symbol": "square",
    }
    dots = markers("ratios", middle, np.arange(len(effects)), 10, look, text=texts, hoverinfo="text")
    ends = padded(min(low.min(), 0), max(high.max(), 0), 0.08)
    ticks = _ratio_ticks(*ends)
    across = axis(
        "Odds ratio, 95% interval (1 is no difference)", ends, tickvals=np.log(ticks).tolist(), tickangle=0
    )
    across["ticktext"] = [amount(tick) for tick in ticks]
    return figure(
        f"Odds ratios for {event}",
        [*bars, dots | {"yaxis": "y2"}],
        across,
        named_rows([_row_name(one) for one in effects]),
        yaxis2=named_rows(texts, overlaying="y", side="right"),
        shapes=[upright(0)],
    )


def _row_name(effect: Effect) -> str:
    """Three lines at most. A long label breaks after the predictor's name."""
    change, where = effect.change, [f"<i>{literal(effect.where, 34)}</i>"] if effect.where else []
    if len(change.label) <= 28:
        return "<br>".join([literal(change.label), *where])
    detail = change.label.removeprefix(f"{change.predictor}: ")
    return "<br>".join([literal(change.predictor, 34), wrapped(detail, 34, 2 - len(where)), *where])


def _ratio_ticks(low: float, high: float) -> list[float]:
    """At most five round odds ratios, with 1 among them."""
    if high - low < 1.4:
        width = math.exp(high) - math.exp(low)
        power = 10.0 ** math.floor(math.log10(width / 4))
        step = next(power * times for times in (1, 2, 5, 10) if width / (power * times) <= 4)
        ticks = [1 + step * place for place in range(-5, 6)]
    else:
        leads = (1, 2, 5) if high - low < 3.6 else (1, 3) if high - low < 5.5 else (1,)
        stride = math.ceil((high - low) / math.log(10) / 4)
        ticks = [lead * 10.0 ** (stride * place) for place in range(-5, 6) for lead in leads]
    return [tick for tick in ticks if tick > 0 and low <= math.log(tick) <= high]


def by_date(drawn: Json) -> Json:
    """A figure whose x is in years, with days on its axis instead."""
    for trace in drawn["data"]:
        trace["x"] = [round((years - 1970) * DAYS_A_YEAR * 86_400_000) for years in trace["x"]]
        if "hovertemplate" in trace:
            trace["hovertemplate"] = trace["hovertemplate"].replace(":.4~r", "|%Y-%m-%d")
    drawn["layout"]["xaxis"]["type"] = "date"
    return drawn


def _sideways(curve: Curve) -> bool:
    """Whether the levels' names need a row each."""
    return len(curve.labels) * max(map(len, curve.labels), default=0) > 28


def curve_height(curve: Curve) -> int:
    return max(230, 90 + 32 * len(curve.labels) * _sideways(curve))


def curve_figure(curve: Curve, event: str, top: float = 1.0) -> Json:
    """`top` is the highest probability on the axis."""
    traces: list[Json] = []
    for position, one in enumerate(curve.lines):
        traces += (_at_levels if curve.labels else _along)(curve, one, position)
    across, count = axis(curve.predictor), len(curve.labels)
    up = axis("Probability", tickformat=".3~%") | {"range": [-0.02 * top, 1.02 * top]}
    if _sideways(curve):
        across = up | axis(f"Probability by {curve.predictor}")
        up = named_rows([wrapped(name, 18) for name in curve.labels])
    elif curve.labels:
        names = [literal(name) for name in curve.labels]
        across |= {
            "range": [-0.5, count - 0.5],
            "tickvals": list(range(count)),
            "ticktext": names,
            "showgrid": False,
        }
    several = len(curve.lines) > 1
    layout: Json = {"showlegend": several, "margin": {"t": 30 if several else 10, "r": 20}}
    drawn = figure(f"Probability of {event} by {curve.predictor}", traces, across, up, **layout)
    return by_date(drawn) if curve.dated and not curve.labels else drawn


def highest(curves: Sequence[Curve]) -> float:
    """A common top for the curves' axes: 1, unless the event is so rare that they would lie flat."""
    most = max(float(np.nan_to_num(one.high).max()) for curve in curves for one in curve.lines)
    return 1.1 * most if 0 < most < 0.4 else 1.0


def _along(curve: Curve, one: Line, position: int) -> list[Json]:
    color, dash, _ = _LOOKS[position]
    band: Json = {"fill": "toself", "fillcolor": f"{color}/0.15", "showlegend": False, "hoverinfo": "skip"}
    hover: Json = {"name": literal(one.name, 24), "hovertemplate": "%{x:.4~r}: %{y:.1%}<extra></extra>"}
    return [
        line(f"band-{position}", *outline(curve.places, one.low, one.high), color, 0, **band),
        line(f"curve-{position}", curve.places, one.p, color, 2.5, dash, **hover),
    ]


def _at_levels(curve: Curve, one: Line, position: int) -> list[Json]:
    color, _, symbol = _LOOKS[position]
    places = np.arange(len(curve.labels)) + 0.16 * (position - (len(curve.lines) - 1) / 2)
    side, points = ("x", (one.p, places)) if _sideways(curve) else ("y", (places, one.p))
    more: Json = {
        "name": literal(one.name, 24),
        "hovertemplate": f"%{{{side}:.1%}}<extra></extra>",
        f"error_{side}": whiskers(one.p, one.low, one.high, color),
    }
    return [markers(f"curve-{position}", *points, 9, {"color": color, "symbol": symbol}, **more)]
