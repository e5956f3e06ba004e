"""Lesson 4: margins, three objectives, and what an outlier does."""

import math
from functools import cached_property

import numpy as np

from explorer.lessons.digits import Units, probability_of
from explorer.lessons.lesson import LN, Lesson, Task, method_note, part_note, rows_note
from explorer.lessons.margins import numbers as far
from explorer.lessons.margins.picture import (
    HALF,
    curve_name,
    fits_plot,
    in_units,
    objective_plot,
    outlier_reach,
    plane_plot,
)
from explorer.lessons.schema import Formula, Page, Tile
from explorer.lessons.subjects import narrowed, numeric, thinned, two_clouds
from explorer.numeric import Floats
from explorer.present.charts import Json
from explorer.present.fit.dots import Dots
from explorer.present.fit.stage import stage_of
from explorer.results.model import Model
from explorer.stats.likelihood import Cases
from explorer.stats.signed_margins import objectives
from explorer.stats.turning_line import angle_through, sides, sweep, turned
from explorer.text import MOST_DECIMALS, beside, count_text, counted, fixed

_OBJECTIVES = ("Sum of margins", "Sum of sigmoids", "Log-likelihood")
# From this margin on, both of step 2's approximations are within 0.05.
_FAR_MARGIN = 3
_TURN_TEXT = (
    "A point’s **margin** is its distance from the line: positive on its own side, negative on the wrong one.",
    "A plain sum lets one far point outvote the rest. The sigmoid σ caps each point’s say. "
    "Logistic regression maximises the third sum, of ln σ.",
)
_TURN_FORMULA: Formula = (
    ["margin m = y (w · x + b)"],
    ["Σ m,   Σ σ(m),   Σ ln σ(m)"],
    [{"note": "y is ±1, x is in units of its spread, and w has length 1"}],
    [LN],
)
_FITS_TEXT = (
    "**Least squares** punishes a yes even for lying where the line is above 1, so a point can be too far "
    "on its own side.",
    "The **log-likelihood** hardly minds a yes where the curve is close to 1. But towards 0 its penalty keeps "
    "growing: logistic regression is not immune to outliers.",
)
_FITS_FORMULA: Formula = (
    ["far on its own side: ln σ(m) ≈ 0"],
    ["far on the wrong side: ln σ(m) ≈ m"],
    [{"note": "m is the point’s margin, in log-odds"}],
    [LN],
)


class MarginLesson(Lesson):
    name = "Margins and outliers"
    short_name = "Outliers"
    title = "What can one point do?"
    about = ("Simulated: twenty points and one to move.",)
    at_work = ("Model", "check for outliers")
    steps = ("1 Turn the line", "2 Drag an outlier")
    task = Task(
        ("In step 2, drag the outlier far out on its own side.", "Then drag it far to the wrong side."),
        "On its own side it moved only least squares. On the wrong side it moved both.",
    )

    @classmethod
    def example(cls) -> Lesson:
        return cls(two_clouds())

    @staticmethod
    def lacks(model: Model) -> str:
        return "" if numeric(model) else "This lesson needs a numeric predictor."

    def page(self, controls: Json) -> Page:
        if controls.get("step"):
            return self._fits_page(controls)
        if self._plane is None:
            return self.borrowed(controls, "two different numeric predictors")
        return self._turn_page(*self._plane, controls)

    @cached_property
    def _plane(self) -> tuple[Model, Dots, Floats] | None:
        model = thinned(narrowed(self.model, numeric(self.model)[:2]))
        if model.cases.terms < 3 or model.scaling.mixes:
            return None
        return model, stage_of(model).dots, sweep(model.cases)

    @cached_property
    def _axis(self) -> tuple[Model, Dots, far.Fits]:
        model = thinned(narrowed(self.model, numeric(self.model)[:1]))
        return model, stage_of(model).dots, far.both_fits(model)

    def _turn_page(self, model: Model, dots: Dots, swept: Floats, controls: Json) -> Page:
        tip = controls.get("tip") or in_units(model, np.array([0.9, 2.1])).tolist()
        place = controls.get("outlier") or in_units(model, np.array([4.5, -1.0])).tolist()
        angle, outlier = angle_through(*far.outlier_at(model, tip).x[1:, 0]), far.outlier_at(model, place)
        beta, cases = turned(angle), far.joined(model.cases, outlier)
        plots = [plane_plot(model, dots, beta, tip, place, outlier.x[:, 0])]
        together = swept + sweep(outlier)
        sums = zip(objectives(cases, beta), objectives(outlier, beta), strict=True)
        for name, without, both, (value, share) in zip(_OBJECTIVES, swept, together, sums, strict=True):
            decimals = 2 if cases.total < 1000 else 0
            caption = [name, fixed(value, decimals), f"Outlier adds {fixed(share, decimals)}"]
            plots.append(objective_plot(name, without, both, angle, value) | {"caption": caption})
        (fn, yes_on, tp), (fp, no_on, tn) = sides(cases, beta).astype(int).tolist()
        yes, no = model.sample.event, model.sample.non_event
        tiles = [
            Tile(f"{yes}, own side", f"{count_text(tp)}", "(+1) × (+) = +", "good"),
            Tile(f"{no}, own side", f"{count_text(tn)}", "(−1) × (−) = +", "good"),
            Tile(f"{yes}, wrong side", f"{count_text(fn)}", "(+1) × (−) = −", "accent"),
            Tile(f"{no}, wrong side", f"{count_text(fp)}", "(−1) × (+) = −", "accent"),
        ]
        on_it = f", with {counted(yes_on + no_on, 'case')} on it" if yes_on + no_on else ""
        reading = (
            f"The line is {fixed(angle, 0)}° from upright{on_it}. Turn it towards ▼, each sum’s best angle. "
            f"The outlier’s margin is {beside(float(beta @ outlier.x[:, 0]), 0)}; the dotted sums leave it out."
        )
        unseen = "Some points lie outside the picture. " * bool((abs(dots.x[1:].T) > HALF).any())
        return Page(
            _TURN_TEXT, _TURN_FORMULA, reading, plots, tiles, note=self._notes(model, dots, outlier, unseen)
        )

    def _fits_page(self, controls: Json) -> Page:
        model, dots, before = self._axis
        span = float(np.ptp(dots.across))
        units = Units(model.design.predictors[0], span)
        asked = controls.get("far", [np.median(dots.across[dots.events])])[0]
        low, high = outlier_reach(dots)
        place = units.rounded(float(np.clip(asked, low, high)))
        outlier = far.outlier_at(model, [place])
        after = far.both_fits(model, outlier)
        margin = round(float(before.logistic.at(np.array(place))), MOST_DECIMALS)
        tiles, verdict = _changes(before, after, units)
        reading = (
            f"The outlier is a “{model.sample.event}” at {units.named(place)}, {_where(margin)}: "
            f"without it, the curve there is {probability_of(margin)}. {verdict}"
        )
        is_far = max(dots.across.min() - place, place - dots.across.max()) > 0.5 * span
        met = [bool(is_far and margin > 0), bool(is_far and margin < 0)]
        method = method_note(self.model, model, "Without the outlier the classes")
        note, plot = self._notes(model, dots, outlier, method), fits_plot(model, dots, before, after, place)
        return Page(_FITS_TEXT, _FITS_FORMULA, reading, [plot], tiles, met, note)

    def _notes(self, part: Model, dots: Dots, outlier: Cases, more: str) -> str:
        weight = f"The outlier stands for {counted(int(outlier.total), 'case')}. " * (outlier.total > 1)
        return weight + part_note(self.model, part) + more + rows_note(self.model, part, dots)


def _where(margin: float) -> str:
    if not margin:
        return "on neither side"
    return f"{'far ' * (abs(margin) >= _FAR_MARGIN)}on {'its own' if margin > 0 else 'the wrong'} side"


def _changes(before: far.Fits, after: far.Fits, units: Units) -> tuple[list[Tile], str]:
    """A tile for each fit, and which boundary moved further by the numbers on them."""
    first, curve = curve_name(before), curve_name(after)
    if first != curve:
        curve = f"{first} → {curve.lower()}"
    tiles, moves = [], []
    for fit, (name, tone) in enumerate((("Least squares", "accent"), (curve, ""))):
        old, new = before.boundaries[fit], after.boundaries[fit]
        if math.isnan(old + new):
            flat = [word for word, one in (("without", old), ("with", new)) if math.isnan(one)]
            note = f"Flat {' and '.join(flat)} the outlier"
        else:
            move, words = units.distance(old, new)
            moves.append(move)
            note = f"Moved by {words}, and {_steepness(after.lines[fit].slope / before.lines[fit].slope)}"
        value = " → ".join("none" if math.isnan(one) else units.text(one) for one in (old, new))
        tiles.append(Tile(f"{name}: 50% boundary", value, note, tone))
    return tiles, _verdict(*moves) if len(moves) == 2 else "A flat fit has no boundary to move."


def _steepness(ratio: float) -> str:
    if ratio < 0:
        return "slopes the other way"
    return f"{count_text(round(100 * ratio))}% as steep" if ratio >= 0.01 else "under 1% as steep"


def _verdict(straight: float, curve: float) -> str:
    if straight == curve:
        return "It moves both boundaries about equally." if curve else "It hardly moves either boundary."
    return f"It moves the {'line' if straight > curve else 'curve'}’s boundary more."
