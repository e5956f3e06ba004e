"""A straight line against the points, with the ranges of the equation's two sides beside it."""

import numpy as np
from scipy.special import expit

from explorer.data.design import Predictor
from explorer.lessons.lines.numbers import RANGES, Line, bands, shares
from explorer.lessons.pictures import axis_of, grip, label, large, legend, segments, wrapped
from explorer.lessons.schema import Plot
from explorer.present.charts import Json, area, axis, line, literal, markers, padded, points
from explorer.present.estimators import estimator_words
from explorer.present.fit.dots import SPREAD, Dots
from explorer.present.fit.picture import level_axis
from explorer.present.fit.schema import Markers
from explorer.results.model import Model
from explorer.text import number, probability

_MARGIN = {"r": 124, "t": 40}
# In pixels to the right of the axes.
_LEFT_BAR, _RIGHT_BAR = 34, 96
_SHARES = {"tickvals": [0, 0.25, 0.5, 0.75, 1]}
_BAND = {"color": "@muted", "symbol": "square"}


def reach(model: Model, straight: Line) -> list[float]:
    """The x axis: the data, and beyond them the nearest place where the line leaves its range, if not far off."""
    x = model.sample.values[model.design.predictors[0].name]
    low, high = float(x.min()), float(x.max())
    span = high - low
    nearest = min(straight.exits(), key=lambda exit: max(low - exit, exit - high), default=low)
    if straight.exits() and low - 2 * span < nearest < high + 2 * span:
        low, high = min(low, nearest - 0.1 * span), max(high, nearest + 0.1 * span)
    return padded(low, high)


def measure_plot(model: Model, straight: Line, dots: Dots, measure: Predictor, y: np.ndarray) -> Plot:
    """`y` is the value of `measure`, per row."""
    still = _figure(model, straight, axis_of(measure, padded(y.min(), y.max(), 0.12)), [], "y")
    return Plot(figure=still, dots=dots.markers(up=y[dots.rows]) | {"plain": True})


def probability_plot(model: Model, straight: Line, dots: Dots) -> Plot:
    ends = straight.at(np.array(reach(model, straight))).clip(-1, 2)
    limits = padded(min(-0.3, ends.min()), max(1.3, ends.max()), 0.03)
    up = axis(f"Probability of {model.sample.event}", limits, **_SHARES)
    return Plot(figure=_figure(model, straight, up, legend(model), "p"), dots=_on_rails(dots, dots.across))


def banded_plot(model: Model, straight: Line) -> Plot:
    """The odds or log-odds of each band of the predictor. An infinite one waits at the edge."""
    centres, chance = bands(model)
    values = chance.odds if straight.side == "odds" else chance.log_odds
    finite = np.isfinite(values)
    seen = np.append(values[finite], straight.at(np.array(reach(model, straight))))
    limits = padded(min(seen.min(), -0.2 * abs(seen).max()), max(seen.max(), 1), 0.1)
    bottom, top = padded(limits[0], limits[1], -0.035)
    traces = [markers("bands", centres[finite], values[finite], 12, _BAND, name=f"Observed {straight.side}")]
    if not finite.all():
        arrows = {"symbol": ["triangle-up" if one > 0 else "triangle-down" for one in values[~finite]]}
        edges = values[~finite].clip(bottom, top)
        traces.append(markers("infinite", centres[~finite], edges, 12, _BAND | arrows, name="Infinite"))
    up = axis(f"Odds of {model.sample.event}" if straight.side == "odds" else "Log-odds", limits)
    return Plot(figure=_figure(model, straight, up, traces, straight.side))


def sigmoid_plot(model: Model, straight: Line, dots: Dots) -> Plot:
    across = _across(model, straight)
    x = np.linspace(across["range"][0], across["range"][1], 161)
    up = axis("Probability", [-0.14, 1.14], tickvals=[0, 0.5, 1])
    traces = [line("curve", x, expit(straight.at(x)), width=4), *_probe(), *legend(model)]
    which = estimator_words(model).says("{} line,", "The same line,")
    note = label(which, 1, 0.5, "@ink", xref="paper", xanchor="left", xshift=12, yshift=10)
    notes = [note, note | {"text": "solved for p", "yshift": -10}]
    still = large("The S-curve", traces, across, up, margin=_MARGIN, annotations=notes)
    return Plot(figure=still, dots=_on_rails(dots, dots.across))


def probed(still: Plot, x: float, y: float, track: Line | None = None) -> Plot:
    """A plot with the probe at (x, y): a handle that slides along `track`, or else a marker."""
    layout = still["figure"]["layout"]
    moves = {"drop": points([x, x], [layout["yaxis"]["range"][0], y]), "probe": points([x], [y])}
    if track is None:
        return still | {"moves": moves}
    ends = np.array(layout["xaxis"]["range"])
    slide = grip("probe", "Probe", (x, y), np.column_stack([ends, track.at(ends)]))
    return still | {"moves": moves | {"probe": points()}, "grips": [slide]}


def shares_plot(model: Model, category: str, dots: Dots) -> Plot:
    levels = model.design.predictor(category).levels
    chance, places = shares(model, category), np.arange(len(levels))
    notes, few = [], len(levels) <= 4
    for place, p, wins, losses in zip(
        places.tolist(), chance.probability.tolist(), chance.wins, chance.losses, strict=True
    ):
        sum_ = f"{number(wins, 1)} of {number(wins + losses, 1)} <br>= " * few
        look = {"text": sum_ + probability(p), "yanchor": "top" if p > 0.6 else "bottom"}
        notes.append(label("", place, p, "@ink", 15 if few else 12) | look)
    left, right = places - 0.4, places + 0.4
    bars = (
        np.column_stack([left, left, right, right]).ravel(),
        np.outer(chance.probability, [0, 1, 1, 0]).ravel(),
    )
    tops = segments(left, chance.probability, right, chance.probability)
    traces = [
        area("bars", "@event/0.16", *bars),
        *legend(model),
        line("shares", *tops, width=4, name="Share"),
    ]
    up = axis(f"Probability of {model.sample.event}", [-0.14, 1.14], **_SHARES)
    shapes, titles = _ranges(up["range"], (0, 1), "y", None)
    description, across = f"Share of {model.sample.event} by {category}", level_axis(category, levels, 8)
    across |= (
        {"ticktext": [wrapped(level, 11 if len(levels) < 4 else 8) for level in levels]}
        if few
        else {"tickangle": -45, "ticktext": [literal(_both_ends(level)) for level in levels]}
    )
    margin = _MARGIN | {"b": 66 if few else 86}
    still = large(description, traces, across, up, margin=margin, shapes=shapes, annotations=notes + titles)
    jitter = np.random.default_rng(1).uniform(-0.38, 0.38, len(dots.rows))
    return Plot(figure=still, dots=_on_rails(dots, model.sample.values[category][dots.rows] + jitter))


def _both_ends(name: str) -> str:
    """Names that start alike often differ at the end."""
    return name if len(name) <= 9 else f"{name[:4]}…{name[-4:]}"


def _on_rails(dots: Dots, across: np.ndarray) -> Markers:
    """The events about 1 and the others about 0, spread a little where there is a crowd."""
    spread = np.random.default_rng(0).uniform(-0.5, 0.5, len(across)) * SPREAD * (len(across) > 60)
    return dots.markers(across, dots.events + spread)


def _across(model: Model, straight: Line) -> Json:
    return axis_of(model.design.predictors[0], reach(model, straight))


def _probe() -> list[Json]:
    return [line("drop", color="@muted", width=1.5, dash="dot"), markers("probe", size=14)]


def _figure(model: Model, straight: Line, up: Json, traces: list[Json], left_side: str) -> Json:
    across, (low, high) = _across(model, straight), RANGES[straight.side]
    x = np.unique(np.clip([*across["range"], *straight.exits()], *across["range"]))
    y = straight.at(x)
    bad = np.array([not straight.possible(middle) for middle in (y[:-1] + y[1:]) / 2])
    lines = [
        line("line", x, y, width=4, name="mx + c"),
        line("impossible", *segments(x[:-1][bad], y[:-1][bad], x[1:][bad], y[1:][bad]), "@accent", 7),
    ]
    shapes, notes = _ranges(up["range"], (low, high), left_side, "mx + c")
    for end, edge, words in ((low, up["range"][0], "below"), (high, up["range"][1], "above")):
        if np.isfinite(end):
            shapes.append(_box(0, 1, end, edge, "@accent/0.11") | {"layer": "below"})
            notes.append(
                label(f"Impossible: {words} {end}", 0.5, (end + 2 * edge) / 3, "@accent", xref="paper")
            )
    description = f"{up['title']['text']} as a straight line"
    return large(
        description, traces + lines + _probe(), across, up, margin=_MARGIN, shapes=shapes, annotations=notes
    )


def _box(left: float, right: float, low: float, high: float, color: str) -> Json:
    corners = {"x0": left, "x1": right, "y0": low, "y1": high}
    return {"type": "rect", "xref": "paper", "fillcolor": color, "line": {"width": 0}} | corners


def _ranges(
    limits: list[float], span: tuple[float, float], left: str, right: str | None
) -> tuple[list[Json], list[Json]]:
    """Bars in the right margin for what each side can be. Without a `right` side, the left is only 0 or 1."""
    bottom, top = limits
    low, high = max(span[0], bottom), min(span[1], top)

    def bar(pixel: int, start: float, end: float, color: str) -> Json:
        return _box(pixel - 7, pixel + 7, start, end, color) | {"xsizemode": "pixel", "xanchor": 1}

    def words(pixel: int, text: str, y: float, color: str, shift: int) -> Json:
        return label(text, 1, y, color, xref="paper", xanchor="center", xshift=pixel, yshift=shift)

    def ends(pixel: int, values: tuple[float, float]) -> list[Json]:
        return [
            words(pixel, number(value, 1), float(np.clip(value, bottom, top)), "@ink", shift)
            for value, shift in zip(values, (-11, 9), strict=True)
        ]

    if right is None:
        left, right, thin = "y", "share", (top - bottom) / 70
        shapes = [bar(_LEFT_BAR, end - thin, end + thin, "@good") for end in span] + [
            bar(_RIGHT_BAR, low, high, "@good")
        ]
        notes = [
            words(pixel, text, y, "@ink", shift)
            for pixel in (_LEFT_BAR, _RIGHT_BAR)
            for text, y, shift in (("0", 0, -18), ("1", 1, 18))
        ]
    else:
        shapes = [
            bar(_LEFT_BAR, low, high, "@good"),
            bar(_RIGHT_BAR, bottom, top, "@accent"),
            bar(_RIGHT_BAR, low, high, "@good"),
        ]
        notes = ends(_LEFT_BAR, span) + ends(_RIGHT_BAR, (-np.inf, np.inf))
    notes.append(
        words((_LEFT_BAR + _RIGHT_BAR) // 2, "Each side’s range", 1, "@muted", 29)
        | {"yref": "paper", "yanchor": "middle"}
    )
    return shapes, [
        *notes,
        words(_LEFT_BAR, left, bottom, "@ink", -34),
        words(_RIGHT_BAR, right, bottom, "@ink", -34),
    ]
