"""The Fit page's picture with no cutoff, and the likelihood's first factors with their running product."""

from dataclasses import replace

import numpy as np

from explorer.analysis.lessons.rivals import likelihood_text, running_sum
from explorer.analysis.model import Model
from explorer.analysis.story import Frame, reported_frame
from explorer.figures.base import Json, line
from explorer.figures.fit.dots import Dots
from explorer.figures.fit.payload import fit_payload
from explorer.figures.fit.product import product
from explorer.figures.fit.stage import Stage
from explorer.figures.lessons.parts import class_key, large
from explorer.model.likelihood import Cases

_MOST_FACTORS = 10
_FACTORS_IN_A_CROWD = 7


def stems_payload(model: Model, stage: Stage) -> Json:
    """What `web/fit/picture.js` needs to draw the points and stems under any weights."""
    payload = fit_payload(model, stage, [reported_frame(model)], np.array([0.5]))
    layout = payload["picture"]["layout"]
    traces = [
        *class_key(model),
        line("best", color="@good", width=2.5, dash="dash"),
        line("rival", color="@muted", width=2.5, dash="dot"),
        line("curve", width=4),
    ]
    up = layout["yaxis"] | {"title": {"text": "Probability"}}
    still = large(payload["picture"]["description"], traces, layout["xaxis"], up)
    return {key: payload[key] for key in ("kind", "dots", "grid", "gaps")} | {"picture": still}


def factors(dots: Dots, frame: Frame) -> list[Json]:
    """Every point, or a few spread over both classes: each one's factor, and the product so far."""
    order = np.lexsort([dots.across, ~dots.events])
    count = len(order) if len(order) <= _MOST_FACTORS else _FACTORS_IN_A_CROWD
    picks = order[np.linspace(0, len(order) - 1, count).astype(int)]
    x, events, sizes = dots.x[:, picks], dots.events[picks], dots.sizes[picks]
    some = replace(dots, x=x, events=events, sizes=sizes, across=dots.across[picks])
    so_far = running_sum(Cases(x, events * sizes, sizes), frame.beta)
    return [
        {
            "dot": int(picks[position]),
            "text": text,
            "event": is_event,
            "soFar": likelihood_text(so_far[position]),
        }
        for position, text, is_event in product(some, frame)["factors"]
    ]
