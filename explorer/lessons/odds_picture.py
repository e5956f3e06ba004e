"""Three scales, one above another, with bands that show how each stretches the one before."""

from functools import cache

import numpy as np
from scipy.special import expit

from explorer.lessons.pictures import area, grip, label, large, plot, segments, to
from explorer.present.charts import Json, line, markers
from explorer.stats.likelihood import Floats
from explorer.stats.odds import Chance

# Each scale's values at the left and right edge. Across the picture is 0 to 1, and the rows are 2, 1 and 0.
SCALES = {"Probability": (0, 1), "Odds": (0, 8), "Log-odds": (-4, 4)}
_ROWS = np.array([2.0, 1, 0])
_BETWEEN = np.linspace(0, 1, 25)


def probability_at(scale: str, across: float) -> float:
    """The probability that a place on one of the scales stands for."""
    value = float(np.interp(across, [0, 1], SCALES[scale]))
    return {"Probability": value, "Odds": value / (1 + value), "Log-odds": float(expit(value))}[scale]


def _places(chance: Chance) -> Floats:
    """Across, per scale. A value that is off its scale waits at the end."""
    values = (chance.probability, chance.odds, chance.log_odds)
    return np.array([np.interp(one, ends, [0, 1]) for one, ends in zip(values, SCALES.values(), strict=True)])


def _thread(wins: float, losses: float) -> tuple[Floats, Floats]:
    """A smooth line through one chance's place on all three scales."""
    places = _places(Chance(np.array(wins, float), np.array(losses, float)))
    ease = _BETWEEN**2 * (3 - 2 * _BETWEEN)
    across = places[:-1, None] + np.diff(places)[:, None] * ease
    return across.ravel(), (_ROWS[:-1, None] - _BETWEEN).ravel()


@cache
def _scales() -> Json:
    even_x, up = _thread(1, 1)
    traces = [
        area(name, f"@{name}/0.14", [*even_x, edge, edge], [*up, 0, 2])
        for name, edge in (("other", 0), ("event", 1))
    ]
    traces += [line(f"tenth-{wins}", *_thread(wins, 10 - wins), "@paper/0.9", 1.5) for wins in range(1, 9)]
    notes = []
    for row, (name, (low, high)) in zip(_ROWS.tolist(), SCALES.items(), strict=True):
        ticks = np.linspace(0, 1, 11 if high == 1 else 9)
        traces.append(
            line(
                name,
                *segments(
                    [0, *ticks], [row, *[row] * len(ticks)], [1, *ticks], [row, *[row - 0.04] * len(ticks)]
                ),
            )
        )
        texts = [f"{low + tick * (high - low):g}".replace("-", "−") for tick in ticks]
        notes += [
            label(text, tick, row, "@ink", yshift=-22)
            for text, tick in zip(texts, ticks.tolist(), strict=True)
        ]
        notes.append(label(name, 0, row, "@ink", 17, xanchor="right", xshift=-20, yshift=10))
        span = f"{'−∞' if low else 0} to {1 if high == 1 else '∞'}"
        notes.append(label(span, 0, row, xanchor="right", xshift=-20, yshift=-10))
    notes += [
        label("Losing is likelier", 0.25, 2, "@other", yshift=52),
        label("Winning is likelier", 0.75, 2, "@event", yshift=52),
    ]
    arrows = {"symbol": ["triangle-right", "triangle-right", "triangle-left"]}
    traces += [
        markers("endless", [1.012, 1.012, -0.012], [1, 0, 0], 13, arrows),
        line("mirror", color="@muted", width=2, dash="dot", name="The chance of losing"),
        markers("mirror-places", size=9, marker={"color": "@muted"}),
        line("thread", color="@accent", width=4, name="The chance of winning"),
    ]
    hidden = {"visible": False}
    return large(
        "One chance as a probability, as odds and as log-odds",
        traces,
        hidden | {"range": [-0.03, 1.03]},
        hidden | {"range": [-0.2, 2.4]},
        margin={"l": 92, "r": 8, "t": 4, "b": 30},
        annotations=notes,
        legend={"orientation": "h", "x": 0, "y": 0, "yanchor": "top", "traceorder": "reversed"},
    )


def odds_plot(chance: Chance, texts: list[str]) -> Json:
    """`texts` are the chance as written on each scale."""
    wins, losses = float(chance.wins), float(chance.losses)
    moves = {
        "thread": to(*_thread(wins, losses)),
        "mirror": to(*_thread(losses, wins)),
        "mirror-places": to(_places(Chance(chance.losses, chance.wins)), _ROWS),
    }
    grips = [
        grip(name, name, (across, row), [(0, row), (1, row)]) | {"text": text, "above": True}
        for name, text, across, row in zip(SCALES, texts, _places(chance), _ROWS, strict=True)
    ]
    return plot(_scales(), moves, grips=grips)
