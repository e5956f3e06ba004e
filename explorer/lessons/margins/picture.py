"""A line turning in the plane with its three objectives, and two fits answering an outlier."""

import numpy as np
from scipy.special import expit

from explorer.lessons.margins.numbers import Fits
from explorer.lessons.pictures import axis_of, grip, label, large, legend, segments
from explorer.lessons.schema import Plot
from explorer.numeric import Floats
from explorer.present.charts import Points, area, axis, line, markers, padded, points
from explorer.present.fit.dots import Dots
from explorer.results.model import Model
from explorer.stats.turning_line import ANGLES

# Half the plane's width and height in working units, which are equally long on the screen.
HALF = np.array([6.0, 2.55])
# In a crowd, only this many points get a line for their margin.
_MOST_DROPS = 40
_FAR = 30
_SIDE_LABELS = (("← Its {} side", 0.01, "left"), ("Its {} side →", 0.99, "right"))


def in_units(model: Model, working: Floats) -> Floats:
    """Places (predictors, ...) in the user's units."""
    return (working.T * model.scaling.spreads + model.scaling.centres).T


def plane_plot(
    model: Model, dots: Dots, beta: Floats, tip: list[float], outlier: list[float], far: Floats
) -> Plot:
    """`tip` and `outlier` are the handles' places; `far` is the outlier's working column."""
    traces = [
        area("event-side", "@event/0.1"),
        area("other-side", "@other/0.1"),
        *legend(model),
        line("right", color="@good", width=2, name="Margin above 0"),
        line("wrong", color="@accent", width=3, name="Margin below 0"),
        line("line", width=4),
        markers("pivot", model.scaling.centres[:1], model.scaling.centres[1:], 9),
    ]
    limits = in_units(model, np.outer(HALF, [-1, 1])).tolist()
    axes = [
        axis_of(one, ends) | {"showgrid": False}
        for one, ends in zip(model.design.predictors, limits, strict=True)
    ]
    still = large("A line to turn among the points", traces, *axes, margin={"b": 46})

    w, along = beta[1:], np.array([-beta[2], beta[1]])
    ends = _FAR * np.column_stack([along, -along])
    moves = {"line": points(*in_units(model, ends))}
    for name, sign in (("event-side", 1), ("other-side", -1)):
        moves[name] = points(*in_units(model, np.hstack([ends, ends[:, ::-1] + sign * _FAR * w[:, None]])))
    every = 1 + len(dots.rows) // _MOST_DROPS
    x, events = np.column_stack([dots.x[:, ::every], far]), np.append(dots.events[::every], True)
    score = beta @ x
    starts, feet = in_units(model, x[1:]), in_units(model, x[1:] - np.outer(w, score))
    right = (score >= 0) == events
    for name, some in (("right", right), ("wrong", ~right)):
        moves[name] = points(*segments(*starts[:, some], *feet[:, some]))
    grips = [grip("tip", "Turn", tip), grip("outlier", "Outlier", outlier) | {"event": True}]
    return Plot(figure=still, moves=moves, dots=dots.markers(), grips=grips, ratio=HALF[0] / HALF[1])


def objective_plot(name: str, without: Floats, with_outlier: Floats, angle: float, value: float) -> Plot:
    """One objective at every angle of the line. Heights are shares of its range, so that the figure stays put."""
    traces = [
        line("without", color="@muted", width=1.5, dash="dot"),
        line("with", width=2.5),
        markers("best", size=12, marker={"color": "@good", "symbol": "triangle-down"}),
        markers("now", size=12, marker={"color": "@paper", "line": {"color": "@ink", "width": 3}}),
    ]
    ticks = {"tickvals": [-180, 0, 180], "ticksuffix": "°", "tickangle": 0}
    across = axis("", [-190, 190], tickfont={"size": 13, "color": "@muted"}, **ticks)
    up, margin = {"visible": False, "range": [-0.12, 1.35]}, {"l": 20, "r": 16, "t": 0, "b": 22}
    still = large(f"{name} by the line’s angle", traces, across, up, margin=margin)
    low = min(without.min(), with_outlier.min())
    span = max(without.max(), with_outlier.max()) - low or 1.0
    heights = (with_outlier - low) / span
    moves = {
        "without": points(ANGLES, (without - low) / span),
        "with": points(ANGLES, heights),
        "best": points([ANGLES[heights.argmax()]], [heights.max() + 0.2]),
        "now": points([angle], [(value - low) / span]),
    }
    return Plot(figure=still, moves=moves)


def outlier_reach(dots: Dots) -> list[float]:
    """An x axis with room for the outlier far to either side of the points."""
    return padded(dots.across.min(), dots.across.max(), 1.4)


def curve_name(fits: Fits) -> str:
    return f"{fits.whose} curve" if fits.whose else "Logistic"


def fits_plot(model: Model, dots: Dots, before: Fits, after: Fits, place: float) -> Plot:
    """Least squares and the logistic curve, with the outlier at `place` and, dotted, without it."""
    limits = outlier_reach(dots)
    x = np.linspace(limits[0], limits[1], 241)

    ends = np.array(limits)

    def shapes(fits: Fits) -> list[tuple[Floats, Floats]]:
        return [(ends, fits.straight.at(ends)), (x, expit(fits.logistic.at(x)))]

    looks = (("straight", "@accent", "Least squares"), ("logistic", "@ink", curve_name(after)))
    traces = legend(model)
    moves: dict[str, Points] = {}
    for (uid, color, name), old, new, boundary in zip(
        looks, shapes(before), shapes(after), after.boundaries, strict=True
    ):
        traces += [
            line(f"{uid}-before", *old, f"{color}/0.6", 2, "dot"),
            line(uid, color=color, width=4, name=name),
            line(f"{uid}-boundary", color=color, width=1.5),
            markers(f"{uid}-middle", size=12, marker={"color": color}),
        ]
        moves |= {
            uid: points(*new),
            f"{uid}-boundary": points([boundary] * 2, [-1, 0.5]),
            f"{uid}-middle": points([boundary], [0.5]),
        }
    traces.append(line("key-before", [np.nan], [np.nan], "@muted", 2, "dot", name="Without the outlier"))
    # The boundary may lie outside the picture, and then both ends are on one side of it.
    notes = [
        label(form.format("own" if score > 0 else "wrong"), end, 1.22, xref="paper", xanchor=anchor)
        for score, (form, end, anchor) in zip(before.logistic.at(ends), _SIDE_LABELS, strict=True)
        if before.logistic.slope
    ]
    up = axis(f"Probability of {model.sample.event}", [-0.2, 1.3], tickvals=[0, 0.5, 1])
    across = axis_of(model.design.predictors[0], limits)
    still = large("Two fits and an outlier", traces, across, up, annotations=notes)
    track = [(end, 1) for end in padded(limits[0], limits[1], -0.03)]
    slide = grip("far", "Outlier", (place, 1), track) | {"event": True}
    return Plot(figure=still, moves=moves, dots=dots.markers(), grips=[slide])
