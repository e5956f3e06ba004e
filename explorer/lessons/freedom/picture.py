"""One curve among the points at hand and among fresh ones, over the likelihood of each at every stop."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from explorer.lessons.freedom.numbers import MOST_TERMS, PENALTIES, Curves, Points, Split
from explorer.lessons.pictures import axis_of, grip, label, large, legend, segments
from explorer.lessons.schema import Plot
from explorer.numeric import Floats
from explorer.present.charts import Json, axis, line, listed, markers, padded, points
from explorer.present.fit.dots import SPREAD
from explorer.present.fit.schema import Markers
from explorer.results.model import Model
from explorer.text import raised

MOST_DRAWN = 500
# A point is a bad miss if the curve gives its outcome less chance than this.
BAD_MISS = 0.05
_TONES = "@ink", "@good"


class Rail(NamedTuple):
    """What the handle sets: the control's name, the handle's, and the axis that it slides along."""

    name: str
    label: str
    across: Json


TERMS = Rail("terms", "Terms", axis("Terms", [-0.5, MOST_TERMS + 0.5], tickvals=list(range(MOST_TERMS + 1))))
PENALTY = Rail(
    "penalty",
    "Penalty",
    axis(
        "Penalty λ",
        [-0.8, len(PENALTIES) - 0.2],
        tickvals=[0, 5, 9, 13, 17],
        ticktext=["none", *(f"10{raised(power)}" for power in (-6, -4, -2)), "1"],
    ),
)


def likelihood_plot(rail: Rail, curves: Curves, stop: int, text: str, earlier: Sequence[Curves]) -> Plot:
    """Both likelihoods at every stop, under the handle. `earlier` samples leave thin lines."""
    stops = np.arange(curves.last + 1)
    top = np.max([max(one.at_hand.max(), one.fresh.max()) for one in (curves, *earlier)])
    # A fall to nothing would flatten the rise before it, so a line may leave by the bottom.
    flat = min(curves.at_hand.min(), curves.fresh.max())
    low = max(min(curves.fresh.min(), flat), flat - 0.9 * (top - flat))
    bottom, height = padded(low, top, 0.14)
    traces = [line("rail", [0, curves.last], [height] * 2, "@accent/0.35", 6)]
    traces.append(line("now", color="@accent", width=1.5, dash="dot"))
    for name, tone in zip(("at_hand", "fresh"), _TONES, strict=True):
        before = [(np.arange(one.last + 1), getattr(one, name)) for one in earlier]
        traces.append(line(f"{name}-earlier", *_joined(before), f"{tone}/0.3", 1.5))
        traces.append(line(name, stops, getattr(curves, name), tone, 3.5))
        traces.append(markers(f"{name}-now", size=12, marker={"color": tone}))
    best = curves.best
    look = {"color": "@paper/0", "line": {"color": "@good", "width": 2}}
    traces.append(markers("best", [best], [curves.fresh[best]], 20, look))
    notes = [label("best", best, curves.fresh[best], "@good", 14, yshift=-19)]
    ends = np.clip([curves.at_hand[-1], curves.fresh[-1]], low, top)
    for name, tone, end, other in zip(("At hand", "Fresh"), _TONES, ends, ends[::-1], strict=True):
        above = end > other or (end == other and tone == _TONES[0])
        place: Json = {"xanchor": "left", "xshift": 10, "yshift": 9 if above else -9}
        notes.append(label(name, curves.last, float(end), tone, **place))
    up = axis("Likelihood per point", [bottom, padded(bottom, height, 0.03)[1]], nticks=5)
    margin = {"l": 66, "r": 56, "t": 38, "b": 44}
    description = "The likelihood of the points at hand and of fresh points"
    still = large(
        description, traces, rail.across | {"showgrid": False}, up, margin=margin, annotations=notes
    )
    moves = {
        "now": points([stop, stop], [bottom, height]),
        "at_hand-now": points([stop], [curves.at_hand[stop]]),
        "fresh-now": points([stop], [curves.fresh[stop]]),
    }
    slide = grip(rail.name, rail.label, (stop, height), [(one, height) for one in stops.tolist()])
    return Plot(figure=still, moves=moves, grips=[slide | {"text": text, "above": True, "stepped": True}])


def points_plots(
    model: Model, split: Split, beta: Floats, others: Sequence[tuple[Split, Floats]]
) -> tuple[Plot, Plot]:
    """The curve among the points at hand, with `others` as thin ones; and the same curve among fresh points."""
    x = np.append(split.at_hand.x, split.fresh.x)
    limits = padded(x.min(), x.max(), 0.03)
    across = axis_of(model.design.predictors[0], limits)
    up = axis("Probability", [-0.14, 1.14], tickvals=[0, 0.5, 1])

    def plot(description: str, traces: list[Json], moves: Json, some: Points) -> Plot:
        traces = [*traces, line("curve", width=3.5)]
        still = large(description, traces, across, up, margin={"l": 56, "r": 6, "t": 26, "b": 42})
        return Plot(figure=still, moves=moves | {"curve": curve}, dots=_dots(some))

    curve = points(*_curve(split, beta, limits))
    thin = points(*_joined([_curve(*one, limits) for one in others]))
    fresh = _drawn(split.fresh)
    p = expit(beta @ split.matrix(fresh.x))
    bad = abs(fresh.events - p) > 1 - BAD_MISS
    misses = points(*segments(fresh.x[bad], fresh.events[bad], fresh.x[bad], p[bad]))
    checks = [
        line("misses", color="@accent/0.45", width=1.2, name="Bad miss"),
        markers("shares", *split.fresh_shares, 9, {"color": "@good", "symbol": "square"}, name="Share"),
    ]
    earlier = [*legend(model), line("others", color="@muted/0.6", width=1.3)]
    return (
        plot("The curve among the points at hand", earlier, {"others": thin}, _drawn(split.at_hand)),
        plot("The same curve among fresh points", checks, {"misses": misses}, fresh),
    )


def _curve(split: Split, beta: Floats, limits: list[float]) -> tuple[Floats, Floats]:
    """Through the places of the points at hand too, as a spike at one of them can be very narrow."""
    own = split.at_hand.x[:: 1 + len(split.at_hand.x) // 120]
    x = np.union1d(np.append(np.linspace(split.powers.low, split.powers.high, 201), limits), own)
    return x, expit(beta @ split.matrix(x))


def _joined(lines: Sequence[tuple[np.ndarray, np.ndarray]]) -> tuple[Floats, Floats]:
    """Several lines as the x and y of one with gaps."""
    x, y = (np.concatenate([[], *(np.append(one[way], np.nan) for one in lines)]) for way in (0, 1))
    return x, y


def _drawn(some: Points) -> Points:
    """The first of each class, which are in random order."""
    rows = np.concatenate([np.flatnonzero(some.events == kind)[:MOST_DRAWN] for kind in (1, 0)])
    return Points(some.x[rows], some.events[rows])


def _dots(some: Points) -> Markers:
    """Each class spreads outwards from its own end of the scale."""
    spread = np.random.default_rng(0).random(len(some.x)) * 1.4 * SPREAD
    up = some.events + (2 * some.events - 1) * spread
    return {"across": listed(some.x), "up": listed(up, 3), "events": some.events.astype(int).tolist()}
