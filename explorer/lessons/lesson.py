"""What every lesson is: a subject, some words, and a page for any state of its controls."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import ClassVar, NamedTuple

from explorer.lessons.schema import Moves, Page, SmallPrint
from explorer.lessons.subjects import measured_rows, with_blanks
from explorer.present.charts import Json
from explorer.present.estimators import estimator_words
from explorer.present.fit.dots import Dots
from explorer.results.model import Model
from explorer.text import count_text, counted, listed

LN: SmallPrint = {"note": "Natural logarithm (ln): base e"}


class Task(NamedTuple):
    """The "try this": goals that are ticked off as they are met, then what to take from them."""

    goals: tuple[str, ...]
    moral: str


class Lesson:
    """An instance belongs to one model and never changes, so the examples' are shared by all visitors."""

    name: ClassVar[str]
    short_name: ClassVar[str] = ""  # for its tab, where all the names would not fit on a line
    title: ClassVar[str]
    task: ClassVar[Task]
    at_work: ClassVar[tuple[str, str]]  # the page on which the idea is at work, and what to do there
    about: ClassVar[tuple[str, ...]] = ("",)  # what the example is, by step; the last serves for the rest
    steps: ClassVar[tuple[str, ...]] = ()
    takes_data: ClassVar[bool] = True

    def __init__(self, model: Model) -> None:
        self.model = model

    @classmethod
    def example(cls) -> Lesson:
        raise NotImplementedError

    @classmethod
    @cache
    def shared_example(cls) -> Lesson:
        return cls.example()

    @staticmethod
    def lacks(model: Model) -> str:
        """Why the lesson cannot run on this model, or nothing if it can."""
        return "" if model.design.terms else "This lesson needs a predictor that varies."

    def moved(self, controls: Json, message: Moves) -> Json:
        """The controls after a message from the page. A control that was never moved is absent."""
        return {**controls, **message}

    def page(self, controls: Json) -> Page:
        raise NotImplementedError

    def borrowed(self, controls: Json, need: str) -> Page:
        """The example's page, for a step that the user's data do not suit."""
        return replace(self.shared_example().page(controls), lacks=f"This step needs {need}.")


def part_note(whole: Model, part: Model) -> str:
    """Says so when a lesson uses less than the user's model."""
    if part.design.names == whole.design.names:
        return ""
    names = [one.name for one in part.sample.predictors]
    bent = any(whole.design.predictor(name).is_bent for name in names)
    return f"This uses {listed(names)} alone{', with no transform' * bent}. {blanks_note(whole, names)}"


def blanks_note(whole: Model, names: list[str]) -> str:
    """Says what a lesson on these predictors does with the missing values that the user's model keeps."""
    if not with_blanks(whole, names):
        return ""
    if left_out := whole.observations - _measured(whole, names):
        return f"It leaves out {counted(left_out, 'case')} with a missing value. "
    return "A missing value stands at the median. "


def _measured(whole: Model, names: list[str]) -> int:
    return int(whole.cases.sizes[measured_rows(whole, names)].sum())


def method_note(whole: Model, part: Model, classes: str = "These classes") -> str:
    """Says so when a lesson's curve is penalised, or is not where the user's is."""
    if part.estimator.penalised:
        return f"{classes} are separated, so their fit is {estimator_words(part).whose}. "
    return estimator_words(whole).says("Your own fit is {}, but this one is by maximum likelihood. ")


def rows_note(whole: Model, part: Model, dots: Dots) -> str:
    usable = _measured(whole, [one.name for one in part.sample.predictors])
    if part.observations == usable:
        return dots.note
    some, every = count_text(part.observations), count_text(usable)
    return f"To keep up with your hand, it refits a random {some} of your {every} cases."
