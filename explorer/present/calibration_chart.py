"""Predicted probabilities against the shares that were seen, for the model's checks and for judged cases."""

from explorer.cutoff.metrics import wilson
from explorer.present.charts import EVENT_MARKER, Json, axis, figure, line, markers, whiskers
from explorer.stats.grouping import Groups

# A smaller group's mean would be close to one row's value.
FEWEST_UNNAMED = 5


def calibration_figure(groups: Groups) -> Json:
    low, high = wilson(groups.observed, groups.sizes)
    shares, top = groups.observed / groups.sizes, min(1.0, 1.05 * max(high.max(), groups.places.max()))
    seen: Json = {
        "name": "Seen",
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
    return figure("Calibration", traces, across, up, showlegend=True, margin={"t": 30}) | {"ratio": 1}
