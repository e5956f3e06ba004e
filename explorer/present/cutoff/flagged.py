"""Who a cutoff flags, in the terms of a model's only predictor. Applied by hand, the words give the counts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat

import numpy as np
import pandas as pd
from scipy.special import expit

from explorer.cutoff.rounding import rounded_down
from explorer.data.columns import label
from explorer.data.design import Predictor
from explorer.errors import InputError
from explorer.numeric import Floats, Mask
from explorer.present.cutoff.crossings import crossings
from explorer.present.cutoff.notation import Dates, Numbers
from explorer.results.boundaries import sole_number
from explorer.results.model import Model
from explorer.stats.likelihood import scores
from explorer.text import listed

_ALL, _NONE = "every case", "no case"


@dataclass(frozen=True, eq=False)
class Flagged:
    """Rounded Boundaries: `ends` is (curves, 2, cutoffs), in the notation's units. `seen` is the data's range."""

    name: str
    notation: Numbers | Dates
    ends: Floats
    outside: Mask
    seen: tuple[float, float]

    def texts(self) -> list[list[str]]:
        """By curve and cutoff: "age ≥ 47.9"."""
        text = cache(self._text)  # the steps of a climb repeat most ends
        curves = zip(self.ends.tolist(), self.outside.tolist(), strict=True)
        return [list(map(text, *ends, repeat(outside))) for ends, outside in curves]

    def entries(self) -> list[list[str]]:
        """By cutoff, under the first curve: the values at which the prediction changes, as they would be typed."""
        return [
            [self.notation.entry(end) for end in pair if math.isfinite(end)]
            for pair in self.ends[0].T.tolist()
        ]

    def _text(self, low: float, high: float, outside: bool) -> str:
        if math.isinf(low) and math.isinf(high):
            return _ALL if (low < high) != outside else _NONE
        write, (least, most) = self.notation.text, self.seen
        if math.isinf(high):
            values = f"{'≤' if outside else '≥'} {write(low)}"
        elif math.isinf(low):
            values = f"{'≥' if outside else '≤'} {write(high)}"
        else:
            values = (
                f"≤ {write(low)} or ≥ {write(high)}" if outside else f"from {write(low)} to {write(high)}"
            )
        within = least <= low <= most or least <= high <= most
        return f"{self.name} {values}{'' if within else ' (beyond the data)'}"


def flagged(
    model: Model, betas: Sequence[Floats], cutoffs: Floats, typed: float | None = None, binned: bool = False
) -> Flagged | None:
    """Under each of the working coefficients `betas`; None unless the model has a sole number.

    A value that was `typed` is left unrounded, at the cutoff that it gives on the fitted curve.
    """
    predictor = sole_number(model)
    if predictor is None:
        return None
    found = crossings(model, predictor, betas, cutoffs)
    ends = found.rounded(binned)
    if typed is not None:
        value = found.notation.measure(np.array(typed))
        fitted = np.array([np.array_equal(beta, model.estimate.beta) for beta in betas])
        its_own = np.outer(fitted, cutoffs == _cutoff_of(model, predictor, typed))
        ends[its_own[:, None] & found.could_be(value)] = value
    low, high = ends[:, 0], ends[:, 1]
    nothing_between = ~np.where(found.outside[:, None], low < high, low <= high)
    low[nothing_between] = high[nothing_between] = np.inf
    seen = float(found.walls[1]), float(found.walls[-2])
    return Flagged(predictor.name, found.notation, ends, found.outside, seen)


def flagged_texts(
    model: Model, betas: Sequence[Floats], cutoffs: Floats, typed: float | None = None, binned: bool = False
) -> list[list[str]] | None:
    """By coefficients and cutoff, who is predicted to be the event; None unless the model has one predictor."""
    if len(model.design.predictors) != 1:
        return None
    if found := flagged(model, betas, cutoffs, typed, binned):
        return found.texts()
    name, levels = model.design.predictors[0].name, np.array(model.design.predictors[0].levels)
    x = model.matrix({name: np.arange(len(levels))}, len(levels))

    def texts(p: Floats) -> list[str]:
        some = [f"{name} {listed(levels[p >= least], most=3)}" for least in np.sort(p)[1:]]
        return np.array([_ALL, *some, _NONE])[np.searchsorted(np.sort(p), cutoffs)].tolist()

    return [texts(expit(scores(x, beta))) for beta in betas]


def typed_cutoff(model: Model, entry: float | str) -> tuple[float, float]:
    """The cutoff that puts an end at this value (or ISO date) of the sole number, and the value in the model's units.

    A case exactly on the value is flagged.
    """
    predictor = sole_number(model)
    if predictor is None:
        raise InputError("A cutoff has units only when the model has one numeric predictor.")
    column = pd.to_datetime([str(entry)], format="ISO8601", errors="coerce") if predictor.dated else [entry]
    value = float(predictor.encode(pd.Series(column))[0])
    cutoff, where = _cutoff_of(model, predictor, value), f"where {predictor.name} is {label(entry)}"
    if math.isnan(cutoff):
        raise InputError(f"The model gives no probability {where}.")
    found = flagged(model, [model.estimate.beta], np.array([cutoff]), value)
    if not found or found.notation.measure(np.array(value)) not in found.ends:
        raise InputError(f"The curve is flat {where}, so no cutoff divides the cases there.")
    return cutoff, value


def _cutoff_of(model: Model, predictor: Predictor, value: float) -> float:
    """NaN where the model has no probability."""
    with np.errstate(all="ignore"):
        p = float(expit(scores(model.matrix({predictor.name: np.array([value])}, 1), model.estimate.beta))[0])
    return p if math.isnan(p) else rounded_down(model.counts, p)
