"""Lesson 5: how much the cutoff matters, up to separation."""

import numpy as np

from explorer.analysis.choice import Study, study_of
from explorer.analysis.lessons.pull import classes_of, steeper
from explorer.analysis.lessons.subjects import MOST_REFITTED, thinned, two_bells
from explorer.analysis.measures import any_cutoff_helps
from explorer.analysis.model import Model
from explorer.analysis.story import NO_BEST_CURVE
from explorer.analysis.words import fixed, number, probability
from explorer.cutoff.cutoffs import NEARLY_BEST
from explorer.cutoff.settings import Settings
from explorer.figures.base import Json
from explorer.figures.fit.stage import stage_of
from explorer.figures.lessons.cutoff import mirrored_plot, pull_plot, youden_plot
from explorer.ui.lessons.lesson import Lesson, Page, Task, rows_note

_WIDE = 0.5
_TEXT = (
    "The curve gives a probability. A **cutoff** turns it into a decision: yes at or above it.",
    "When the classes lie close, only a narrow range of cutoffs does well, and the choice matters. "
    "Far apart, nearly any will do.",
)
_FORMULA = (
    ["J = ", ("yeses caught", "all yeses"), " − ", ("false alarms", "all noes")],
    [{"note": f"Good: Youden’s J within {NEARLY_BEST} of its best"}],
)


class CutoffLesson(Lesson):
    name = "The cutoff"
    title = "Does the cutoff matter?"
    about = "Simulated: two equal classes of 200."
    task = Task(
        ("Pull until the good cutoffs cover half the scale.", "Keep pulling until nothing overlaps."),
        "That is separation. With no case on the wrong side, a steeper curve is always more likely, "
        "so maximum likelihood has no answer.",
    )

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.classes = classes_of(model)
        if model.cases.rows > MOST_REFITTED:
            self.classes = classes_of(thinned(self.classes.pulled(self.classes.gap)))
        self.opening = max(self.classes.gap, self.classes.gaps[0])
        self.dots = stage_of(self.classes.pulled(self.opening)).dots

    @classmethod
    def example(cls) -> Lesson:
        return cls(two_bells())

    def moved(self, controls: Json, message: Json) -> Json:
        for name, side in (("event", 1), ("other", -1)):
            if name in message:
                gap = 2 * side * self.classes.sign * (message[name][0] - self.classes.middle)
                return {"gap": float(np.clip(gap, *self.classes.gaps))}
        return controls

    def page(self, controls: Json) -> Page:
        gap = controls.get("gap", self.opening)
        pulled = self.classes.pulled(gap)
        study = study_of(pulled, Settings())
        climb = steeper(pulled) if pulled.separation != "none" else []
        low, high = study.good_range
        helps = any_cutoff_helps(study)
        good = f"{probability(low)} to {probability(high)}" if helps else "none"
        plots = [
            pull_plot(self.classes, self.dots, gap, pulled, [beta for beta, _ in climb]),
            mirrored_plot(study) | {"caption": ["Good cutoffs", good]},
            youden_plot(study) | {"caption": ["Youden’s J, at best", fixed(study.best_j, 2)]},
        ]
        met = [helps and high - low >= _WIDE, bool(climb)]
        reading = _reading(study, [value for _, value in climb])
        return Page(_TEXT, _FORMULA, reading, plots, (), met, rows_note(self.model, pulled, self.dots))


def _reading(study: Study, climb: list[float]) -> str:
    if climb:
        values = ", ".join(number(value, 2) for value in climb)
        return f"{NO_BEST_CURVE} The thin ones have log-likelihoods {values}. The thick one is Firth’s compromise."
    if not any_cutoff_helps(study):
        return "The classes lie on top of each other, so no cutoff does better than guessing."
    low, high = study.good_range
    advice = "The choice hardly matters." if high - low >= _WIDE else "Pull the classes apart."
    return f"The good cutoffs cover {high - low:.0%} of the scale. {advice}"
