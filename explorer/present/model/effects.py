"""Effects in words, and the model's equation."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.data.columns import DAYS_A_YEAR
from explorer.data.design import Predictor
from explorer.present.estimators import NO_INFERENCE
from explorer.present.phrases import class_name, full_event_name, sentences, value_text
from explorer.results.effects import Change, OddsRatio, odds_ratios
from explorer.results.inference import Limits
from explorer.results.levels import thin_references
from explorer.results.model import Model
from explorer.results.typical_values import TypicalValues, typical_values_of
from explorer.text import amount, as_written, counted, number, odds_ratio_text, whole_percent, with_unit


@dataclass(frozen=True, eq=False)
class Effect:
    """An odds ratio in words: the `change` in short, the `lead` of its sentence, and `where` it holds."""

    ratio: OddsRatio
    change: str
    lead: str
    where: str

    @property
    def opening(self) -> str:
        """The sentence up to its `size`."""
        return f"Where {self.where}, {self.lead[0].lower()}{self.lead[1:]}" if self.where else self.lead

    @property
    def size(self) -> str:
        """ "0.71 times the odds (29% lower)"."""
        log_ratio = self.ratio.log_ratio
        if abs(log_ratio) < 1e-9:
            return "the same odds"
        times = f"{odds_ratio_text(log_ratio, 3 if log_ratio > 0.1 else 2)} times the odds"
        if not math.log(0.01) < log_ratio < math.log(2):
            return times
        return f"{times} ({number(100 * abs(math.expm1(log_ratio)), 2)}% {'higher' if log_ratio > 0 else 'lower'})"


def effects_of(typical: TypicalValues) -> list[Effect]:
    named, found = typical.model.design.predictor, []
    for ratio in odds_ratios(typical):
        where = " and ".join(f"{name} is {value_text(named(name), at)}" for name, at in ratio.where.items())
        found.append(Effect(ratio, *change_words(typical.model, ratio.change), where))
    return found


def remaining_effects(model: Model, effects: list[Effect]) -> list[Effect]:
    """Less those that a penalty has taken to nothing."""
    return [one for one in effects if one.ratio.log_ratio or not model.shrunk]


def with_limits(model: Model) -> tuple[list[Effect], list[Limits]]:
    effects = remaining_effects(model, effects_of(typical_values_of(model)))
    return effects, [model.profile.interval(one.ratio.contrast) for one in effects]


def change_words(model: Model, change: Change) -> tuple[str, str]:
    """A short label, and the lead of a sentence."""
    predictor = model.design.predictor(change.predictor)
    name, by = predictor.name, change.by
    if predictor.is_indicator:
        own = next(one for one in model.sample.predictors if one.column == predictor.column)
        median = value_text(own, own.filled or 0)
        return f"{name}: against {median}", f"Cases with {name}, rather than at its median of {median}, have"
    if change.form == "step":
        step = step_text(predictor, by)
        rise = f"{step} later" if predictor.dated else f"rise of {step}"
        return f"{name}: +{step}", f"Each {rise} in {name} goes with"
    if change.form == "ratio":
        rise = "doubling of" if by == 2 else f"{whole_percent(by - 1)} rise in"
        return f"{name}: × {amount(by)}", f"Each {rise} {name} goes with"
    old, new = value_text(predictor, change.before), value_text(predictor, change.after)
    marked = f"“{new}” rather than “{old}”" if predictor.levels else f"{new} rather than {old}"
    return f"{name}: {new} against {old}", f"Cases with {name} {marked} have"


def step_text(predictor: Predictor, step: float) -> str:
    if not predictor.dated:
        return with_unit(amount(step), predictor.unit)
    return counted(round(step), "year") if step >= 1 else counted(round(step * DAYS_A_YEAR), "day")


def doubt(limits: Limits | None) -> str:
    """A warning where the interval holds an odds ratio of 1."""
    return "This could be chance." if limits and limits[0] < 0 < limits[1] else ""


def preamble(model: Model) -> str:
    return sentences(
        f"Odds are the chance of “{full_event_name(model)}” divided by the chance against it.",
        "Each line compares cases that are alike in the other predictors."
        * (len(model.design.predictors) > 1),
        "These are associations, and need not be causes.",
        NO_INFERENCE * (not model.estimator.has_inference),
        *reference_warnings(model),
    )


def reference_warnings(model: Model) -> list[str]:
    return [
        f"The reference level of {predictor.name}, “{predictor.reference}”, has {few_cases(level.count)} "
        f"of “{class_name(model, level.of_events)}”, so the odds ratios against it are unsteady."
        for predictor, level in thin_references(model)[:3]
    ]


def few_cases(count: int) -> str:
    return f"only {counted(count, 'case')}" if count else "no case"


def equation(model: Model) -> str:
    """The right-hand side: "3.522 − 0.03439 × age − 2.498 × sex[male]", breaking only between terms.

    It has the digits that give the log-odds within 0.005, which for a year and its square is many.
    """
    exact, step = model.scaling.user(model.estimate.beta), 1 + model.cases.rows // 1000
    columns = model.design.columns({name: values[::step] for name, values in model.sample.values.items()})

    def close_with(digits: int) -> bool:
        first, *rest = (as_written(b, digits) - b for b in exact)
        return bool(np.abs(first + sum(gap * x for gap, x in zip(rest, columns, strict=True))).max() < 0.005)

    digits = next(filter(close_with, range(4, 17)), 17)
    terms = [
        (b, name) for b, name in zip(exact[1:], model.design.names[1:], strict=True) if b or not model.shrunk
    ]
    return number(exact[0], digits) + "".join(
        f" {'−' if b < 0 else '+'}\u00a0{number(abs(b), digits)}\u00a0×\u00a0{name}" for b, name in terms
    )
