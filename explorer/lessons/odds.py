"""Lesson 1: probability, odds and log-odds."""

import numpy as np

from explorer.lessons.lesson import LN, Lesson, Page, Task, Tile
from explorer.lessons.odds_picture import SCALES, odds_plot, probability_at
from explorer.present.charts import Json
from explorer.stats.odds import Chance
from explorer.text import counted, fixed, number

# A dragged marker is counted out of this many games, which is also the most of either kind.
_GAMES = 100
_TEXT = (
    "**Probability** is wins out of all games. **Odds** are wins per loss.",
    "Odds are lopsided: every poor chance is squeezed between 0 and 1, while the good ones run on for ever.",
    "Their natural logarithm, the **log-odds**, evens this out. Logistic regression works on that scale.",
)
_FORMULA = (["odds = ", ("p", "1 − p")], ["log-odds = ln ", ("p", "1 − p")], [LN])


class OddsLesson(Lesson):
    name = "Odds"
    title = "Three ways to say how likely"
    task = Task(
        ("Make the odds 1 : 4. Guess the probability before you look.",),
        "Odds of 1 : 4 are one win in five games, so the probability is 0.2, not 0.25. "
        "Swap wins and losses, and the log-odds only change sign.",
    )
    takes_data = False

    def __init__(self) -> None:
        pass

    @classmethod
    def example(cls) -> Lesson:
        return cls()

    def moved(self, controls: Json, message: Json) -> Json:
        for scale in message.keys() & SCALES.keys():
            wins = round(_GAMES * probability_at(scale, message[scale][0]))
            return {"games": [wins, _GAMES - wins]}
        return controls | message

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
            for name, sum_, text, other in zip(SCALES, sums, texts, opposite, strict=True)
        ]
        extra = {"games": {"counts": [wins, losses], "most": _GAMES}}
        return Page(
            _TEXT, _FORMULA, reading, [odds_plot(chance, texts)], tiles, [4 * wins == losses], extra=extra
        )


def _written(chance: Chance) -> list[str]:
    values = (float(chance.probability), float(chance.odds), float(chance.log_odds))
    return [_decimal(one) if np.isfinite(one) else number(one) for one in values]


def _decimal(value: float) -> str:
    """In full where that is short, and otherwise to three decimals, whose last may be a 0."""
    return fixed(value, next((n for n in range(5) if round(value, n) == value), 3))
