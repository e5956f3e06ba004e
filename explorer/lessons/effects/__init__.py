"""Lesson 6: what a slope says, and how another predictor changes it."""

from functools import cached_property

from explorer.data.examples import EXAMPLES
from explorer.lessons.effects.added_predictor import AddedPredictor
from explorer.lessons.effects.equal_steps import FADED, EqualSteps
from explorer.lessons.lesson import Lesson, Task
from explorer.lessons.schema import Page
from explorer.lessons.subjects import example_model, measurements, narrowed
from explorer.present.charts import Json
from explorer.results.model import Model


class EffectsLesson(Lesson):
    name = "Reading the fit"
    title = "What does a slope say?"
    steps = ("1 Equal steps", "2 Add a predictor")
    about = (
        "Invented: twelve people were offered a product.",
        f"Applicants to Berkeley, 1973. {EXAMPLES['admissions'].credit}",
    )
    at_work = ("Model", "read the effects")
    task = Task(
        (
            "Drag the case to where a step adds most.",
            f"Then to where it adds under {100 * FADED:g} points.",
            "In step 2, add department.",
        ),
        "Women applied more to the departments that admit fewest. Within a department, "
        "the difference is small enough to be chance.",
    )

    def __init__(self, model: Model, paired: Model | None = None) -> None:
        """Step 2 works on `paired`, where that is given."""
        super().__init__(model)
        self.paired = paired or model

    @classmethod
    def example(cls) -> Lesson:
        return cls(example_model("twelve"), example_model("admissions", "department"))

    @staticmethod
    def lacks(model: Model) -> str:
        usable = measurements(model) or len(_columns(model)) > 1
        return (
            ""
            if usable
            else "This lesson needs a numeric predictor with more than two values, or any two predictors."
        )

    def page(self, controls: Json) -> Page:
        step = self._added_predictor if controls.get("step") else self._equal_steps
        return self.borrowed(controls, step) if isinstance(step, str) else step.page(controls)

    @cached_property
    def _equal_steps(self) -> EqualSteps | str:
        """The step, or what it needs."""
        names = measurements(self.model)[:1]
        if not names:
            return "a numeric predictor with more than two values"
        return EqualSteps(self.model, narrowed(self.model, names))

    @cached_property
    def _added_predictor(self) -> AddedPredictor | str:
        names = _columns(self.paired)[:2]
        if len(names) < 2:
            return "two predictors"
        both = narrowed(self.paired, names)
        if both.omitted:
            return "its first two predictors to vary apart from each other"
        return AddedPredictor(self.paired, narrowed(both, names[:1]), both)


def _columns(model: Model) -> list[str]:
    """The predictors that the user chose, without the indicators of their missing values."""
    return [one.name for one in model.design.predictors if not one.is_indicator]
