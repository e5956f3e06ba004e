"""Lesson 5: how much the cutoff matters, up to separation."""

import numpy as np

from explorer.cutoff.cutoffs import NEARLY_BEST
from explorer.cutoff.settings import Settings
from explorer.lessons.cutoff_numbers import classes_of, steeper
from explorer.lessons.cutoff_picture import mirrored_plot, pull_plot, youden_plot
from explorer.lessons.lesson import Lesson, Page, Task, method_note, rows_note
from explorer.lessons.subjects import MOST_REFITTED, thinned, two_bells
from explorer.present.charts import Json
from explorer.present.cutoff.measures import any_cutoff_helps, good_range_text
from explorer.present.fit.stage import stage_of
from explorer.present.fit.story import NO_BEST_CURVE
from explorer.results.cutoff_study import Study, study_of
from explorer.results.model import Model
from explorer.text import apart, beside, percent, side

_WIDE = 0.5
_TEXT = (
    "The curve gives a probability. A **cutoff** turns it into a decision: yes at or above it.",
    "The closer the classes lie, the narrower the range of good cutoffs tends to be, and the more the choice "
    "matters.",
)
_FORMULA = (
    ["J = ", ("yeses caught", "all yeses"), " − ", ("false alarms", "all noes")],
    [{"note": f"Good: the unbroken range with Youden’s J within {NEARLY_BEST} of its best"}],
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
        for name, way in (("event", 1), ("other", -1)):
            if name in message:
                gap = 2 * way * self.classes.sign * (message[name][0] - self.classes.middle)
                return {"gap": float(np.clip(gap, *self.classes.gaps))}
        return controls

    def page(self, controls: Json) -> Page:
        gap = controls.get("gap", self.opening)
        pulled = self.classes.pulled(gap)
        study = study_of(pulled, Settings())
        climb = steeper(pulled) if pulled.separation != "none" else []
        helps = any_cutoff_helps(study)
        low, high = study.stated_range
        good = good_range_text(study) if helps else "none"
        plots = [
            pull_plot(self.classes, self.dots, gap, pulled, [beta for beta, _ in climb]),
            mirrored_plot(study) | {"caption": ["Good cutoffs", good]},
            youden_plot(study) | {"caption": ["Youden’s J, at best", _best_j(study)]},
        ]
        met = [helps and side(high - low, _WIDE) >= 0, bool(climb)]
        reading = _climb([value for _, value in climb]) if climb else _reading(study, high - low)
        moved = "The classes have been moved from where your data have them. " * (gap != self.classes.gap)
        note = moved + method_note(self.model, pulled) + rows_note(self.model, pulled, self.dots)
        return Page(_TEXT, _FORMULA, reading, plots, (), met, note)


def _best_j(study: Study) -> str:
    return beside(study.best_j, 0, 1)


def _climb(log_likelihoods: list[float]) -> str:
    values = apart(log_likelihoods, 2)
    thin = f"The thin ones have log-likelihoods {', '.join(values)}. " * (len(set(values)) == len(values))
    return f"{NO_BEST_CURVE} {thin}The thick one is Firth’s compromise."


def _reading(study: Study, width: float) -> str:
    """`width` is the difference between the good range's ends as they are printed."""
    if not any_cutoff_helps(study):
        return (
            f"No cutoff does much better than guessing: J is {_best_j(study)} at best, and guessing gives 0."
        )
    advice = "That leaves plenty of choice." if side(width, _WIDE) >= 0 else "Pull the classes apart."
    return f"The good cutoffs, {good_range_text(study)}, cover {percent(width, _WIDE)} of the scale. {advice}"
