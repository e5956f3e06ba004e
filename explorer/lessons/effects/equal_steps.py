"""One step along the curve, from wherever the case is: the odds, the probability and the ratio of risks."""

import math

import numpy as np
from scipy.special import expit, log_expit

from explorer.lessons.digits import Units, rounds_to
from explorer.lessons.lesson import method_note, part_note
from explorer.lessons.lines.numbers import log_odds_line
from explorer.lessons.pictures import axis_of, grip, large, legend
from explorer.lessons.schema import Formula, Page, Plot, Tile
from explorer.numeric import Floats
from explorer.present.charts import Json, area, axis, line, markers, padded, points
from explorer.present.fit.stage import stage_of
from explorer.results.model import Model
from explorer.text import amount, as_written, chance, fixed, number, odds_ratio_text, with_unit

# A change in probability below this has faded.
FADED = 0.03
_STEPS_ACROSS = 10
_STEEPEST_STEP = 1.5  # in log-odds
_MOST_STAIRS = 40
_TEXT = (
    "Each equal step adds the same to the log-odds, so it multiplies the odds by the same factor everywhere: "
    "the **odds ratio**.",
    "The change in probability is largest at 50%, and fades towards both ends. "
    "So an odds ratio is not a **ratio of risks**.",
)
_FORMULA: Formula = (["odds ratio = exp(slope × step)"], ["ratio of risks = ", ("p after", "p before")])


class EqualSteps:
    def __init__(self, whole: Model, model: Model) -> None:
        """`model` is the part of `whole` with one numeric predictor."""
        predictor = model.design.predictors[0]
        x = model.sample.values[predictor.name]
        self.model, self.line, self.dots = model, log_odds_line(model), stage_of(model).dots
        self.note = part_note(whole, model) + method_note(whole, model) + self.dots.note
        low, high = float(x.min()), float(x.max())
        self.units, self.limits = Units(predictor, high - low), padded(low, high)
        size = min((high - low) / _STEPS_ACROSS, _STEEPEST_STEP / (abs(self.line.slope) or math.ulp(0)))
        self.whole = not predictor.dated and bool((x == x.round()).all())
        self.step = self.units.round_step(max(size, 1) if self.whole else size)
        self.log_ratio = self.line.slope * self.step
        self.reach = low, high - self.step
        self.starts = np.linspace(*self.reach, 161)
        self.stills = self._stills()

    def page(self, controls: Json) -> Page:
        low, high = self.reach
        asked = float(np.clip(controls.get("case", [low + 0.3 * (high - low)])[0], low, high))
        x = round(asked) if self.whole else self.units.rounded(asked)
        before = float(self.line.at(np.array(x)))
        after = before + self.log_ratio
        change = abs(float(expit(after) - expit(before)))
        # A step that is centred on 50% changes the probability by tanh(log ratio / 4), and none by more.
        share = change / (math.tanh(abs(self.log_ratio) / 4) or 1)
        tiles = [_odds_tile(before, self.log_ratio), *_probability_tiles(before, after)]
        plots = [self._main(x), *self._traces(x)]
        met = [share >= 0.98, change < FADED - 0.0005, False]
        return Page(_TEXT, _FORMULA, self._reading(x, share), plots, tiles, met, self.note)

    def _reading(self, x: float, share: float) -> str:
        """`share` is this step's change in probability, out of the largest that a step can make."""
        units, end, unit = self.units, x + self.step, self.units.predictor.unit
        size = units.distance(x, end)[1] if units.predictor.dated else with_unit(amount(self.step), unit)
        text = amount if self.whole else units.text
        lead = f"From {units.predictor.name} {text(x)} to {with_unit(text(end), unit)}"
        if not self.log_ratio:
            return f"{lead} nothing changes: the curve is flat, so the odds ratio is 1."
        where = (
            "about as much as it ever can"
            if share >= 0.98
            else f"{'far ' * (share < 0.25)}less than in a step centred on 50%"
        )
        return (
            f"{lead} the odds are multiplied by {_factor(self.log_ratio)}, as for any step of {size}. "
            f"The probability {'rises' if self.log_ratio > 0 else 'falls'} {where}."
        )

    def _stills(self) -> list[Json]:
        model, x = self.model, np.linspace(self.limits[0], self.limits[1], 241)
        traces = [
            *legend(model),
            line("stairs", color="@accent/0.45", width=1.5, name="Equal steps"),
            line("curve", x, expit(self.line.at(x)), width=4),
            line("step", color="@accent", width=5),
            markers("after", size=13, marker={"color": "@accent"}),
        ]
        up = axis("Probability", [-0.14, 1.14], tickvals=[0, 0.5, 1])
        across = axis_of(model.design.predictors[0], self.limits)
        found = [large("Equal steps along the curve", traces, across, up, margin={"b": 46})]
        names = "The odds ratio", "The change in probability", "The ratio of risks"
        for name, color, heights in zip(
            names, ("@good", "@accent", "@ink"), self._heights(self.starts), strict=True
        ):
            traces = [
                area(
                    "under", f"{color}/0.14", [self.reach[0], *self.starts, self.reach[1]], [0, *heights, 0]
                ),
                line("all", self.starts, heights, color, 2.5),
                markers("now", size=12, marker={"color": "@paper", "line": {"color": color, "width": 3}}),
            ]
            hidden = ({"visible": False, "range": ends} for ends in (padded(*self.reach), [-0.2, 1.2]))
            margin = {"l": 4, "r": 4, "t": 2, "b": 0}
            found.append(large(f"{name}, by where the step starts", traces, *hidden, margin=margin))
        return found

    def _heights(self, x: Floats) -> list[Floats]:
        """Each effect's size as a share of the most that it can be. The ratios are on one logarithmic scale."""
        if not self.log_ratio:
            return [np.zeros_like(x)] * 3
        before, after = self.line.at(x), self.line.at(x) + self.log_ratio
        change = (expit(after) - expit(before)) / math.tanh(self.log_ratio / 4)
        return [np.ones_like(x), change, (log_expit(after) - log_expit(before)) / self.log_ratio]

    def _main(self, x: float) -> Plot:
        treads = x + self.step * np.arange(-_MOST_STAIRS, _MOST_STAIRS + 1)
        across, up = treads.repeat(2)[1:], expit(self.line.at(treads)).repeat(2)[:-1]
        own = slice(2 * _MOST_STAIRS, 2 * _MOST_STAIRS + 3)
        moves = {
            "stairs": points(across, up),
            "step": points(across[own], up[own]),
            "after": points(across[own][-1:], up[own][-1:]),
        }
        track = np.column_stack([self.starts, expit(self.line.at(self.starts))])
        case = grip("case", "Case", (x, up[own][0]), track) | {"above": self.log_ratio > 0}
        return Plot(figure=self.stills[0], moves=moves, dots=self.dots.markers(), grips=[case])

    def _traces(self, x: float) -> list[Plot]:
        heights = self._heights(np.array([float(x)]))
        return [
            Plot(figure=still, moves={"now": points([x], height)})
            for still, height in zip(self.stills[1:], heights, strict=True)
        ]


def _factor(log_ratio: float) -> str:
    return odds_ratio_text(log_ratio, 3 if abs(log_ratio) < 0.1 else 4) if log_ratio else "1"


def _odds_tile(before: float, log_ratio: float) -> Tile:
    """The factor keeps its digits, and the odds take as many as make the product come out."""
    factor, after = _factor(log_ratio), before + log_ratio
    note = f"from {odds_ratio_text(before)} to {odds_ratio_text(after)}"
    if max(abs(before), abs(after), abs(log_ratio)) < 15:
        old, new = math.exp(before), math.exp(after)
        products = (
            f"{number(old, first)} × {factor} = {number(new, last)}"
            for last in (3, 2)
            for first in (3, 4, 5)
            if rounds_to(as_written(old, first) * float(factor.replace(",", "")), number(new, last))
        )
        note = next(products, note)
    return Tile("Odds ratio", f"× {factor}", note, "good")


def _probability_tiles(before: float, after: float) -> list[Tile]:
    """Both probabilities, with the decimals that it takes to give their difference and their ratio."""
    old, new = 100 * float(expit(before)), 100 * float(expit(after))
    log_ratio = float(log_expit(after) - log_expit(before))
    ratio = odds_ratio_text(log_ratio, 2) if abs(log_ratio) > 1e-5 else "1.0000"
    change = fixed(new - old, 1) if abs(new - old) >= 1 or old == new else number(new - old, 1)
    note = f"from {chance(old / 100)} to {chance(new / 100)}"
    notes = note, note
    for decimals in range(1, 7):
        first, last = round(old, decimals), round(new, decimals)
        inside = min(first, last) > 0 and max(first, last) < 100
        if inside and rounds_to(last - first, change) and rounds_to(last / first, ratio):
            start, end = fixed(old, decimals), fixed(new, decimals)
            notes = f"from {start}% to {end}%", f"{end} ÷ {start} = {ratio}"
            break
    if abs(new - old) < 1e-5 and before != after:
        change = "about 0"
    elif new > old:
        change = f"+{change}"
    return [
        Tile("Change in probability", f"{change} points", notes[0], "accent"),
        Tile("Ratio of risks", f"× {ratio}", notes[1]),
    ]
