"""Lesson 1: probability, odds and log-odds."""

from functools import cache
from typing import Literal

import numpy as np
from scipy.special import expit

from explorer.lessons.lesson import LN, Lesson, Task
from explorer.lessons.pictures import grip, label, large, segments
from explorer.lessons.schema import MOST_GAMES, Extras, Formula, Moves, Page, Plot, Tile
from explorer.numeric import Floats
from explorer.present.charts import Json, area, line, markers, points
from explorer.stats.odds import Chance
from explorer.text import counted, number, short_decimal

_TEXT = (
    "**Probability** is wins out of all games. **Odds** are wins per loss.",
    "Odds are lopsided: every poor chance is squeezed between 0 and 1, while the good ones run on for ever.",
    "Their natural logarithm, the **log-odds**, evens this out. Logistic regression works on that scale.",
)
_FORMULA: Formula = (["odds = ", ("p", "1 − p")], ["log-odds = ln ", ("p", "1 − p")], [LN])
_Scale = Literal["Probability", "Odds", "Log-odds"]
# Each scale's values at the left and right edge. Across the picture is 0 to 1, and the rows are 2, 1 and 0.
_SCALES: dict[_Scale, tuple[int, int]] = {"Probability": (0, 1), "Odds": (0, 8), "Log-odds": (-4, 4)}
_ROWS = np.array([2.0, 1, 0])
_BETWEEN = np.linspace(0, 1, 25)


class OddsLesson(Lesson):
    name = "Odds"
    title = "Three ways to say how likely"
    task = Task(
        ("Make the odds 1 : 4. Guess the probability before you look.",),
        "Odds of 1 : 4 are one win in five games, so the probability is 0.2, not 0.25. "
        "Swap wins and losses, and the log-odds only change sign.",
    )
    at_work = ("Model", "see odds ratios")
    takes_data = False

    def __init__(self) -> None:
        pass

    @classmethod
    def example(cls) -> Lesson:
        return cls()

    def moved(self, controls: Json, message: Moves) -> Json:
        for scale in _SCALES:
            if scale in message:
                wins = round(MOST_GAMES * _probability_at(scale, message[scale][0]))
                return {"games": [wins, MOST_GAMES - wins]}
        return {"games": message["games"]} if any(message.get("games", ())) else controls

    def page(self, controls: Json) -> Page:
        wins, losses = controls.get("games", (5, 3))
        chance = Chance(np.array(wins, float), np.array(losses, float))
        losing = Chance(chance.losses, chance.wins)
        texts, opposite = _written(chance), _written(losing)
        sums = (f"{wins} ÷ {wins + losses}", f"{wins} : {losses}", f"ln({wins} ÷ {losses})")
        lean = "Winning is likelier" if wins > losses else "Losing is likelier"
        reading = f"{counted(wins, 'win')} and {counted(losses, 'loss', 'losses')}. " + (
            "An even chance: the odds are 1 and the log-odds 0."
            if wins == losses
            else f"{lean}, so the odds are {'above' if wins > losses else 'below'} 1 and the log-odds "
            f"{'positive' if wins > losses else 'negative'}."
        )
        tiles = [
            Tile(name, f"{sum_} = {text}", f"Of losing: {other}")
            for name, sum_, text, other in zip(_SCALES, sums, texts, opposite, strict=True)
        ]
        extra: Extras = {"games": {"counts": [wins, losses], "most": MOST_GAMES}}
        return Page(
            _TEXT, _FORMULA, reading, [_odds_plot(chance, texts)], tiles, [4 * wins == losses], extra=extra
        )


def _written(chance: Chance) -> list[str]:
    values = (float(chance.probability), float(chance.odds), float(chance.log_odds))
    return [short_decimal(one) if np.isfinite(one) else number(one) for one in values]


def _probability_at(scale: _Scale, across: float) -> float:
    """The probability that a place on one of the scales stands for."""
    value = float(np.interp(across, [0, 1], _SCALES[scale]))
    return {"Probability": value, "Odds": value / (1 + value), "Log-odds": float(expit(value))}[scale]


def _places(chance: Chance) -> Floats:
    """Across, per scale. A value that is off its scale waits at the end."""
    values = (chance.probability, chance.odds, chance.log_odds)
    return np.array(
        [np.interp(one, ends, [0, 1]) for one, ends in zip(values, _SCALES.values(), strict=True)]
    )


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
    for row, (name, (low, high)) in zip(_ROWS.tolist(), _SCALES.items(), strict=True):
        ticks = np.linspace(0, 1, 11 if high == 1 else 9)
        marks = segments(ticks, row, ticks, row - 0.04)
        traces.append(line(name, *np.hstack([segments(0, row, 1, row), marks])))
        texts = [f"{low + tick * (high - low):g}".replace("-", "−") for tick in ticks]
        notes += [
            label(text, tick, row, "@ink", yshift=-22)
            for text, tick in zip(texts, ticks.tolist(), strict=True)
        ]
        notes.append(label(name, 0, row, "@ink", 17, xanchor="right", xshift=-20, yshift=10))
        span = f"{'−∞' if low else 0} to {1 if high == 1 else '∞'}"
        notes.append(label(span, 0, row, xanchor="right", xshift=-20, yshift=-10))
    notes += [
        label("Losing is likelier", 0.25, 2, "@other", yshift=61),
        label("Winning is likelier", 0.75, 2, "@event", yshift=61),
    ]
    arrows = {"symbol": ["triangle-right", "triangle-right", "triangle-left"]}
    traces += [
        markers("endless", [1.012, 1.012, -0.012], [1, 0, 0], 13, arrows),
        line("mirror", color="@muted", width=2, dash="dot", name="Of losing"),
        markers("mirror-places", size=9, marker={"color": "@muted"}),
        line("thread", color="@accent", width=4, name="Chance of winning"),
    ]
    hidden = {"visible": False}
    return large(
        "One chance as a probability, as odds and as log-odds",
        traces,
        hidden | {"range": [-0.03, 1.03]},
        hidden | {"range": [-0.06, 2.06]},
        margin={"l": 92, "r": 8, "t": 70, "b": 54},
        annotations=notes,
        legend={
            "orientation": "h",
            "x": 0,
            "y": 0,
            "xref": "container",
            "yref": "container",
            "yanchor": "bottom",
            "traceorder": "reversed",
        },
    )


def _odds_plot(chance: Chance, texts: list[str]) -> Plot:
    """`texts` are the chance as written on each scale."""
    wins, losses = float(chance.wins), float(chance.losses)
    moves = {
        "thread": points(*_thread(wins, losses)),
        "mirror": points(*_thread(losses, wins)),
        "mirror-places": points(_places(Chance(chance.losses, chance.wins)), _ROWS),
    }
    grips = [
        grip(name, name, (across, row), [(0, row), (1, row)]) | {"text": text, "above": True}
        for name, text, across, row in zip(_SCALES, texts, _places(chance), _ROWS, strict=True)
    ]
    return Plot(figure=_scales(), moves=moves, grips=grips)
