"""What every chart shares. Figures are plain Plotly dictionaries, ready for JSON.

A colour may be a theme token, with an optional opacity: "@event", "@other" (the non-event), "@ink",
"@muted", "@grid", "@accent" (the cutoff), "@good", "@paper", "@event/0.2". The browser resolves them.
"""

import html
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from explorer.text import shortened

Json = dict[str, Any]

# The same colour and shape for each class, everywhere.
EVENT_MARKER = {"color": "@event", "symbol": "circle"}
OTHER_MARKER = {"color": "@other", "symbol": "diamond"}


class Points(TypedDict):
    """A trace's coordinates. None breaks a line."""

    x: list[float | None]
    y: list[float | None]


class ChartPayload(TypedDict):
    figure: Json
    height: int


def literal(text: object, most: int = 60) -> str:
    """Users' text for any Plotly label, which would otherwise read tags and %{} templates in it."""
    return html.escape(shortened(str(text), most), quote=False).replace("%", "&#37;")


def listed(values: ArrayLike, digits: int = 5) -> list[Any]:
    """Nested lists for drawing, with None where not finite, rounded to `digits` of the values' spread."""
    array = np.asarray(values, dtype=float)
    finite = np.isfinite(array)
    if finite.any() and 0 < (spread := float(np.ptp(array[finite]))) < np.inf:
        array = array.round(min(300, max(0, digits - int(np.floor(np.log10(spread))))))
    return (array if finite.all() else np.where(finite, array, None)).tolist()  # type: ignore[call-overload]


def padded(low: float, high: float, share: float = 0.05) -> list[float]:
    room = (high - low) * share or abs(low) * share or 1.0
    return [float(low - room), float(high + room)]


def rounded_out(low: float, high: float) -> list[float]:
    """Round limits around a range, which do not give away its ends. A positive range stays positive."""
    step = 10.0 ** np.floor(np.log10((high - low) / 3 or 1))
    start = np.floor(low / step) * step
    return [
        float(10.0 ** np.floor(np.log10(low)) if start <= 0 < low else start),
        float((np.floor(high / step) + 1) * step),
    ]


def axis(title: str, limits: list[float] | None = None, **more: Any) -> Json:
    """An axis titled with plain text. Charts with an overlay or a pointer need `limits`."""
    return (
        {"title": {"text": literal(title)}} | ({"range": limits} if limits else {"automargin": True}) | more
    )


def points(x: ArrayLike = (), y: ArrayLike = ()) -> Points:
    return {"x": listed(x), "y": listed(y)}


def line(
    uid: str,
    x: ArrayLike = (),
    y: ArrayLike = (),
    color: str = "@ink",
    width: float = 2,
    dash: str = "solid",
    **more: Any,
) -> Json:
    """A line trace; the browser finds it by `uid` to move it."""
    style = {"color": color, "width": width, "dash": dash, "simplify": False}
    return {"type": "scatter", "mode": "lines", "uid": uid, "line": style, **points(x, y), **more}


def area(uid: str, color: str, x: ArrayLike = (), y: ArrayLike = ()) -> Json:
    return line(uid, x, y, width=0, fill="toself", fillcolor=color)


def markers(
    uid: str, x: ArrayLike = (), y: ArrayLike = (), size: float = 8, marker: Json | None = None, **more: Any
) -> Json:
    style = {"color": "@ink", "size": size} | (marker or {})
    return {"type": "scatter", "mode": "markers", "uid": uid, "marker": style, **points(x, y), **more}


def whiskers(middle: np.ndarray, low: np.ndarray, high: np.ndarray, color: str) -> Json:
    return {"array": listed(high - middle), "arrayminus": listed(middle - low), "color": color, "width": 0}


def key_marker(uid: str, name: str, size: float, marker: Json) -> Json:
    """An entry in the legend alone. Plotly leaves out a trace with no points."""
    return markers(f"key-{uid}", [np.nan], [np.nan], size, marker, name=name)


def class_key(event: str, non_event: str, most: int, sizes: tuple[int, int]) -> list[Json]:
    """The two classes' entries in the legend, with `most` letters each."""
    return [
        key_marker("event", literal(event, most), sizes[0], EVENT_MARKER),
        key_marker("other", literal(non_event, most), sizes[1], OTHER_MARKER),
    ]


def figure(description: str, traces: list[Json], x: Json, y: Json, **layout: Any) -> Json:
    """`description` is plain text that names the chart for screen readers and its saved picture.

    A saved picture also takes a figure's "caption", if it is given one, and the "ratio" of its axes' lengths.
    """
    margin = {"l": 56, "r": 12, "t": 10, "b": 44} | layout.pop("margin", {})
    return {
        "description": description,
        "data": traces,
        "layout": {"xaxis": x, "yaxis": y, "margin": margin} | layout,
    }
