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
from explorer.present.cutoff.crossings import crossings, in_pairs
from explorer.present.cutoff.notation import Dates, Numbers
from explorer.results.boundaries import matrix_along, sole_number
from explorer.results.judging import NewCases
from explorer.results.model import Model
from explorer.stats.likelihood import scores
from explorer.text import listed, with_unit

_ALL, _NONE = "every case", "no case"


@dataclass(frozen=True, eq=False)
class Flagged:
    """Rounded Boundaries, in the notation's units. `seen` is the data's range.

    ends     (curves, ends, cutoffs): they start and stop ranges by turns, and those not needed are at infinity
    trimmed  (curves, cutoffs): whether ends beyond the data are left unsaid
    missing  (curves, cutoffs): whether a case without a value is flagged; None if there is no such case
    """

    predictor: Predictor
    notation: Numbers | Dates
    ends: Floats
    trimmed: Mask
    missing: Mask | None
    seen: tuple[float, float]

    def texts(self) -> list[list[str]]:
        """By curve and cutoff: "age ≥ 47.9 years"."""
        text = cache(self._text)  # the steps of a climb repeat most ends
        missing = repeat(repeat(None)) if self.missing is None else self.missing.tolist()
        return [
            list(map(text, trimmed, blank, *ends))
            for ends, trimmed, blank in zip(self.ends.tolist(), self.trimmed.tolist(), missing, strict=False)
        ]

    def entries(self) -> list[list[str]]:
        """By cutoff, under the first curve: the values at which the prediction changes, as they would be typed."""
        return [
            [self.notation.entry(end) for end in ends if math.isfinite(end)]
            for ends in self.ends[0].T.tolist()
        ]

    def _text(self, trimmed: bool, missing: bool | None, *ends: float) -> str:
        name, (least, most) = self.predictor.name, self.seen
        finite = [end for end in ends if math.isfinite(end)]
        if not finite:
            every = ends[0] < ends[1]
            if missing in (None, every):
                return _ALL if every else _NONE
            return f"{_ALL if every else _NONE} unless {name} is missing"
        pairs = zip(ends[::2], ends[1::2], strict=True)
        words = f"{name} {' or '.join(self._range(low, high) for low, high in pairs if low < math.inf)}"
        if trimmed:
            words += " (within the data)"
        elif not any(least <= end <= most for end in finite):
            words += " (beyond the data)"
        return words + {None: "", True: ", or missing", False: ", but not if missing"}[missing]

    def _range(self, low: float, high: float) -> str:
        write, unit = self.notation.text, self.predictor.unit
        if math.isinf(high):
            words, last = "≥", write(low)
        else:
            words, last = "≤" if math.isinf(low) else f"from {write(low)} to", write(high)
        return f"{words} {with_unit(last, unit) if unit else last}"


def flagged(
    model: Model,
    betas: Sequence[Floats],
    cutoffs: Floats,
    typed: float | None = None,
    binned: bool = False,
    new: NewCases | None = None,
) -> Flagged | None:
    """Under each of the working coefficients `betas`; None unless the model has a sole number.

    A value that was `typed` is left unrounded, at the cutoff that it gives on the fitted curve.
    """
    predictor = sole_number(model, with_missing=True)
    if predictor is None:
        return None
    found = crossings(model, predictor, betas, cutoffs, new)
    ends, seen = found.rounded(binned), (float(found.walls[1]), float(found.walls[-2]))
    least, most = (np.full(ends[:, :1].shape, one) for one in seen)
    if typed is not None:
        value = found.notation.measure(np.array(typed))
        fitted = np.array([np.array_equal(beta, model.estimate.beta) for beta in betas])
        its_own = np.outer(fitted, cutoffs == _cutoff_of(model, predictor, typed))[:, None]
        ends[its_own & found.could_be(value)] = value
        least[its_own], most[its_own] = min(seen[0], value), max(seen[1], value)
    ends = _tidied(ends)
    trimmed = np.zeros((len(betas), len(cutoffs)), dtype=bool)
    if (
        predictor.kind.knots
    ):  # a spline's straight tails cross nearly every cutoff somewhere, such as at age −300
        inside = np.where(ends < least, -np.inf, np.where(ends > most, np.inf, ends))
        ends, trimmed = _tidied(inside), (inside != ends).any(axis=1)
    missing = None
    if predictor.filled is not None:
        x = matrix_along(model, {predictor.name: np.array([predictor.filled])}, missing=True)
        missing = np.array([expit(scores(x, beta)) >= cutoffs for beta in betas])
    return Flagged(predictor, found.notation, ends, trimmed, missing, seen)


def _tidied(ends: Floats) -> Floats:
    """Without empty ranges, and with those that touch as one. A range may be a single value."""
    before, after = ends[:, :-1], ends[:, 1:]
    is_range = np.arange(before.shape[1])[:, None] % 2 == 0
    empty = (before > after) | ((before == after) & (np.isinf(before) | ~is_range))
    return np.sort(np.where(in_pairs(empty), np.inf, ends), axis=1)


def flagged_texts(
    model: Model, betas: Sequence[Floats], cutoffs: Floats, typed: float | None = None, binned: bool = False
) -> list[list[str]] | None:
    """By coefficients and cutoff, who is predicted to be the event; None unless the model has one predictor."""
    if found := flagged(model, betas, cutoffs, typed, binned):
        return found.texts()
    if len(model.design.predictors) != 1:
        return None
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
    predictor = sole_number(model, with_missing=True)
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
        p = float(
            expit(scores(matrix_along(model, {predictor.name: np.array([value])}), model.estimate.beta))[0]
        )
    return p if math.isnan(p) else rounded_down(model.counts, p)
