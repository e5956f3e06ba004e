"""One predictor's odds ratio, alone and beside a second predictor."""

import math
from itertools import count

import numpy as np

from explorer.lessons.effects.bars import Bars, split_at
from explorer.lessons.effects.strata import strata_of
from explorer.lessons.lesson import method_note, part_note
from explorer.lessons.schema import Formula, Page, Tile
from explorer.present.charts import Json
from explorer.present.model.effects import change_words, doubt
from explorer.present.phrases import sentences
from explorer.results.effects import marginal_changes
from explorer.results.model import Model
from explorer.results.typical_values import typical_values_of
from explorer.text import MOST_DECIMALS, odds_ratio_text, quoted, shortened, whole_percent

_TEXT = (
    "Alone, a predictor’s odds ratio compares everyone. Add a second, and it compares cases that are "
    "**alike** in that one. It can shrink, grow or reverse.",
    "Each bar is as wide as its share of its group. A group can trail overall just by being where a yes is rare.",
)
_FORMULA: Formula = (
    ["log-odds = b₀ + b₁x₁ + b₂x₂"],
    [{"note": "The odds ratio is exp(b₁), with x₂ held still"}],
)
_SAME = "stays about the same"
# That is, its log odds ratio moves by no more than this share of itself, held within these sizes.
_SAME_SHARE, _SAME_SIZES = 0.1, (0.01, 0.1)
# Two groups lie in different strata if their shares differ by this much.
_UNEVEN = 0.1


def verdict(alone: float, beside: float) -> str:
    """What becomes of an effect, from its two log odds ratios."""
    if abs(beside - alone) <= np.clip(_SAME_SHARE * abs(alone), *_SAME_SIZES):
        return _SAME
    if not beside:
        return "vanishes"
    if alone * beside < 0:
        return "reverses"
    return "grows" if abs(beside) > abs(alone) else "shrinks"


class AddedPredictor:
    def __init__(self, whole: Model, alone: Model, both: Model) -> None:
        """`alone` and `both` are the parts of `whole` with its first predictor, and its first two."""
        first, self.second = both.design.predictors
        change = marginal_changes(typical_values_of(alone))[0]
        self.compares, self.lead = change_words(both, change)
        self.logs, self.limits = [], []
        for model in (alone, both):
            x = model.matrix(
                typical_values_of(model).values({first.name: [change.before, change.after]}, 2), 2
            )
            contrast = x[:, 1] - x[:, 0]
            self.logs.append(round(float(contrast @ model.estimate.beta), MOST_DECIMALS))
            self.limits.append(model.profile.interval(contrast))
        self.silent = both.is_silent_on(contrast)
        self.verdict = verdict(*self.logs)
        self.ratios = _ratios(self.logs, distinct=self.verdict != _SAME)
        self.strata = strata_of(both, change)
        is_bare = not (first.levels or first.dated)  # "under 30" says nothing alone
        self.groups = [f"{shortened(first.name, 12)} " * is_bare + name for name in self.strata.groups]
        self.event = whole.short_event_name
        self.bars = Bars(both, self.strata, self.groups, self.event)
        self.note = sentences(
            part_note(whole, both).strip(),
            method_note(whole, both, "With both predictors the classes").strip(),
            f"The bars halve {quoted(first.name)}; the odds ratios use its values." * (change.form == "step"),
            "The bars show two of its categories." * (len(first.levels) > 2),
            "An odds ratio can grow just because the added predictor is strong." * (self.verdict == "grows"),
        )

    def page(self, controls: Json) -> Page:
        split = split_at(controls.get("split", [0])[0])
        added = split == 1
        tiles = [
            self._tile(0, self.compares, True),
            self._tile(1, f"With {self.second.name} added", added),
            self._spread(added),
        ]
        if added:
            reading = self._reading()
        else:
            reading = (
                f"{self.lead} {self.ratios[0]} times the odds of {quoted(self.event)}. Drag the handle right."
            )
        return Page(
            _TEXT, _FORMULA, reading, [self.bars.plot(split)], tiles, [False, False, added], self.note
        )

    def _reading(self) -> str:
        if self.silent:
            return f"Among cases alike in {self.second.name}, the data say nothing about {self.compares}."
        shares = self.strata.shares[:, self.strata.below_average].sum(axis=1)
        uneven = abs(shares[1] - shares[0]) >= _UNEVEN and self.verdict != _SAME
        return sentences(
            f"With {self.second.name} added, the effect {self.verdict}: {self.ratios[0]} becomes {self.ratios[1]}"
            f"{', whose gap from 1 could be chance' * bool(self.logs[1] and doubt(self.limits[1]))}.",
            f"{quoted(self.groups[shares.argmax()])} cases fall more often where {quoted(self.event)} is rarer."
            * bool(uneven),
        )

    def _tile(self, which: int, label: str, shown: bool) -> Tile:
        if not shown or (which and self.silent):
            return Tile(label, "?", "Too little overlap" if shown else "Not added yet")
        low, high = (_ratio(one) for one in self.limits[which])
        return Tile(label, self.ratios[which], f"95% interval {low} to {high}")

    def _spread(self, shown: bool) -> Tile:
        """How much of each group is in the strata where the event is rare."""
        strata, low = self.strata, self.strata.below_average
        if not shown:
            return Tile("Where each group is", "?", "Split the bars to see")
        if not low.any():
            return Tile("Where each group is", "No matter", "Every pair has the same share")
        shares = " and ".join(map(whole_percent, strata.shares[:, low].sum(axis=1)))
        return Tile("Share in the shaded part", shares, f"of {self.groups[0]} and of {self.groups[1]}")


def _ratio(log_ratio: float, more: int = 0) -> str:
    """With the Model page's digits, and `more`."""
    if math.isinf(log_ratio):
        return "∞" if log_ratio > 0 else "0"
    return odds_ratio_text(log_ratio, (3 if log_ratio > 0.1 else 2) + more) if log_ratio else "1"


def _ratios(logs: list[float], distinct: bool) -> list[str]:
    """Where they are said to differ, with the digits that show it."""
    written = ([_ratio(one, more) for one in logs] for more in count())
    return next(texts for texts in written if not distinct or texts[0] != texts[1])
