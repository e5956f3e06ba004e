"""A model's results as lists of blocks. `printed` lists are for a report, which has no tabs and no pages."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from explorer.present.estimators import estimator_words
from explorer.present.model import tables
from explorer.present.model.blocks import (
    Beside,
    Block,
    Caption,
    Equation,
    Heading,
    Paged,
    Paragraph,
    Sentences,
    Slow,
    Work,
)
from explorer.present.model.curves import curve_figure, highest
from explorer.present.model.effects import Effect, doubt, effects_of, equation, preamble, reference_warnings
from explorer.present.model.forest import forest
from explorer.present.phrases import full_event_name, sentences, value_text
from explorer.results.effects import MOST_LEVELS, Curve, curve_of, marginal_changes, marginal_effect
from explorer.results.inference import Limits, hypotheses, infer
from explorer.results.model import Model
from explorer.results.typical_values import TypicalValues

_MOST_PRINTED = 30
# With more predictors than this, a curve's caption does not list the others.
_MOST_HELD = 4
_HELD = "are held at their median or commonest value."


def effect_blocks(typical: TypicalValues, printed: bool = False) -> list[Block]:
    model, effects = typical.model, effects_of(typical)
    event, whose = full_event_name(model), estimator_words(model).says(" ({} estimates)")
    bands = f"Other predictors {_HELD}" if printed else "Bands and bars are 95% confidence intervals."
    silent = ", ".join(sorted(set(typical.distributions) - {one.ratio.change.predictor for one in effects}))
    aside = (
        f"No effect is given for {silent}: the data cannot show it on its own."
        if silent and not printed
        else ""
    )
    more = printed and len(effects) > _MOST_PRINTED
    return [
        Paragraph(preamble(model))
        if printed
        else Heading(f"What goes with “{event}”?{whose}", preamble(model)),
        Paged("Effects", effects, 20, _MOST_PRINTED, partial(_odds_ratios, model, aside)),
        Paragraph("The table of coefficients holds the remaining terms." * more),
        Heading(f"The probability of “{event}”", bands),
        Paged("Predictors", list(typical.distributions), 6, 12, partial(_curves, typical, printed)),
        *([] if printed else [Beside([_marginal_effects(typical), _equation(model)], (1, 1))]),
    ]


def table_blocks(model: Model, name_rows: bool = True, printed: TypicalValues | None = None) -> list[Block]:
    """In print, the marginal effects and the equation are here too, and so it takes the typical values."""
    by = "" if printed else estimator_words(model).says(", by {} method")
    inferences = Work("inferences", range(model.cases.terms), partial(infer, model), "Finding intervals")
    coefficients: list[Block] = [
        Heading(f"Coefficients{by}", _coefficient_note(model)),
        Slow(inferences, partial(tables.coefficient_table, model, name_rows=name_rows), interim=True),
    ]
    tested, penalised = hypotheses(model), model.estimator.penalised and not printed
    testing = Work("tests", tested, lambda one: one.test(model), "Testing")
    title = "Penalised likelihood-ratio tests" if penalised else "Likelihood-ratio tests"
    tests: list[Block] = [
        Heading(title, "Does the fit get worse without it? A small p says that it does."),
        Slow(testing, partial(tables.likelihood_ratio_table, model, tested), interim=True),
    ]
    if not printed:
        return [*coefficients, Beside([tests, _measures(model)], (2, 3))]
    beside = Beside([tests, _marginal_effects(printed, _MOST_PRINTED)])
    return [*coefficients, beside, *_measures(model), *_equation(model, explained=False)]


def _odds_ratios(model: Model, aside: str, effects: Sequence[Effect]) -> list[Block]:
    def told(limits: list[Limits]) -> Block:
        return Sentences([(one.opening, one.size, doubt(ends)) for one, ends in zip_longest(effects, limits)])

    work = Work(
        "limits", effects, lambda one: model.profile.interval(one.ratio.contrast), "Finding intervals"
    )
    picture = [Slow(work, partial(forest, effects, event=full_event_name(model)))] if effects else []
    return [Beside([[Slow(work, told, interim=True), Caption(aside)], picture], (5, 6), "medium")]


def _curves(typical: TypicalValues, printed: bool, names: Sequence[str]) -> list[Block]:
    model, curves = typical.model, [curve_of(typical, name) for name in names]
    top, many = highest(curves), len(typical.distributions) > _MOST_HELD

    def tile(curve: Curve) -> list[Block]:
        held = ", ".join(
            f"{name} = {value_text(model.design.predictor(name), at)}" for name, at in curve.held.items()
        )
        captions = [
            Caption(f"The {MOST_LEVELS} commonest levels." * (len(curve.distribution.marks) > MOST_LEVELS)),
            Caption(f"With {held}." if held and not many else ""),
        ]
        return [curve_figure(model, curve, top), *([] if printed else captions)]

    others = f"In each picture the other predictors {_HELD}" if many and not printed else ""
    return [Beside([tile(curve) for curve in curves]), Caption(others)]


def _marginal_effects(typical: TypicalValues, most: int | None = None) -> list[Block]:
    note = "The change in probability between levels, or its slope along a number, averaged over the cases."
    work = Work(
        "marginal-effects", marginal_changes(typical)[:most], partial(marginal_effect, typical), "Averaging"
    )
    return [
        Heading("Average marginal effects", note),
        Slow(work, partial(tables.marginal_table, typical.model)),
    ]


def _equation(model: Model, explained: bool = True) -> list[Block]:
    levels = "A term such as name[level] is 1 for a case at that level, and otherwise 0."
    note = sentences(levels * any(one.levels for one in model.design.predictors), _date_note(model))
    return [Heading("The equation", note * explained), Equation(equation(model))]


def _measures(model: Model) -> list[Block]:
    grouped = (
        "They are per case. For grouped rows, R’s log-likelihood, deviance and AIC differ by a constant."
    )
    penalty = estimator_words(model).says("These are taken at {} curve, without its penalty.")
    note = sentences(penalty, grouped * (model.cases.trials is not None))
    return [Heading("Measures of fit", note), tables.measure_table(model)]


def _coefficient_note(model: Model) -> str:
    references = ", ".join(f"{one.name} “{one.reference}”" for one in model.design.predictors if one.levels)
    return sentences(
        "Estimates are in log-odds per unit.",
        _date_note(model),
        estimator_words(model).inference,
        references and f"Reference levels: {references}.",
        *reference_warnings(model),
        "A predictor in an interaction has this odds ratio only where its partner is 0 or at its reference level."
        * any(len(names) == 2 for names in model.design.groups()),
    )


def _date_note(model: Model) -> str:
    dated = any(one.dated for one in model.design.predictors)
    return "A date counts in years: 2024.5 is the middle of 2024." if dated else ""
