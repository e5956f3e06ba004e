"""A predictor's probability curve, with its band."""

from collections.abc import Sequence

import numpy as np

from explorer.present.captions import captioned, model_caption
from explorer.present.charts import Json, axis, figure, line, literal, markers, whiskers
from explorer.present.fit.picture import outline
from explorer.present.model.blocks import Figure
from explorer.present.model.chart_parts import by_date, named_rows, told_apart, wrapped
from explorer.present.phrases import full_event_name, value_text
from explorer.results.effects import Curve, ProbabilityBand
from explorer.results.model import Model
from explorer.text import shortened

_LOOKS = (("@event", "solid", "circle"), ("@ink", "dash", "square"), ("@good", "dot", "triangle-up"))


def _labels(curve: Curve) -> list[str]:
    """The names of a category's places, or a two-valued number's."""
    own = curve.distribution
    return [value_text(own.predictor, place) for place in curve.places] if own.discrete else []


def _sideways(labels: list[str]) -> bool:
    """Whether the levels' names need a row each."""
    return len(labels) * max(map(len, labels), default=0) > 28


def band_name(model: Model, band: ProbabilityBand) -> str:
    held = band.where.items()
    return "".join(
        f"{shortened(name, 12)} {value_text(model.design.predictor(name), at)}" for name, at in held
    )


def curve_figure(model: Model, curve: Curve, top: float = 1.0) -> Figure:
    """`top` is the highest probability on the axis."""
    predictor, labels = curve.distribution.predictor, _labels(curve)
    traces: list[Json] = []
    for position, one in enumerate(curve.bands):
        traces += (_at_levels if labels else _along)(curve, one, position, literal(band_name(model, one), 24))
    title = told_apart(predictor.heading, [one.heading for one in model.design.predictors], 44)
    across, count = axis(title), len(labels)
    up = axis("Probability", tickformat=".3~%") | {"range": [-0.02 * top, 1.02 * top]}
    if _sideways(labels):
        across = up | axis(f"Probability by {title}")
        up = named_rows([wrapped(told_apart(name, labels, 30), 18, 3) for name in labels])
    elif labels:
        names = [literal(name) for name in labels]
        across |= {"range": [-0.5, count - 0.5], "tickvals": list(range(count)), "ticktext": names}
        across["showgrid"] = False
    several = len(curve.bands) > 1
    layout: Json = {"showlegend": several, "margin": {"t": 30 if several else 10, "r": 20}}
    drawn = figure(
        f"Probability of {full_event_name(model)} by {predictor.name}", traces, across, up, **layout
    )
    height = max(230, 90 + (32 if max(map(len, labels), default=0) <= 18 else 50) * count * _sideways(labels))
    drawn = captioned(
        drawn, "Any other predictor is held at its median or commonest value.", model_caption(model)
    )
    return Figure(by_date(drawn) if predictor.dated and not labels else drawn, height)


def highest(curves: Sequence[Curve]) -> float:
    """A common top for the curves' axes: 1, unless the event is so rare that they would lie flat."""
    most = max(
        float(np.nan_to_num(np.fmax(one.p, one.high)).max()) for curve in curves for one in curve.bands
    )
    return 1.1 * most if 0 < most < 0.4 else 1.0


def _along(curve: Curve, one: ProbabilityBand, position: int, name: str) -> list[Json]:
    color, dash, _ = _LOOKS[position]
    band: Json = {"fill": "toself", "fillcolor": f"{color}/0.15", "showlegend": False, "hoverinfo": "skip"}
    hover: Json = {"name": name, "hovertemplate": "%{x:.4~r}: %{y:.1%}<extra></extra>"}
    drawn = line(f"curve-{position}", curve.places, one.p, color, 2.5, dash, **hover)
    if np.isnan(one.low).all():
        return [drawn]
    return [line(f"band-{position}", *outline(curve.places, one.low, one.high), color, 0, **band), drawn]


def _at_levels(curve: Curve, one: ProbabilityBand, position: int, name: str) -> list[Json]:
    color, _, symbol = _LOOKS[position]
    places = np.arange(len(curve.places)) + 0.16 * (position - (len(curve.bands) - 1) / 2)
    side, points = ("x", (one.p, places)) if _sideways(_labels(curve)) else ("y", (places, one.p))
    more: Json = {
        "name": name,
        "hovertemplate": f"%{{{side}:.1%}}<extra></extra>",
    }
    if not np.isnan(one.low).all():
        more[f"error_{side}"] = whiskers(one.p, one.low, one.high, color)
    return [markers(f"curve-{position}", *points, 9, {"color": color, "symbol": symbol}, **more)]
