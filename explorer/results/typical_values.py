"""Where each predictor's values lie, and the made-up cases that effects and curves are read from."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.data.columns import DAYS_A_YEAR
from explorer.data.design import Predictor, Term, Values, build_design
from explorer.results.model import Model
from explorer.stats.grouping import quantiles
from explorer.stats.influence import unexplained
from explorer.stats.likelihood import Floats
from explorer.text import amount, counted

_DATE_STEPS = {days / DAYS_A_YEAR: counted(days, "day") for days in (1, 7, 30)} | {
    1.0: "1 year",
    10.0: "10 years",
}


@dataclass(frozen=True)
class Spread:
    """One predictor. A category's values are the positions of its levels.

    typical  the median, rounded; for a category or a number with two values, the commonest
    marks    where to report another's effect: the levels from the commonest down, or the rounded quartiles
    span     the rounded 10th, 50th and 90th percentiles, or the two values of a `binary` number
    step     the power of ten nearest to a typical difference, or for a date a round number of days or years
    """

    predictor: Predictor
    typical: float
    marks: tuple[float, ...]
    low: float = 0
    high: float = 0
    span: tuple[float, ...] = ()
    step: float = 1
    binary: bool = False

    @property
    def step_text(self) -> str:
        return _DATE_STEPS[self.step] if self.predictor.dated else amount(self.step)

    @property
    def discrete(self) -> bool:
        return self.binary or bool(self.predictor.levels)


@dataclass(frozen=True, eq=False)
class TypicalValues:
    """`redundant` are terms that were left out, and `mixes` says how the kept ones determine them."""

    model: Model
    spreads: dict[str, Spread]
    redundant: tuple[Term, ...]
    mixes: Floats

    def partners(self, name: str) -> list[str]:
        """The predictors that this one interacts with."""
        pairs = (term.predictors for term in self.model.design.terms if name in term.predictors)
        return list(dict.fromkeys(other for pair in pairs for other in pair if other != name))

    def values(self, given: Mapping[str, ArrayLike], rows: int) -> Values:
        """Cases with these values, and the typical one of every other predictor."""
        return {
            name: np.broadcast_to(np.asarray(given.get(name, spread.typical), dtype=float), rows)
            for name, spread in self.spreads.items()
        }

    def unfounded(self, values: Values, x: Floats) -> Floats:
        """(redundant terms, rows): how far cases break a tie between terms that holds in all the data.

        The model cannot speak for such a case, as with a pair of levels that never occur together.
        """
        actual = np.array([term.of(values) for term in self.redundant], dtype=float).reshape(-1, x.shape[1])
        gaps = (actual - self.mixes @ x) / (1 + np.abs(self.mixes).sum(axis=1, keepdims=True))
        return np.where(np.abs(gaps) > 1e-6, gaps, 0)


def typical_values_of(model: Model) -> TypicalValues:
    design, sample = model.design, model.sample
    spreads = {one.name: _spread(one, sample.values[one.name], sample.trials) for one in design.predictors}
    asked = build_design(sample.predictors, model.spec.interactions, model.cases.rows)
    kept = set(design.terms)
    redundant = tuple(one for one in asked.terms if one not in kept and set(one.predictors) <= set(spreads))
    mixes: Floats = np.empty((0, model.cases.terms))
    if redundant:
        columns = np.array([one.of(sample.values) for one in redundant], dtype=float)
        mixes = unexplained(model.cases, columns)[0]
    return TypicalValues(model, spreads, redundant, mixes)


def _spread(predictor: Predictor, values: np.ndarray, trials: Floats | None) -> Spread:
    if predictor.levels:
        commonest = np.argsort(-np.bincount(values, trials), kind="stable").tolist()
        return Spread(predictor, commonest[0], tuple(commonest))
    low, p10, p16, p25, median, p75, p84, p90, high = quantiles(
        values, trials, [0, 0.1, 0.16, 0.25, 0.5, 0.75, 0.84, 0.9, 1]
    ).tolist()
    if not ((values > low) & (values < high)).any():
        return Spread(
            predictor, high if median == high else low, (low, high), low, high, (low, high), binary=True
        )
    difference = (p84 - p16) / 2 or (high - low) / 4
    power = round(math.log10(difference))
    whole = bool((values == np.round(values)).all())
    decimals = min(0, 1 - power) if whole else 1 - power

    def rounded(*places: float) -> tuple[float, ...]:
        near = (round(place, decimals) for place in places)
        return tuple(
            dict.fromkeys(
                one if low <= one <= high else place for one, place in zip(near, places, strict=True)
            )
        )

    step = 10.0 ** (max(0, power) if whole else power)
    if predictor.dated:
        step = min(_DATE_STEPS, key=lambda years: abs(math.log(years / difference)))
    marks, span = rounded(p25, p75), rounded(p10, median, p90)
    return Spread(
        predictor,
        rounded(median)[0],
        marks if len(marks) > 1 else rounded(low, high),
        low,
        high,
        span if len(span) > 1 else rounded(low, high),
        step,
    )
