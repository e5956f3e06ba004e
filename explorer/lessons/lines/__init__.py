"""Lesson 2: from a straight line to the S-curve, in five steps."""

from functools import cached_property

import numpy as np
from scipy.special import expit

from explorer.data.examples import EXAMPLES
from explorer.lessons.digits import Units, log_odds_and_probability
from explorer.lessons.lesson import LN, Lesson, Task, blanks_note, method_note, part_note
from explorer.lessons.lines import numbers as lines
from explorer.lessons.lines import picture
from explorer.lessons.schema import Formula, Moves, Page, Plot
from explorer.lessons.subjects import measurements, narrowed, numeric, penguins, with_blanks
from explorer.numeric import Floats
from explorer.present.charts import Json
from explorer.present.estimators import estimator_words
from explorer.present.fit.dots import Dots, row_dots
from explorer.present.fit.stage import stage_of
from explorer.results.model import Model
from explorer.text import beside, count_text, counted

_MOST_GROUPS = 12
_ODDS = ("p", "1 − p")
_TEXTS = (
    (
        "A straight line suits a **measurement**. Its equation lets both sides be any number, "
        "as the green bars show.",
        "A yes or a no is not any number. Each of the next steps mends a mismatch between the sides.",
    ),
    (
        "A yes/no outcome is only ever 1 or 0, so predict its **probability** instead.",
        "With a few groups, that is just each group’s share. More predictors can split the groups "
        "until each holds too few cases, and then we need a formula.",
    ),
    (
        "Put each yes at 1 and each no at 0, and draw the closest line: the **least-squares line**.",
        "The left side must stay between 0 and 1. The right side need not, so sooner or later "
        "a sloping line predicts a chance that cannot exist.",
    ),
    (
        "Put the **odds** on the left. They have no ceiling, so the top is mended. "
        "Each square is the odds among cases with similar x.",
        "Odds still cannot go below 0, and sooner or later a sloping line does.",
    ),
    (
        "The logarithm of the odds, the **logit**, can be any number. At last the sides match.",
        "Solve for p, and the line bends into an S, the **sigmoid**. That is logistic regression.",
    ),
)
_FORMULAS: tuple[Formula, ...] = (
    [["y = mx + c"], [{"note": "m is the slope, c the height where x is 0"}]],
    [["p = ", ("cases with a yes", "cases in the group")]],
    [["p = mx + c"]],
    [[_ODDS, " = mx + c"]],
    [
        ["ln ", _ODDS, " = mx + c"],
        ["p = ", ("1", "1 + exp(−(mx + c))")],
        [LN],
        [{"note": "More predictors: b₀ + b₁x₁ + b₂x₂ + …"}],
    ],
)
_WANTED = (
    "a second numeric predictor, with more than two values",
    f"a predictor with 2 to {_MOST_GROUPS} categories",
    *["a numeric predictor"] * 3,
)


class LineLesson(Lesson):
    name = "Line to S-curve"
    short_name = "S-curve"
    title = "Why not a straight line?"
    about = (f"Adélie and chinstrap penguins. {EXAMPLES['penguins'].credit}",)
    at_work = ("Fit", "see the S-curve fitted")
    steps = ("1 Line", "2 Yes or no", "3 Probability", "4 Odds", "5 Log-odds")
    task = Task(
        ("In step 3, drag the probe to an impossible probability.", "Leave it there and go to step 5."),
        "Where the line left 0 to 1, the S-curve only flattens. It gives a possible probability for any x.",
    )

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.numbers = numeric(model)
        self.measure = next((name for name in measurements(model) if name != self.numbers[0]), "")
        self.category = _category(model)
        self._stills: dict[int, list[Plot]] = {}

    @classmethod
    def example(cls) -> Lesson:
        return cls(penguins())

    @staticmethod
    def lacks(model: Model) -> str:
        usable = numeric(model) or _category(model)
        return "" if usable else f"This lesson needs a numeric predictor, or {_WANTED[1]}."

    def moved(self, controls: Json, message: Moves) -> Json:
        # Step 1 may be on other data than the rest, so it keeps a probe of its own.
        if "probe" in message and not controls.get("step"):
            return controls | {"first" if key == "probe" else key: value for key, value in message.items()}
        return {**controls, **message}

    def page(self, controls: Json) -> Page:
        step = controls.get("step", 0)
        if not (self.measure, self.category, *[self.numbers] * 3)[step]:
            return self.borrowed(controls, _WANTED[step])
        if step not in self._stills:
            self._stills[step] = self._still(step)
        stills = self._stills[step]
        if step == 1:
            return Page(_TEXTS[step], _FORMULAS[step], self._groups, stills, note=self._every_dot.note)

        straight, (low, high) = self.straight[step], stills[0]["figure"]["layout"]["xaxis"]["range"]
        units = Units(self.curve.design.predictors[0], high - low)
        x = units.rounded(
            float(np.clip(controls.get("probe" if step else "first", [self._middle])[0], low, high))
        )
        y = float(straight.at(np.array(x)))
        plots = [picture.probed(stills[0], x, y, straight)]
        plots += [picture.probed(still, x, float(expit(y))) for still in stills[1:]]
        beyond = not self.straight[2].possible(float(self.straight[2].at(np.array(x))))
        met = [beyond and step == 2, beyond and step == 4]
        reading = f"At {units.named(x)}, {self._says(straight, y, units, low, high)}"
        return Page(_TEXTS[step], _FORMULAS[step], reading, plots, (), met, self._note(step))

    def _note(self, step: int) -> str:
        if not step:
            return blanks_note(self.model, [self.numbers[0], self.measure]) + self._measured[2].note
        part = part_note(self.model, self.curve)
        if step == 3 and self._infinite_odds:
            return f"{part}The line leaves out the odds that are infinite."
        method = method_note(self.model, self.curve) if step == 4 else ""
        return part + method + self.dots.note * (step != 3)

    @cached_property
    def _infinite_odds(self) -> bool:
        return bool(np.isinf(lines.bands(self.curve)[1].odds).any())

    @cached_property
    def _measured(self) -> tuple[Model, Floats, Dots]:
        """Step 1's model, measurement and points, in the rows that have both numbers."""
        if not with_blanks(self.model, [self.numbers[0], self.measure]):
            return self.curve, self.model.sample.values[self.measure], self.dots
        both = narrowed(self.model, [self.numbers[0], self.measure])
        model = narrowed(both, self.numbers[:1])
        return model, both.sample.values[self.measure], stage_of(model).dots

    @cached_property
    def _measure_units(self) -> Units:
        return Units(self.model.design.predictor(self.measure), float(np.ptp(self._measured[1])))

    @cached_property
    def _every_dot(self) -> Dots:
        return row_dots(self.model, (), None)

    @cached_property
    def curve(self) -> Model:
        return narrowed(self.model, self.numbers[:1]) if self.numbers else self.model

    @cached_property
    def dots(self) -> Dots:
        return stage_of(self.curve).dots

    @cached_property
    def straight(self) -> dict[int, lines.Line]:
        curve = self.curve
        found = {2: lines.probability_line(curve), 3: lines.odds_line(curve), 4: lines.log_odds_line(curve)}
        if self.measure:
            found[0] = lines.measure_line(*self._measured[:2])
        return found

    @cached_property
    def _middle(self) -> float:
        return float(np.median(self.dots.across))

    @cached_property
    def _groups(self) -> str:
        sizes = lines.cell_sizes(self.model)
        opening = f"Each bar is the share of “{self.model.sample.event}” in its group."
        predictors = len(self.model.spec.predictors)
        if predictors == 1:
            return opening
        alone = int((sizes == 1).sum())
        return (
            f"{opening} Split by {'both' if predictors == 2 else f'all {predictors}'} predictors, there would be "
            f"{counted(len(sizes), 'group')}, {f'{count_text(alone)}' if alone else 'none'} of them with a single case."
        )

    def _still(self, step: int) -> list[Plot]:
        if step == 1:
            return [picture.shares_plot(self.model, self.category, self._every_dot)]
        curve, straight = self.curve, self.straight[step]
        if step == 0:
            model, y, dots = self._measured
            return [picture.measure_plot(model, straight, dots, self._measure_units.predictor, y)]
        if step == 2:
            return [picture.probability_plot(curve, straight, self.dots)]
        sigmoid = [picture.sigmoid_plot(curve, straight, self.dots)] if step == 4 else []
        return [picture.banded_plot(curve, straight), *sigmoid]

    def _says(self, straight: lines.Line, y: float, units: Units, low: float, high: float) -> str:
        """What the line gives at the probe, in a picture that runs from `low` to `high`."""
        if straight.side == "measure":
            return f"the line predicts {self._measure_units.named(y)}. Drag the probe."
        if straight.side == "log-odds":
            whose = estimator_words(self.curve).whose or "the"
            return "{} line gives log-odds of {}, which is a probability of {}.".format(
                whose, *log_odds_and_probability(y)
            )
        scale = "a probability" if straight.side == "probability" else straight.side
        gives = f"the line gives {scale} of {beside(y, *lines.RANGES[straight.side])}"
        if not straight.possible(y):
            return f"{gives}. That is impossible."
        exits = straight.exits()
        if not exits:
            return f"{gives}. Only a flat line like this one stays possible for ever."
        if any(low < one < high for one in exits):
            return f"{gives}. That is possible. Drag the probe along the line."
        ends = [
            f"{way} at {units.text(one)}" for way, one in zip(("below 0", "above 1"), exits, strict=False)
        ]
        return f"{gives}. It turns impossible only outside the picture: {' and '.join(ends)}."


def _category(model: Model) -> str:
    return next((one.name for one in model.design.categories if 2 <= len(one.levels) <= _MOST_GROUPS), "")
