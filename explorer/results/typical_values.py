"""Where each predictor's values lie, and the made-up cases that effects and curves are read from."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.data.columns import DAYS_A_YEAR
from explorer.data.design import Predictor, Values
from explorer.numeric import Floats
from explorer.numeric.quantiles import quantiles
from explorer.numeric.spacing import spacing_of
from explorer.results.model import Model

DATE_STEPS = (1 / DAYS_A_YEAR, 7 / DAYS_A_YEAR, 30 / DAYS_A_YEAR, 1.0, 10.0)
_MOST_ON_A_GRID = 100


@dataclass(frozen=True)
class Distribution:
    """One predictor. A category's values are the positions of its levels.

    typical  the median, rounded; for a category or a number with two values, the commonest
    marks    where to report another's effect: the levels from the commonest down, or the rounded quartiles
    span     the rounded 10th, 50th and 90th percentiles, or the two values of a `binary` number
    step     the user's; or the power of ten nearest to a typical difference, or the values' own spacing if that
             is wider, or the power is past their range; for a date, a round number of days or years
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
    def discrete(self) -> bool:
        return self.binary or bool(self.predictor.levels)


@dataclass(frozen=True, eq=False)
class TypicalValues:
    model: Model
    distributions: dict[str, Distribution]

    def partners(self, name: str) -> list[str]:
        """The predictors that this one interacts with."""
        pairs = (term.predictors for term in self.model.design.terms if name in term.predictors)
        return list(dict.fromkeys(other for pair in pairs for other in pair if other != name))

    def values(self, given: Mapping[str, ArrayLike], rows: int) -> Values:
        """Cases with these values, and the typical one of every other predictor."""
        return {
            name: np.broadcast_to(np.asarray(given.get(name, one.typical), dtype=float), rows)
            for name, one in self.distributions.items()
        }


def typical_values_of(model: Model) -> TypicalValues:
    sample = model.sample

    def of(one: Predictor) -> Distribution:
        if one.is_indicator:  # a number's curve is for the cases that have it, however few
            return Distribution(one, 0, (0, 1))
        known = sample.known(one)
        trials = None if sample.trials is None else sample.trials[known]
        return distribution_of(one, sample.values[one.name][known], trials)

    return TypicalValues(model, {one.name: of(one) for one in model.design.predictors})


def distribution_of(predictor: Predictor, values: np.ndarray, trials: Floats | None) -> Distribution:
    if predictor.levels:
        commonest = np.argsort(-np.bincount(values, trials), kind="stable").tolist()
        return Distribution(predictor, commonest[0], tuple(commonest))
    low, p10, p16, p25, median, p75, p84, p90, high = quantiles(
        values, trials, [0, 0.1, 0.16, 0.25, 0.5, 0.75, 0.84, 0.9, 1]
    ).tolist()
    if not ((values > low) & (values < high)).any():
        commonest, ends = high if median == high else low, (low, high)
        return Distribution(predictor, commonest, ends, low, high, ends, predictor.step or 1, binary=True)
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
        step = min(DATE_STEPS, key=lambda years: abs(math.log(years / difference)))
    elif (spacing := spacing_of(values, _MOST_ON_A_GRID)) and not spacing <= step <= high - low:
        step = spacing
    marks, span = rounded(p25, p75), rounded(p10, median, p90)
    return Distribution(
        predictor,
        rounded(median)[0],
        marks if len(marks) > 1 else rounded(low, high),
        low,
        high,
        span if len(span) > 1 else rounded(low, high),
        predictor.step or step,
    )
