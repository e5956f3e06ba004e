"""The picture behind each check."""

import numpy as np
import pandas as pd

from explorer.analysis.model import Model
from explorer.analysis.results.checks import HIGH_COOK, HIGH_VIF, Bend, Calibration, class_sizes
from explorer.analysis.words import number
from explorer.figures.base import EVENT_MARKER, Json, axis, figure, line, listed, literal, markers
from explorer.figures.model.parts import by_date, named_rows, upright, whiskers

MOST_BARS = 10
_KEYED = {"showlegend": True, "margin": {"t": 30}}


def calibration_figure(found: Calibration) -> Json:
    groups, (low, high) = found.groups, found.limits
    shares, top = groups.observed / groups.sizes, min(1.0, 1.05 * max(high.max(), groups.places.max()))
    seen: Json = {
        "name": "Held-out cases",
        "mode": "lines+markers",
        "line": {"color": "@event", "width": 1.5},
        "hovertemplate": "Predicted %{x:.1%}, seen %{y:.1%}<extra></extra>",
    }
    traces = [
        line("ideal", [0, top], [0, top], "@muted", 1.5, "dash", name="Perfect", hoverinfo="skip"),
        markers(
            "seen",
            groups.places,
            shares,
            8,
            EVENT_MARKER,
            error_y=whiskers(shares, low, high, "@event/0.6"),
            **seen,
        ),
    ]
    scale = {"tickformat": ".3~%", "range": [-0.02 * top, 1.02 * top]}
    across, up = axis("Predicted probability") | scale, axis("Share that were the event") | scale
    return figure("Cross-validated calibration", traces, across, up, **_KEYED)


def linearity_figure(found: Bend) -> Json:
    groups = found.groups
    (seen, margin), (expected, _) = groups.log_odds(groups.observed), groups.log_odds(groups.expected)
    bars, hover = (
        whiskers(seen, seen - margin, seen + margin, "@event/0.6"),
        "%{x:.4~r}: %{y:.2f}<extra></extra>",
    )
    traces = [
        line("model", groups.places, expected, name="The model", hovertemplate=hover),
        markers("seen", groups.places, seen, 8, EVENT_MARKER, error_y=bars, name="Seen", hovertemplate=hover),
    ]
    drawn = figure(
        f"Log-odds along {found.predictor}", traces, axis(found.predictor), axis("Log-odds"), **_KEYED
    )
    return by_date(drawn) if found.dated else drawn


def inflation_figure(factors: pd.Series) -> Json:
    top = factors.sort_values(ascending=False)[:MOST_BARS]
    texts = [number(one) for one in top]
    return _bars("Variance inflation factor (VIF)", list(top.index), top.to_numpy(), texts, HIGH_VIF)


def influence_figure(distances: pd.Series) -> Json:
    """The largest few. An infinite distance is drawn as the longest."""
    top = distances[:MOST_BARS]
    lengths = np.minimum(top.to_numpy(), 1.2 * max(1.0, top.replace(np.inf, 0).max()))
    texts = [number(one, 2) for one in top]
    return _bars("Cook’s distance", [f"Row {row}" for row in top.index], lengths, texts, HIGH_COOK)


def size_figure(model: Model) -> Json:
    events, others, needed = class_sizes(model)
    names, sizes = [model.sample.event, model.sample.non_event], np.array([events, others])
    return _bars("Cases", names, sizes, [f"{size:,}" for size in sizes], needed, ["@event", "@other"])


def bars_height(count: int) -> int:
    return 70 + 24 * max(3, min(count, MOST_BARS))


def _bars(
    title: str,
    names: list[str],
    lengths: np.ndarray,
    texts: list[str],
    guide: float,
    colors: list[str] | None = None,
) -> Json:
    """Bars against a dashed guide. Without `colors`, those past the guide stand out."""
    bars = {
        "type": "bar",
        "uid": "bars",
        "orientation": "h",
        "x": listed(lengths),
        "y": list(range(len(names))),
        "text": texts,
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {"color": colors or ["@accent" if one > guide else "@muted/0.55" for one in lengths]},
    }
    across = axis(title, [0, 1.18 * max(guide, float(lengths.max()))])
    rows = named_rows([literal(name, 34) for name in names])
    return figure(title, [bars], across, rows, shapes=[upright(guide)], bargap=0.35)
