"""What the lessons' pictures are made of: plots, the traces that move in them, points and handles."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.data.design import Predictor
from explorer.present.charts import EVENT_MARKER, OTHER_MARKER, Json, figure, line, listed, literal, markers
from explorer.present.fit.dots import Dots
from explorer.present.fit.picture import scale_axis
from explorer.present.fit.stage import Scale
from explorer.results.model import Model

FONT = {"size": 15}


def large(description: str, traces: list[Json], x: Json, y: Json, **layout: Any) -> Json:
    """A figure with text that can be read from the back of a room. Traces with a name make its key."""
    # Plotly leaves a trace with no points out of the key.
    traces = [
        one | {"showlegend": "name" in one} | ({} if one["x"] else to([np.nan], [np.nan])) for one in traces
    ]
    margin = {"l": 116 if "ticktext" in y else 66, "r": 18, "t": 34, "b": 50} | layout.pop("margin", {})
    return figure(description, traces, x, y, font=FONT, showlegend=True, margin=margin, **layout)


def axis_of(predictor: Predictor, limits: list[float]) -> Json:
    """A numeric predictor's axis as the Fit page draws it, so that dates are marked as dates."""
    return scale_axis(Scale(predictor.name, limits, dated=predictor.dated))


def plot(still: Json, moves: dict[str, Json] | None = None, **more: Any) -> Json:
    """A figure that stays, and new points for its traces by uid. `more`: dots, grips, caption, ratio."""
    return {"figure": still, "moves": moves or {}} | more


def to(x: ArrayLike = (), y: ArrayLike = (), **more: Any) -> Json:
    return {"x": listed(x), "y": listed(y)} | more


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Many straight pieces as the x and y of one line with gaps."""
    ends = np.column_stack(np.broadcast_arrays(x0, x1, np.nan, y0, y1, np.nan))
    return ends[:, :3].ravel(), ends[:, 3:].ravel()


def area(uid: str, color: str, x: ArrayLike = (), y: ArrayLike = (), **more: Any) -> Json:
    return line(uid, x, y, "@ink/0", 0, fill="toself", fillcolor=color, **more)


def label(text: str, x: float, y: float, color: str = "@muted", size: int = 15, **more: Any) -> Json:
    """An annotation of plain text."""
    return {
        "text": literal(text),
        "x": x,
        "y": y,
        "showarrow": False,
        "font": {"color": color, "size": size},
    } | more


def grip(name: str, text: str, place: Sequence[float], track: ArrayLike | None = None) -> Json:
    """A handle that sends {name: [x, y]}. With a `track`, two points from left to right, it slides along that."""
    along = None if track is None else np.asarray(track, dtype=float).tolist()
    return {"name": name, "label": text, "place": [float(value) for value in place], "track": along}


def points(dots: Dots, across: ArrayLike, up: ArrayLike, **more: Any) -> Json:
    """The stage's points at these places, with areas in proportion to their cases."""
    sizes = listed(np.sqrt(dots.sizes / dots.sizes.max()), 2) if dots.sizes.max() > 1 else None
    return {"across": listed(across), "up": listed(up), "events": dots.events.tolist(), "sizes": sizes} | more


def class_key(model: Model) -> list[Json]:
    return [
        markers("key-event", [np.nan], [np.nan], 11, EVENT_MARKER, name=literal(model.sample.event, 14)),
        markers("key-other", [np.nan], [np.nan], 10, OTHER_MARKER, name=literal(model.sample.non_event, 14)),
    ]


def curve_of(model: Model, beta: np.ndarray, x: np.ndarray) -> np.ndarray:
    """beta . x at these values of the model's one predictor."""
    return beta @ model.matrix({model.design.predictors[0].name: x}, len(x))
