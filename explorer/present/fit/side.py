"""The charts about the climb: by step, and on the surface."""

import math
from collections.abc import Sequence

from explorer.data.columns import as_date
from explorer.data.terms import LINE
from explorer.present.charts import Json, axis, figure, line, markers, padded
from explorer.present.fit.story import Frame, climbs_to_the_fit, measure_name, told_apart
from explorer.results.boundaries import sole_number
from explorer.results.model import Model
from explorer.results.surface import Plane, Surface
from explorer.text import decimals_for, fixed, number, shortened

_SMALL: Json = {"margin": {"l": 52, "r": 8, "t": 6, "b": 36}, "font": {"size": 11}}
_HERE = {"color": "@ink", "line": {"color": "@paper", "width": 2}}


def climb_figure(frames: Sequence[Frame], top: float | None) -> Json:
    """Log-likelihood by frame, marked in likelihoods where they can be read. `top` is the maximum, if any."""
    values = [frame.height for frame in frames] + ([] if top is None else [top])
    last, low, high = len(frames) - 1, min(values), max(values)
    traces = [line("climb", mode="lines+markers", marker={"size": 5}), markers("here", size=10, marker=_HERE)]
    if top is not None:
        traces.insert(0, line("top", [0, last], [top, top], "@good", 1.5, "dot"))
    marked = range(last, -1, -math.ceil(last / 7))
    steps = ["Fit" if frames[at].reported else str(frames[at].step or "Start") for at in marked]
    x = axis("", padded(0, last, 0.06), tickvals=list(marked), ticktext=steps, tickangle=0, showgrid=False)
    ends = [low, high] if high > low else [high]
    penalised = frames[0].is_penalised
    texts = told_apart(ends, penalised)
    y = axis("", padded(low, high, 0.14), tickvals=ends, ticktext=texts)
    margin = {"l": 10 + 6 * max(map(len, texts)), "r": 8, "t": 4, "b": 20}
    name, layout = measure_name(low, penalised=penalised), _SMALL | {"margin": margin}
    if penalised:  # the figure above the chart is the plain one
        corner = {"x": 1, "y": 0, "xref": "paper", "yref": "paper", "xanchor": "right", "yanchor": "bottom"}
        layout["annotations"] = [corner | {"text": name.capitalize(), "showarrow": False}]
    return figure(f"The climb in {name}, by step", traces, x, y, **layout)


def surface_figure(model: Model, surface: Surface) -> Json:
    hill = [
        line(f"contour{level}", x, y, "@good/0.4", 0.7, fill="toself", fillcolor="@good/0.085")
        for level, (x, y) in enumerate(surface.contours.transpose(0, 2, 1))
    ]
    for contour in hill:
        contour["line"]["shape"] = "spline"
    plane = surface.plane
    peak, symbol = plane.place(plane.origin), "x-thin" if climbs_to_the_fit(model) else "square-open"
    traces = [
        *hill,
        markers("peak", peak[:1], peak[1:], 9, {"symbol": symbol, "line": {"width": 1.5, "color": "@ink"}}),
        line("rejected", color="@muted", width=1, dash="dot"),
        line("path", width=1.6),
        markers("pins", size=7, marker={"symbol": "circle-open"}),
        markers("here", size=10, marker=_HERE),
    ]
    titles = [
        f"Intercept at {_centre(model, plane)}",
        *(f"Slope of {name}" for name in model.design.names[1:]),
    ]
    x, y = (
        axis(shortened(titles[term], 29), limits, showgrid=False, nticks=5)
        for term, limits in zip(plane.pair, surface.limits.tolist(), strict=True)
    )
    return figure(
        f"The {'penalised ' * bool(model.shrunk)}likelihood surface, with the solver’s path",
        traces,
        x,
        y,
        **_SMALL,
    )


def _centre(model: Model, plane: Plane) -> str:
    predictor = sole_number(model)
    if not predictor or predictor.kind is not LINE:
        return "the centre"
    spread = model.scaling.spreads[0]
    centre, decimals = model.scaling.centres[0] + spread * plane.centre[1], decimals_for(10 * spread)
    value = fixed(centre, decimals) if decimals < 7 else number(centre)
    return str(as_date(centre)) if predictor.dated else f"{shortened(predictor.name, 11)} {value}"
