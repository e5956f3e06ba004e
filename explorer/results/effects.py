"""Each predictor's effect: as odds ratios, as a curve of probability, and as average marginal effects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import expit

from explorer.data.terms import EffectForm
from explorer.numeric import Floats
from explorer.results.typical_values import Distribution, TypicalValues
from explorer.stats.blocks import over_blocks
from explorer.stats.marginal_effects import summed_probability, summed_slope, with_limits

MOST_LEVELS = 15
_MOST_BANDS = 3
_NODES = 81

# Values at which other predictors are held, by name.
Held = dict[str, float]


@dataclass(frozen=True)
class Change:
    """A predictor going from `before` to `after`. For a step or a ratio, `by` is its size."""

    predictor: str
    form: EffectForm
    before: float
    after: float
    by: float = np.nan


@dataclass(frozen=True, eq=False)
class OddsRatio:
    """`contrast` times the working coefficients is `log_ratio`. `where` fixes the predictors that it depends on."""

    change: Change
    where: Held
    contrast: Floats
    log_ratio: float


@dataclass(frozen=True, eq=False)
class ProbabilityBand:
    """The probability and its 95% limits at each place of a curve; NaN where the model cannot speak."""

    where: Held
    p: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Curve:
    distribution: Distribution
    places: Floats
    bands: list[ProbabilityBand]
    held: Held


@dataclass(frozen=True)
class MarginalEffect:
    """The mean change in probability over the cases, with 95% limits unless the likelihood is flat somewhere."""

    change: Change
    value: float = np.nan
    low: float = np.nan
    high: float = np.nan


def odds_ratios(typical: TypicalValues) -> list[OddsRatio]:
    """Every comparison that the data can support. Under an interaction, one for each mark of the partner."""
    settings = {name: _settings(typical, name) for name in typical.distributions}
    asked = [
        ((change,), where)
        for name, distribution in typical.distributions.items()
        for change in _changes(distribution)
        for where in settings[name]
    ]
    return list(filter(None, _odds_ratios(typical, asked))) if asked else []


def odds_ratio_of(typical: TypicalValues, change: Change, where: Held, *also: Change) -> OddsRatio | None:
    """Of this change, together with any that are made `also`. None where the data cannot support it."""
    return next(_odds_ratios(typical, [((change, *also), where)]))


def _odds_ratios(
    typical: TypicalValues, asked: Sequence[tuple[tuple[Change, ...], Held]]
) -> Iterator[OddsRatio | None]:
    """All from one matrix, which has a case before and a case after each."""
    model = typical.model
    values = {
        name: np.full(2 * len(asked), float(one.typical)) for name, one in typical.distributions.items()
    }
    for at, (changes, where) in enumerate(asked):
        for name, value in (where | {one.predictor: [one.before, one.after] for one in changes}).items():
            values[name][2 * at : 2 * at + 2] = value
    x = model.matrix(values, 2 * len(asked))
    broken = model.breaks_ties(values, x, between=True)[::2]
    for (changes, where), contrast, untied in zip(
        asked, (x[:, 1::2] - x[:, ::2]).T.copy(), broken, strict=True
    ):
        supported = contrast.any() and not untied and not model.is_silent_on(contrast)
        yield (
            OddsRatio(changes[0], where, contrast, float(contrast @ model.estimate.beta))
            if supported
            else None
        )


def _changes(one: Distribution) -> list[Change]:
    predictor, name = one.predictor, one.predictor.name
    match "values" if one.binary and not predictor.step else predictor.kind.effect_form:
        case "level":
            reference = predictor.levels.index(str(predictor.reference))
            others = (code for code in range(len(predictor.levels)) if code != reference)
            return [Change(name, "level", reference, code) for code in others]
        case "values":
            return [Change(name, "values", *pair) for pair in pairwise(one.span)]
        case "ratio":
            times = 2 if one.span[-1] >= 2 * one.span[0] else 1.1
            return [Change(name, "ratio", one.typical, times * one.typical, times)]
    return [_step(one)]


def _step(one: Distribution) -> Change:
    return Change(one.predictor.name, "step", one.typical, one.typical + one.step, one.step)


def _settings(typical: TypicalValues, name: str) -> list[Held]:
    """The partners' values: each goes through its marks in turn while the rest stay typical."""
    partners = {other: typical.distributions[other] for other in typical.partners(name)}
    usual = {other: one.typical for other, one in partners.items()}
    settings = [usual | {other: mark} for other, one in partners.items() for mark in sorted(one.marks)]
    return list({tuple(setting.values()): setting for setting in settings or [{}]}.values())


def curve_of(typical: TypicalValues, name: str) -> Curve:
    """The others are held at typical values, but for the first that it interacts with: a band per mark."""
    model, every, own = typical.model, typical.distributions, typical.distributions[name]
    if own.discrete:
        places = np.array(sorted(own.marks[:MOST_LEVELS]), dtype=float)
    else:
        ends = own.low, own.high, _NODES
        places = np.union1d(np.linspace(*ends), own.predictor.kind.spaced(*ends))

    def band(where: Held) -> ProbabilityBand:
        values = typical.values({**where, name: places}, len(places))
        x = model.matrix(values, len(places))
        found = expit(model.estimate.beta @ x), *model.band(x)
        return ProbabilityBand(where, *np.where(model.breaks_ties(values, x), np.nan, found))

    split = typical.partners(name)[:1]
    settings = [{other: mark} for other in split for mark in sorted(every[other].marks[:_MOST_BANDS])]
    held = {other: one.typical for other, one in every.items() if other not in (name, *split)}
    return Curve(own, places, [band(where) for where in settings or [{}]], held)


def marginal_changes(typical: TypicalValues) -> list[Change]:
    """Each level against the reference, or a step of a number."""
    every = typical.distributions.values()
    return [change for one in every for change in (_changes(one) if one.discrete else [_step(one)])]


def marginal_effect(typical: TypicalValues, change: Change) -> MarginalEffect:
    """Every case is moved to each level in turn; for a number, the mean derivative is scaled to its step.

    The effect is NaN where moving the cases makes up some that the model cannot speak for.
    """
    model, name = typical.model, change.predictor
    kind, beta, sizes = model.design.predictor(name).kind, model.estimate.beta, model.cases.sizes

    def block(rows: slice) -> Floats:
        own = {other: model.sample.values[other][rows] for other in typical.distributions}

        def moved(to: Floats) -> Floats:
            x = model.matrix(own | {name: to}, len(to))
            x[0, model.breaks_ties(own | {name: to}, x)] = np.nan
            return x

        if change.form == "step":
            x = model.cases.x[:, rows]
            return summed_slope(x, kind.slope(moved, x, own[name], change.by), sizes[rows], beta)
        before, after = (moved(np.full(len(own[name]), at)) for at in (change.before, change.after))
        return summed_probability(after, sizes[rows], beta) - summed_probability(before, sizes[rows], beta)

    ends = model.matrix(typical.values({name: [change.before, change.after]}, 2), 2)
    if model.is_silent_on(ends[:, 1] - ends[:, 0]):
        return MarginalEffect(change)
    mean = np.sum(over_blocks(block, model.cases.rows, model.cases.terms), axis=0) / model.cases.total
    value, low, high = with_limits(mean, model.estimate)
    # Where the likelihood is flat, the few cases in doubt can make the delta method's interval absurdly narrow.
    flat = model.separation != "none" or np.isnan(model.by_term.errors).any()
    return MarginalEffect(change, value) if flat else MarginalEffect(change, value, low, high)
