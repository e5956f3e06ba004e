"""Each predictor's effect as an odds ratio between two cases, in sensible units and in words."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.present.phrases import event_name, value_text
from explorer.results.model import Model
from explorer.results.typical_values import Spread, TypicalValues
from explorer.stats.likelihood import Floats
from explorer.text import counted, number, odds_ratio_text

Limits = tuple[float, float]

# With fewer cases of an outcome, each of them sways its level's coefficient.
FEW_CASES = 5


@dataclass(frozen=True)
class Change:
    """A predictor going from `before` to `after`, as a short `label` and as the `lead` of a sentence."""

    predictor: str
    before: float
    after: float
    label: str
    lead: str


@dataclass(frozen=True, eq=False)
class Effect:
    """`contrast` times the working coefficients is `log_ratio`. `where` fixes the predictors that it depends on."""

    change: Change
    where: str
    contrast: Floats
    log_ratio: float

    @property
    def label(self) -> str:
        return self.change.label + (f", where {self.where}" if self.where else "")

    @property
    def size(self) -> str:
        """ "0.71 times the odds (29% lower)"."""
        if abs(self.log_ratio) < 1e-9:
            return "the same odds"
        times = f"{odds_ratio_text(self.log_ratio, 3 if self.log_ratio > 0.1 else 2)} times the odds"
        if not math.log(0.01) < self.log_ratio < math.log(2):
            return times
        share = number(100 * abs(math.expm1(self.log_ratio)), 2)
        return f"{times} ({share}% {'higher' if self.log_ratio > 0 else 'lower'})"

    @property
    def opening(self) -> str:
        """The sentence up to its `size`."""
        lead = self.change.lead
        return f"Where {self.where}, {lead[0].lower()}{lead[1:]}" if self.where else lead

    def sentence(self, limits: Limits | None = None) -> str:
        return f"{self.opening} {self.size}. {doubt(limits)}".strip()


def doubt(limits: Limits | None) -> str:
    """A warning where the interval holds an odds ratio of 1."""
    return "This could be chance." if limits and limits[0] < 0 < limits[1] else ""


def preamble(model: Model) -> str:
    alike = " Each line compares cases that are alike in the other predictors."
    return (
        f"Odds are the chance of “{event_name(model)}” divided by the chance against it."
        f"{alike if len(model.design.predictors) > 1 else ''} These are associations, and need not be causes. "
        + thin_references(model)
    ).strip()


def thin_references(model: Model) -> str:
    """Every odds ratio of a category rests on its reference level, so few cases there unsteady them all."""
    sample, told = model.sample, []
    for predictor in (one for one in model.design.predictors if len(one.levels) > 2):
        events, sizes = (
            np.bincount(sample.values[predictor.name], by) for by in (sample.events, sample.trials)
        )
        fewer, at = np.minimum(events, sizes - events), predictor.levels.index(str(predictor.reference))
        if fewer[at] < FEW_CASES <= fewer.max():
            outcome = sample.event if fewer[at] == events[at] else sample.non_event
            have = f"only {counted(int(fewer[at]), 'case')}" if fewer[at] else "no case"
            told.append(
                f"The reference level of {predictor.name}, “{predictor.reference}”, has "
                f"{have} of “{outcome}”, so the odds ratios against it are unsteady."
            )
    return " ".join(told[:3])


def effects_of(typical_values: TypicalValues) -> list[Effect]:
    """Every comparison that the data can support. Under an interaction, one for each mark of the partner."""
    model, found = typical_values.model, []
    for name, spread in typical_values.spreads.items():
        for change in changes(model, spread):
            for setting in _settings(typical_values, name):
                values = typical_values.values(setting | {name: [change.before, change.after]}, 2)
                x = model.matrix(values, 2)
                if np.abs(np.diff(typical_values.unfounded(values, x))).max(initial=0) > 1e-6:
                    continue
                where = " and ".join(f"{one} is {value_text(model, one, at)}" for one, at in setting.items())
                contrast = x[:, 1] - x[:, 0]
                if contrast.any() and not model.is_silent_on(contrast):
                    found.append(Effect(change, where, contrast, float(contrast @ model.estimate.beta)))
    return found


def changes(model: Model, spread: Spread) -> list[Change]:
    predictor, name = spread.predictor, spread.predictor.name

    def against(before: float, after: float) -> Change:
        old, new = value_text(model, name, before), value_text(model, name, after)
        marked = f"“{new}” rather than “{old}”" if predictor.levels else f"{new} rather than {old}"
        return Change(name, before, after, f"{name}: {new} against {old}", f"Cases with {name} {marked} have")

    if predictor.levels:
        reference = predictor.levels.index(str(predictor.reference))
        return [against(reference, code) for code in range(len(predictor.levels)) if code != reference]
    if spread.binary or predictor.transform == "square":  # a bend has no one odds ratio per step
        return [against(*pair) for pair in pairwise(spread.span)]
    if predictor.transform == "log":
        times, words = (2, "doubling of") if spread.span[-1] >= 2 * spread.span[0] else (1.1, "10% rise in")
        return [
            Change(
                name,
                spread.typical,
                times * spread.typical,
                f"{name}: × {times}",
                f"Each {words} {name} goes with",
            )
        ]
    return [stepped(spread)]


def stepped(spread: Spread) -> Change:
    name, step = spread.predictor.name, spread.step_text
    lead = f"Each {f'{step} later' if spread.predictor.dated else f'rise of {step}'} in {name} goes with"
    return Change(name, spread.typical, spread.typical + spread.step, f"{name}: +{step}", lead)


def _settings(typical_values: TypicalValues, name: str) -> Iterator[dict[str, float]]:
    """The partners' values: each goes through its marks in turn while the rest stay typical."""
    partners = {one: typical_values.spreads[one] for one in typical_values.partners(name)}
    typical = {one: spread.typical for one, spread in partners.items()}
    settings = [typical | {one: mark} for one, spread in partners.items() for mark in sorted(spread.marks)]
    yield from {tuple(setting.values()): setting for setting in settings or [{}]}.values()


def equation(model: Model) -> str:
    """The right-hand side: "3.522 − 0.03439 × age − 2.498 × sex[male]", breaking only between terms.

    It has the digits that give the log-odds within 0.005, which for a year and its square is many.
    """
    exact, step = model.scaling.user(model.estimate.beta), 1 + model.cases.rows // 1000
    columns = model.design.columns({name: values[::step] for name, values in model.sample.values.items()})

    def close_with(digits: int) -> bool:
        # As `number` writes them, with every digit before the point.
        first, *rest = (float(f"{b:.{max(digits, len(str(int(abs(b)))))}g}") - b for b in exact)
        return bool(np.abs(first + sum(gap * x for gap, x in zip(rest, columns, strict=True))).max() < 0.005)

    digits = next(filter(close_with, range(4, 17)), 17)
    terms = zip(exact[1:], model.design.names[1:], strict=True)
    return number(exact[0], digits) + "".join(
        f" {'−' if b < 0 else '+'}\u00a0{number(abs(b), digits)}\u00a0×\u00a0{name}" for b, name in terms
    )
