"""The two charts. Both run along the penalty's logarithm."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.numeric import Floats
from explorer.present.charts import Json, area, axis, figure, line, literal, markers, padded
from explorer.present.model.chart_parts import told_apart
from explorer.stats.shrinkage import Tuning
from explorer.text import amount

_MOST_NAMED, _LONGEST_NAME = 8, 22


def _across(sizes: Floats) -> Json:
    low, high = padded(math.log10(sizes.min()), math.log10(sizes.max()), 0.03)
    powers = list(range(math.ceil(low), math.floor(high) + 1))[:: 1 + (high - low > 4)]
    ticks = [amount(10.0**power) for power in powers]
    return axis("Penalty", [low, high], tickvals=powers, ticktext=ticks, tickangle=0)


def paths_figure(sizes: Floats, slopes: Floats, names: Sequence[str]) -> Json:
    """`slopes` is (falling sizes, terms). The first few terms are named where their paths begin."""
    places, starts = np.log10(sizes), slopes[-1]
    limits = padded(slopes.min(initial=0), slopes.max(initial=0), 0.07)
    colors = ["@event" if one > 0 else "@other" for one in slopes.sum(axis=0)]
    paths = [
        line(f"path-{j}", places, slopes[:, j], *((color, 2) if j < _MOST_NAMED else (f"{color}/0.35", 1)))
        for j, color in enumerate(colors)
    ]
    shown = [told_apart(name, names, _LONGEST_NAME) for name in names[:_MOST_NAMED]]
    heights = _spread(starts[:_MOST_NAMED], *limits)
    labels = [
        {"text": literal(name), "x": float(places[-1]), "y": float(start), "ay": float(height), "ayref": "y"}
        | {"ax": -16, "xanchor": "right", "arrowhead": 0, "arrowwidth": 0.7, "arrowcolor": "@muted"}
        | {"font": {"color": color, "size": 12}}
        for name, start, height, color in zip(shown, starts, heights, colors, strict=False)
    ]
    up = axis("Log-odds per standard deviation", limits, side="right", zeroline=True, zerolinecolor="@muted")
    return figure(
        "Each coefficient as the penalty grows",
        paths[::-1],
        _across(sizes),
        up,
        annotations=labels,
        margin={"l": 26 + 6 * max(map(len, shown), default=0), "r": 58},
    )


def _spread(wanted: Floats, low: float, high: float) -> Floats:
    """Heights near those `wanted`, a line of text apart."""
    gap, order = (high - low) / 13, np.argsort(wanted)
    steps = gap * np.arange(len(wanted))
    lowered = wanted[order] - steps
    evened = (np.maximum.accumulate(lowered) + np.minimum.accumulate(lowered[::-1])[::-1]) / 2
    return (evened.clip(low + gap / 2, high - gap * (len(wanted) - 0.5)) + steps)[np.argsort(order)]


def held_out_figure(tuning: Tuning) -> Json:
    places, means, errors = np.log10(tuning.sizes), tuning.means, tuning.errors
    best, simple = tuning.position("best"), tuning.position("one_se")
    # A badly overfitted end runs off the chart, so that the top stays readable.
    floor = means[best] - max(2.5 * (means[best] - means[0]), 8 * errors[best], 0.02)
    limits = padded(max(floor, (means - errors).min()), (means + errors)[means >= floor].max(), 0.08)
    level = [means[best] - errors[best]] * 2
    edge: Json = {"line": {"color": "@good", "width": 2}}
    traces = [
        area("band", "@good/0.14", [*places, *places[::-1]], [*(means + errors), *(means - errors)[::-1]]),
        line("level", places[[0, -1]], level, "@muted", 1, "dot"),
        line("held-out", places, means, "@good", 2.5),
    ]
    traces = [trace | {"showlegend": False} for trace in traces] + [
        markers("best", places[[best]], means[[best]], 11, edge | {"color": "@good"}, name="Best"),
        markers(
            "one-se",
            places[[simple]],
            means[[simple]],
            10,
            edge | {"color": "@paper/0" if simple == best else "@paper", "symbol": "square"},
            name="One standard error",
        ),
    ]
    return figure(
        "The held-out log-likelihood as the penalty grows",
        traces,
        _across(tuning.sizes),
        axis("Held-out log-likelihood per case", limits),
        showlegend=True,
        margin={"l": 66, "t": 28},
    )
