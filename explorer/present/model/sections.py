"""A model's results as lists of blocks. `printed` lists are for a report, which has no tabs and no pages."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from explorer.present.estimators import estimator_words
from explorer.present.model import tables
from explorer.present.model.blocks import (
    Beside,
    Block,
    Equation,
    Heading,
    Interactive,
    Paged,
    Prose,
    Sentences,
    Slow,
    Work,
)
from explorer.present.model.curves import curve_figure, highest
from explorer.present.model.effects import (
    Effect,
    doubt,
    effects_of,
    equation,
    preamble,
    reference_warnings,
    remaining_effects,
)
from explorer.present.model.forest import forest
from explorer.present.model.notes import knot_notes, spline_notes
from explorer.present.model.shrinkage.payload import shrinkage_payload
from explorer.present.model.shrinkage.words import dropped_text
from explorer.present.phrases import full_event_name, sentences, value_text
from explorer.results.effects import MOST_LEVELS, Curve, curve_of, marginal_changes, marginal_effect
from explorer.results.inference import Limits, hypotheses, infer
from explorer.results.model import Model
from explorer.results.shrinkage import paths_of
from explorer.results.typical_values import TypicalValues

_MOST_PRINTED = 30
# With more predictors than this, a curve's caption does not list the others.
_MOST_HELD = 4
_HELD = "are held at their median or commonest value."


def effect_blocks(typical: TypicalValues, by_size: bool = False, printed: bool = False) -> list[Block]:
    model, every = typical.model, effects_of(typical)
    effects = remaining_effects(model, every)
    if by_size:
        effects.sort(key=lambda one: -abs(one.ratio.log_ratio))
    names = dict.fromkeys(
        [*(one.ratio.change.predictor for one in effects if by_size), *model.remaining_predictors]
    )
    event, whose = full_event_name(model), estimator_words(model).says(" ({} estimates)")
    silent = ", ".join(sorted(set(typical.distributions) - {one.ratio.change.predictor for one in every}))
    aside = silent and f"No effect is given for {silent}: the data cannot show it on its own."
    ratios = Paged(
        "Effects", effects, 20, _MOST_PRINTED, partial(_odds_ratios, model, aside * (not printed), by_size)
    )
    bands = "Bands and bars are 95% confidence intervals." * model.estimator.has_inference
    curves: list[Block] = [
        Heading(f"The probability of “{event}”", f"Other predictors {_HELD}" if printed else bands),
        Paged("Predictors", list(names), 6, 12, partial(_curves, typical, printed)),
    ]
    found: list[Block] = [ratios] if effects or not model.shrunk else []
    found += [Prose(dropped_text(model), "paragraph")] if model.dropped_terms else []
    curves = curves if names else []
    if printed:
        rest = "The table of coefficients holds the remaining terms." * (len(effects) > _MOST_PRINTED)
        return [
            Prose(preamble(model), "paragraph"),
            *found,
            Prose(rest, "paragraph"),
            *curves,
            *_paths(model),
        ]
    closing = Beside([part for part in (_marginal_effects(typical), equation_blocks(model)) if part], (1, 1))
    return [Heading(f"What goes with “{event}”?{whose}", preamble(model)), *found, *curves, closing]


def _paths(model: Model) -> list[Block]:
    if not model.shrunk:
        return []
    return [Heading("Shrinkage"), Interactive("shrinkage", shrinkage_payload(model, paths_of(model)))]


def table_blocks(model: Model) -> list[Block]:
    tests = _tests(model, "Penalised likelihood-ratio tests") if model.estimator.penalised else _tests(model)
    by = f", shrunk by the {model.method}" if model.shrunk else estimator_words(model).says(", by {} method")
    if not tests:
        return [*_coefficients(model, by), *_measures(model)]
    return [*_coefficients(model, by), Beside([tests, _measures(model)], (2, 3))]


def printed_table_blocks(typical: TypicalValues, name_rows: bool) -> list[Block]:
    """In print, the marginal effects and the equation are among the tables."""
    model = typical.model
    return [
        *_coefficients(model, name_rows=name_rows, printed=True),
        Beside([part for part in (_tests(model), _marginal_effects(typical, _MOST_PRINTED)) if part]),
        *_measures(model),
        *equation_blocks(model, explained=False),
    ]


def _tests(model: Model, title: str = "Likelihood-ratio tests") -> list[Block]:
    if not model.estimator.has_inference:
        return []
    work = Work("tests", hypotheses(model), lambda one: one.test(model), "Testing")
    table = Slow(work, partial(tables.likelihood_ratio_table, model, work.items), interim=True)
    return [Heading(title, "Does the fit get worse without it? A small p says that it does."), table]


def _odds_ratios(model: Model, aside: str, by_size: bool, effects: Sequence[Effect]) -> list[Block]:
    def told(limits: list[Limits]) -> Block:
        return Sentences([(one.opening, one.size, doubt(ends)) for one, ends in zip_longest(effects, limits)])

    contrasts = [one.ratio.contrast for one in effects]
    work = Work(f"limits-{by_size}", contrasts, model.profile.interval, "Finding intervals")
    picture = [Slow(work, partial(forest, effects, model=model))] if effects else []
    return [Beside([[Slow(work, told, interim=True), Prose(aside)], picture], (5, 6), "medium")]


def _curves(typical: TypicalValues, printed: bool, names: Sequence[str]) -> list[Block]:
    model, curves = typical.model, [curve_of(typical, name) for name in names]
    top, many, named = highest(curves), len(typical.distributions) > _MOST_HELD, model.design.predictor

    def tile(curve: Curve) -> list[Block]:
        held = ", ".join(f"{name} = {value_text(named(name), at)}" for name, at in curve.held.items())
        cut = f"The {MOST_LEVELS} commonest levels." * (len(curve.distribution.marks) > MOST_LEVELS)
        captions = [] if printed else [cut, f"With {held}." if held and not many else ""]
        return [curve_figure(model, curve, top), *map(Prose, captions)]

    others = f"In each picture the other predictors {_HELD}" if many and not printed else ""
    return [Beside([tile(curve) for curve in curves]), Prose(others)]


def _marginal_effects(typical: TypicalValues, most: int | None = None) -> list[Block]:
    note = "The change in probability between levels, or its slope along a number, averaged over the cases."
    remaining = typical.model.remaining_predictors
    if not (changes := [one for one in marginal_changes(typical) if one.predictor in remaining]):
        return []
    work = Work("averages", changes[:most], partial(marginal_effect, typical), "Averaging")
    table = Slow(work, partial(tables.marginal_table, typical.model))
    return [Heading("Average marginal effects", note), table]


def equation_blocks(model: Model, explained: bool = True) -> list[Block]:
    levels = "A term such as name[level] is 1 for a case at that level, and otherwise 0."
    note = sentences(levels * bool(model.design.categories), _date_note(model))
    return [
        Heading("The equation", note * explained),
        Equation(equation(model)),
        *map(Prose, spline_notes(model)),
    ]


def _measures(model: Model) -> list[Block]:
    grouped = (
        "They are per case. For grouped rows, R’s log-likelihood, deviance and AIC differ by a constant."
    )
    penalty = estimator_words(model).says("These are taken at {} curve, without its penalty.")
    note = sentences(penalty, grouped * (model.cases.trials is not None))
    return [Heading("Measures of fit", note), tables.measure_table(model)]


def units_note(model: Model) -> str:
    """What it takes to read the coefficients."""
    references = ", ".join(f"{one.name} “{one.reference}”" for one in model.design.categories)
    return sentences(
        "Estimates are in log-odds per unit.",
        _date_note(model),
        references and f"Reference levels: {references}.",
    )


def _coefficients(model: Model, by: str = "", name_rows: bool = True, printed: bool = False) -> list[Block]:
    note = sentences(
        units_note(model),
        # A report has already said why a shrunk fit has no inference.
        estimator_words(model).inference * (model.estimator.has_inference or not printed),
        *reference_warnings(model),
        "A predictor in an interaction has this odds ratio only where its partner is 0 or at its reference level."
        * any(len(names) == 2 for names in model.design.groups()),
    )
    work = Work("inferences", range(model.cases.terms), partial(infer, model), "Finding intervals")
    table = Slow(work, partial(tables.coefficient_table, model, name_rows=name_rows), interim=True)
    return [
        Heading(f"Coefficients{by}", note),
        table,
        *map(Prose, knot_notes(model) if printed else spline_notes(model)),
    ]


def _date_note(model: Model) -> str:
    dated = any(one.dated for one in model.design.predictors)
    return "A date counts in years: 2024.5 is the middle of 2024." if dated else ""
