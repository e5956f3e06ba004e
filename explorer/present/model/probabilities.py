"""Effects on the scale of probability: a curve per predictor, and average marginal effects."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from explorer.present.model.effects import Change, changes, stepped
from explorer.present.phrases import value_text
from explorer.results.typical_values import TypicalValues
from explorer.stats.blocks import over_blocks
from explorer.stats.likelihood import Floats
from explorer.stats.marginal_effects import summed_probability, summed_slope, with_limits
from explorer.text import shortened

MOST_LEVELS = 15
_MOST_LINES = 3
_NODES = 81


@dataclass(frozen=True, eq=False)
class Line:
    """The probability and its 95% band at each place; NaN where the model cannot speak."""

    name: str
    p: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Curve:
    """`labels` name the places of a category or a two-valued number. `held` says where the others are kept."""

    predictor: str
    places: Floats
    labels: tuple[str, ...]
    lines: list[Line]
    held: str
    dated: bool


@dataclass(frozen=True)
class Marginal:
    """The mean change in probability over the cases, with 95% limits unless the likelihood is flat somewhere."""

    label: str
    value: float
    low: float
    high: float


def curve_of(typical_values: TypicalValues, name: str) -> Curve:
    """The others are held at typical values, but for the first that it interacts with: a line per mark."""
    model, spread = typical_values.model, typical_values.spreads[name]
    discrete = sorted(spread.marks[:MOST_LEVELS]) if spread.discrete else []
    places = np.array(discrete, dtype=float) if discrete else np.linspace(spread.low, spread.high, _NODES)
    if spread.predictor.transform == "log" and not discrete:
        places = np.union1d(places, np.geomspace(spread.low, spread.high, _NODES))

    def line(label: str, setting: dict[str, float]) -> Line:
        values = typical_values.values({**setting, name: places}, len(places))
        x = model.matrix(values, len(places))
        unknown = typical_values.unfounded(values, x).any(axis=0)
        return Line(
            label, *(np.where(unknown, np.nan, y) for y in (expit(model.estimate.beta @ x), *model.band(x)))
        )

    split = typical_values.partners(name)[:1]
    lines = [
        line(f"{shortened(other, 12)} {value_text(model, other, mark)}", {other: mark})
        for other in split
        for mark in sorted(typical_values.spreads[other].marks[:_MOST_LINES])
    ]
    held = [
        f"{other} = {value_text(model, other, one.typical)}"
        for other, one in typical_values.spreads.items()
        if other not in (name, *split)
    ]
    labels = tuple(value_text(model, name, place) for place in discrete)
    return Curve(name, places, labels, lines or [line("", {})], ", ".join(held), spread.predictor.dated)


def marginal_changes(typical_values: TypicalValues) -> list[Change]:
    """Each level against the reference, or a step of a number."""
    model = typical_values.model
    return [
        change
        for spread in typical_values.spreads.values()
        for change in (changes(model, spread) if spread.discrete else [stepped(spread)])
    ]


def marginal_effect(typical_values: TypicalValues, change: Change) -> Marginal:
    """Every case is moved to each level in turn; for a number, the mean derivative is scaled to its step.

    The effect is NaN where moving the cases makes up some that the model cannot speak for.
    """
    model, name = typical_values.model, change.predictor
    spread, beta, sizes = typical_values.spreads[name], model.estimate.beta, model.cases.sizes

    def block(rows: slice) -> Floats:
        own = model.sample.values[name][rows]
        if spread.discrete:
            before, after = (
                _moved(typical_values, rows, name, np.full(len(own), at))
                for at in (change.before, change.after)
            )
            return summed_probability(after, sizes[rows], beta) - summed_probability(
                before, sizes[rows], beta
            )
        # Terms are straight in a logarithm and at most square in a number, so these differences are exact.
        x, step = model.cases.x[:, rows], spread.step
        if spread.predictor.transform == "log":
            slope = (_moved(typical_values, rows, name, own * np.e) - x) * (step / own)
        elif spread.predictor.transform == "square":
            slope = _moved(typical_values, rows, name, own + step / 2) - _moved(
                typical_values, rows, name, own - step / 2
            )
        else:
            slope = _moved(typical_values, rows, name, own + step) - x
        return summed_slope(x, slope, sizes[rows], beta)

    label = change.label if spread.discrete else f"{name}: slope per {spread.step_text}"
    ends = model.matrix(typical_values.values({name: [change.before, change.after]}, 2), 2)
    if model.is_silent_on(ends[:, 1] - ends[:, 0]):
        return Marginal(label, np.nan, np.nan, np.nan)
    mean = np.sum(over_blocks(block, model.cases.rows, model.cases.terms), axis=0) / model.cases.total
    value, low, high = with_limits(mean, model.estimate)
    # Where the likelihood is flat, the few cases in doubt can make the delta method's interval absurdly narrow.
    flat = model.separation != "none" or np.isnan(model.by_term.errors).any()
    return Marginal(label, value, np.nan, np.nan) if flat else Marginal(label, value, low, high)


def _moved(typical_values: TypicalValues, rows: slice, name: str, to: Floats) -> Floats:
    values = {other: column[rows] for other, column in typical_values.model.sample.values.items()} | {
        name: to
    }
    x = typical_values.model.matrix(values, len(to))
    x[0, typical_values.unfounded(values, x).any(axis=0)] = np.nan
    return x
