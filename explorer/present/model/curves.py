"""A predictor's probability curve, with its band."""

from collections.abc import Sequence

import numpy as np

from explorer.present.charts import Json, axis, figure, line, literal, markers
from explorer.present.fit.picture import outline
from explorer.present.model.parts import by_date, named_rows, whiskers, wrapped
from explorer.present.model.probabilities import Curve, Line
from explorer.text import shortened

_LOOKS = (("@event", "solid", "circle"), ("@ink", "dash", "square"), ("@good", "dot", "triangle-up"))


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
    across, count = axis(shortened(curve.predictor, 40)), len(curve.labels)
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
