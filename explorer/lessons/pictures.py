"""What the lessons' pictures are made of: figures, labels and handles."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.data.design import Predictor
from explorer.lessons.schema import Grip
from explorer.present.charts import (
    Json,
    class_key,
    figure,
    literal,
    points,
)
from explorer.present.fit.picture import scale_axis
from explorer.present.fit.stage import Scale
from explorer.results.model import Model


def large(description: str, traces: list[Json], x: Json, y: Json, **layout: Any) -> Json:
    """A figure with text that can be read from the back of a room. Traces with a name make its key."""
    # Plotly leaves a trace with no points out of the key.
    traces = [
        {**one, "showlegend": "name" in one, **({} if one["x"] else points([np.nan], [np.nan]))}
        for one in traces
    ]
    margin = {"l": 116 if "ticktext" in y else 66, "r": 18, "t": 34, "b": 50} | layout.pop("margin", {})
    return figure(description, traces, x, y, font={"size": 15}, showlegend=True, margin=margin, **layout)


def axis_of(predictor: Predictor, limits: list[float]) -> Json:
    """A numeric predictor's axis as the Fit page draws it, so that dates are marked as dates."""
    return scale_axis(Scale(predictor.heading, limits, dated=predictor.dated))


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Many straight pieces as the x and y of one line with gaps."""
    ends = np.column_stack(np.broadcast_arrays(x0, x1, np.nan, y0, y1, np.nan))
    return ends[:, :3].ravel(), ends[:, 3:].ravel()


def label(text: str, x: float, y: float, color: str = "@muted", size: int = 15, **more: Any) -> Json:
    """An annotation of plain text."""
    font = {"color": color, "size": size}
    return {"text": literal(text), "x": x, "y": y, "showarrow": False, "font": font} | more


def wrapped(name: str, most: int) -> str:
    """A user's name on up to two lines of `most` letters. One that is too long keeps both its ends."""
    lines = textwrap.wrap(name, most)
    return " <br>".join(map(literal, lines if len(lines) <= 2 else [name[:most], f"…{name[1 - most :]}"]))


def grip(name: str, text: str, place: Sequence[float], track: ArrayLike | None = None) -> Grip:
    along = None if track is None else np.asarray(track, dtype=float).tolist()
    return {"name": name, "label": text, "place": [float(value) for value in place], "track": along}


def legend(model: Model) -> list[Json]:
    return class_key(model.sample.event, model.sample.non_event, 14, (11, 10))


def curve_of(model: Model, beta: np.ndarray, x: np.ndarray) -> np.ndarray:
    """beta . x at these values of the model's one predictor."""
    return beta @ model.matrix({model.design.predictors[0].name: x}, len(x))
