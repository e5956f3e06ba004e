"""Lesson 4: margins, three objectives, and what an outlier does."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from explorer.analysis.lessons import outlier as far
from explorer.analysis.lessons.subjects import narrowed, numeric, thinned, two_clouds
from explorer.analysis.model import Model
from explorer.analysis.words import decimals_for, fixed
from explorer.data.wording import counted
from explorer.figures.base import Json
from explorer.figures.fit.dots import Dots
from explorer.figures.fit.stage import stage_of
from explorer.figures.lessons.margins import fits_plot, in_units, objective_plot, outlier_reach, plane_plot
from explorer.model.likelihood import Cases, Floats
from explorer.model.margins import objectives
from explorer.ui.lessons.lesson import Lesson, Page, Task, Tile, part_note

_OBJECTIVES = ("Sum of margins", "Sum of sigmoids", "Log-likelihood")
_TURN_TEXT = (
    "A point’s **margin** is its distance from the line: positive on its own side, negative on the wrong one.",
    "A plain sum lets one far point outvote the rest. The sigmoid σ caps each point’s say. "
    "Logistic regression maximises the third sum, of log σ.",
)
_TURN_FORMULA = (
    ["margin m = y (w · x + b)"],
    ["Σ m,   Σ σ(m),   Σ log σ(m)"],
    [{"note": "y is +1 or −1. The slopes w (length 1) and intercept b set the line."}],
)
_FITS_TEXT = (
    "**Least squares** punishes a point for being too far on its own side, so that point drags the line.",
    "The **log-likelihood** lets such a point be. But on the wrong side its penalty keeps growing: "
    "logistic regression is not immune to outliers.",
)
_FITS_FORMULA = (
    ["far on its own side: log σ(m) ≈ 0"],
    ["far on the wrong side: log σ(m) ≈ m"],
    [{"note": "m is the point’s margin"}],
)


class MarginLesson(Lesson):
    name = "Margins and outliers"
    title = "What can one point do?"
    about = "Simulated: twenty points and one to move."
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
            note = "This step needs two different numeric predictors, so it shows the example."
            return replace(self.shared_example().page(controls), note=note)
        return self._turn_page(*self._plane, controls)

    @cached_property
    def _plane(self) -> tuple[Model, Dots, Floats] | None:
        model = thinned(narrowed(self.model, numeric(self.model)[:2]))
        if model.cases.terms < 3 or model.scaling.mixes:
            return None
        return model, stage_of(model).dots, far.sweep(model.cases)

    @cached_property
    def _axis(self) -> tuple[Model, Dots, tuple[far.Rule, far.Rule]]:
        model = thinned(narrowed(self.model, numeric(self.model)[:1]))
        return model, stage_of(model).dots, far.both_fits(model)[:2]

    def _turn_page(self, model: Model, dots: Dots, swept: Floats, controls: Json) -> Page:
        tip = controls.get("tip") or in_units(model, np.array([0.9, 2.1])).tolist()
        place = controls.get("outlier") or in_units(model, np.array([4.5, -1.0])).tolist()
        angle, outlier = far.angle_through(model, tip), far.outlier_at(model, place)
        beta, cases = far.turned(angle), far.joined(model.cases, outlier)
        plots = [plane_plot(model, dots, beta, tip, place, outlier.x[:, 0])]
        together = swept + far.sweep(outlier)
        sums = zip(objectives(cases, beta), objectives(outlier, beta), strict=True)
        for name, without, both, (value, share) in zip(_OBJECTIVES, swept, together, sums, strict=True):
            decimals = 2 if cases.total < 1000 else 0
            caption = [name, fixed(value, decimals), f"The outlier adds {fixed(share, decimals)}"]
            plots.append(objective_plot(name, without, both, angle, value) | {"caption": caption})
        four, yes, no = far.four_cases(cases, beta), model.sample.event, model.sample.non_event
        tiles = [
            Tile(f"{yes}, own side", f"{four.tp:,}", "(+1) × (+) = +", "good"),
            Tile(f"{no}, own side", f"{four.tn:,}", "(−1) × (−) = +", "good"),
            Tile(f"{yes}, wrong side", f"{four.fn:,}", "(+1) × (−) = −", "accent"),
            Tile(f"{no}, wrong side", f"{four.fp:,}", "(−1) × (+) = −", "accent"),
        ]
        reading = (
            f"The line is at {fixed(angle, 0)}°. Turn it towards ▼, the best angle by each sum. "
            f"The outlier’s margin is {fixed(float(beta @ outlier.x[:, 0]), 2)}; the dotted sums leave it out."
        )
        note = f"Each axis is scaled by its predictor’s spread. {self._notes(model, dots, outlier)}"
        return Page(_TURN_TEXT, _TURN_FORMULA, reading, plots, tiles, note=note)

    def _fits_page(self, controls: Json) -> Page:
        model, dots, before = self._axis
        low, high = outlier_reach(dots)
        place = controls.get("far", [float(np.median(dots.across[dots.events]))])[0]
        outlier = far.outlier_at(model, [place])
        *after, firth = far.both_fits(model, outlier)
        own_side = float(before[1].beta @ outlier.x[:, 0]) > 0
        is_far = max(dots.across.min() - place, place - dots.across.max()) > 0.5 * np.ptp(dots.across)
        decimals = decimals_for(float(np.ptp(dots.across)))
        names = ("Least squares", "Firth’s curve" if firth else "Logistic")
        tiles = [
            Tile(f"{name}: 50% boundary", *_change(old, new, decimals), tone)
            for name, old, new, tone in zip(names, before, after, ("accent", ""), strict=True)
        ]
        where = f"{'far out ' if is_far else ''}on {'its own' if own_side else 'the wrong'} side"
        at = f"{model.design.predictors[0].name} {fixed(place, decimals)}"
        reading = f"The outlier is a “{model.sample.event}” at {at}, {where}."
        plots = [fits_plot(model, dots, before, (after[0], after[1]), float(np.clip(place, low, high)))]
        met = [bool(is_far and own_side), bool(is_far and not own_side)]
        return Page(_FITS_TEXT, _FITS_FORMULA, reading, plots, tiles, met, self._notes(model, dots, outlier))

    def _notes(self, part: Model, dots: Dots, outlier: Cases) -> str:
        weight = (
            f"The outlier stands for {counted(int(outlier.total), 'case')}. " if outlier.total > 1 else ""
        )
        return weight + part_note(self.model, part, dots)


def _change(old: far.Rule, new: far.Rule, decimals: int) -> tuple[str, str]:
    if math.isnan(old.boundary + new.boundary):
        return "None", "The fit is flat, with or without the outlier."
    kept = new.beta[1] / old.beta[1]
    slope = f"{kept:.0%} as steep" if kept >= 0 else "slopes the other way"
    moved = f"Moved by {fixed(abs(new.boundary - old.boundary), decimals)}, and {slope}"
    return f"{fixed(old.boundary, decimals)} → {fixed(new.boundary, decimals)}", moved
