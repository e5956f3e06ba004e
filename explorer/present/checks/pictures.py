"""The picture behind each check."""

from collections.abc import Sequence

import numpy as np

from explorer.cutoff.metrics import wilson
from explorer.data.design import Predictor
from explorer.present.charts import EVENT_MARKER, Json, axis, figure, line, listed, literal, markers, whiskers
from explorer.present.checks.collinearity import HIGH_VIF, Collinearity
from explorer.present.checks.size import Size
from explorer.present.model.chart_parts import by_date, named_rows, told_apart, upright, wrapped
from explorer.results.influence import LARGE_SHIFT, Shift
from explorer.stats.grouping import Groups
from explorer.text import count_text, number, shift_text

_MOST_BARS = 10
_KEYED = {"showlegend": True, "margin": {"t": 30}}
_PERCENT = {"tickformat": ".3~%"}


def linearity_figure(predictor: Predictor, groups: Groups) -> Json:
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
        f"Log-odds along {predictor.name}", traces, axis(predictor.heading), axis("Log-odds"), **_KEYED
    )
    return by_date(drawn) if predictor.dated else drawn


def interaction_figure(pair: tuple[str, str], names: list[str], cells: Groups) -> Json:
    """A row for each combination of two predictors: the share seen, against the model's."""
    shares, rows = cells.observed / cells.sizes, np.arange(len(names))
    bars = whiskers(shares, *wilson(cells.observed, cells.sizes), "@event/0.6")
    tick, hover = {"symbol": "line-ns-open", "line": {"width": 2.5}}, "%{x:.1%}<extra></extra>"
    traces = [
        markers("model", cells.expected / cells.sizes, rows, 14, tick, name="The model", hovertemplate=hover),
        markers("seen", shares, rows, 8, EVENT_MARKER, error_x=bars, name="Seen", hovertemplate=hover),
    ]
    across = axis("Share that were the event", rangemode="tozero") | _PERCENT
    down = named_rows(
        [wrapped(told_apart(one, names, 44), 26) for one in names],
        title={"text": literal(f"{pair[0]}, {pair[1]}", 40), "standoff": 12},
    )
    return figure("Shares seen and predicted, by combination", traces, across, down, **_KEYED)


def inflation_figure(found: Collinearity) -> Json:
    top = found.factors.sort_values(ascending=False)[:_MOST_BARS]
    texts, colors = [number(one) for one in top], [_color(name in found.flagged) for name in top.index]
    return _bars("Variance inflation factor (VIF)", list(top.index), top.tolist(), texts, HIGH_VIF, colors)


def influence_figure(shifts: Sequence[Shift]) -> Json:
    terms = [one.term for one in shifts]
    names = [f"Row {one.row}: {told_apart(one.term, terms, 32)}" for one in shifts]
    sizes = [one.size for one in shifts]
    texts, colors = [shift_text(one) for one in sizes], [_color(one.flagged) for one in shifts]
    return _bars("Shift in the coefficient, in standard errors", names, sizes, texts, LARGE_SHIFT, colors)


def size_figure(found: Size, names: list[str]) -> Json:
    texts = [count_text(count) for count in found.counts]
    return _bars("Cases", names, found.counts, texts, found.ample, ["@event", "@other"])


def rows_height(drawn: Json) -> int:
    """For a figure with a row per name."""
    return 90 + 32 * max(3, len(drawn["layout"]["yaxis"]["tickvals"]))


def _color(flagged: bool) -> str:
    return "@accent" if flagged else "@muted/0.55"


def _bars(
    title: str, names: list[str], lengths: Sequence[float], texts: list[str], guide: float, colors: list[str]
) -> Json:
    """Bars against a dashed guide."""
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
        "marker": {"color": colors},
    }
    across = axis(title, [0, 1.18 * max(guide, *lengths)])
    rows = named_rows([wrapped(told_apart(name, names, 44), 26) for name in names])
    return figure(title, [bars], across, rows, shapes=[upright(guide)], bargap=0.35)
