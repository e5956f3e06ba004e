"""The Fit page's picture with no cutoff, and the likelihood's first factors with their running product."""

from dataclasses import replace

import numpy as np

from explorer.lessons.likelihood_numbers import likelihood_text, running_sum
from explorer.lessons.pictures import class_key, large
from explorer.present.charts import Json, line
from explorer.present.fit.dots import Dots
from explorer.present.fit.payload import fit_payload
from explorer.present.fit.product import product
from explorer.present.fit.stage import Stage
from explorer.present.fit.story import Frame, reported_frame
from explorer.results.model import Model
from explorer.stats.likelihood import Cases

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
