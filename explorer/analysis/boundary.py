"""Where a cutoff falls in the units of a model's single predictor."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from scipy.special import expit, logit

from explorer.analysis.model import Model
from explorer.analysis.words import decimals_for, fixed
from explorer.data.columns import as_date
from explorer.data.design import Predictor
from explorer.data.wording import listed
from explorer.model.likelihood import Floats, scores


@dataclass(frozen=True, eq=False)
class Boundaries:
    """Per cutoff: the event is predicted from `low` to `high`, or beyond them if `outside`. Ends may be infinite.

    `seen` is the range of the data.
    """

    name: str
    low: Floats
    high: Floats
    outside: bool
    decimals: int
    dated: bool
    seen: tuple[float, float]

    def places(self) -> list[list[float]]:
        """Per cutoff, the values at which the prediction changes: none, one or two."""
        pairs = zip(self.low.tolist(), self.high.tolist(), strict=True)
        return [[end for end in pair if abs(end) != np.inf] if pair[0] < pair[1] else [] for pair in pairs]

    def texts(self, known: dict[tuple[float, float, bool], str]) -> list[str]:
        """Per cutoff, who is predicted to be the event: "age ≥ 47.9".

        `known` keeps what has been written, since the steps of a climb repeat most of it.
        """
        ends = np.array([self.low, self.high])
        lows, highs = (ends if self.dated else ends.round(self.decimals)).tolist()
        keys = list(zip(lows, highs, repeat(self.outside)))
        for key in set(keys).difference(known):
            known[key] = self._text(*key[:2]) + " (beyond the data)" * self._beyond(*key[:2])
        return list(map(known.__getitem__, keys))

    def _beyond(self, low: float, high: float) -> bool:
        least, most = self.seen
        changes = low < high and (low > -math.inf or high < math.inf)
        return changes and not (least <= low <= most or least <= high <= most)

    def entries(self) -> list[list[str]]:
        """`places`, as they would be typed."""
        return [
            [
                self._value(end, (end == low) != self.outside).replace(",", "").replace("−", "-")
                for end in ends
            ]
            for low, ends in zip(self.low.tolist(), self.places(), strict=True)
        ]

    def _text(self, low: float, high: float) -> str:
        name = self.name
        if low >= high or (low, high) == (-np.inf, np.inf):
            return f"any {name}" if (low < high) != self.outside else f"no {name}"
        if self.outside:
            return f"{name} ≤ {self._value(low, False)} or ≥ {self._value(high, True)}"
        if high == np.inf:
            return f"{name} ≥ {self._value(low, True)}"
        if low == -np.inf:
            return f"{name} ≤ {self._value(high, False)}"
        return f"{name} from {self._value(low, True)} to {self._value(high, False)}"

    def _value(self, end: float, starts: bool) -> str:
        """A date is the first day flagged where the flagged range `starts` here, and otherwise the last."""
        if self.dated:
            return str(as_date(end, math.ceil if starts else math.floor))
        return fixed(end, self.decimals)


def sole_number(model: Model) -> Predictor | None:
    """The model's predictor, if it has only one and that is numeric."""
    predictors = model.design.predictors
    return predictors[0] if len(predictors) == 1 and not predictors[0].levels else None


def boundaries(model: Model, beta: Floats, cutoffs: Floats) -> Boundaries | None:
    """Under working coefficients `beta`; None unless there is a sole number."""
    return next(iter(_under_each(model, [beta], cutoffs)), None)


def _under_each(model: Model, betas: Sequence[Floats], cutoffs: Floats) -> list[Boundaries]:
    predictor = sole_number(model)
    if predictor is None:
        return []
    values = model.sample.values[predictor.name]
    some = values[:: 1 + len(values) // 1000]
    decimals = decimals_for(np.subtract(*np.percentile(some, [95, 5])) or np.ptp(some))
    slack = 0.5 * 10.0**-decimals  # an end is rounded before it is compared with the range
    seen = float(values.min()) - slack, float(values.max()) + slack
    solved = (_solve(predictor, model.scaling.user(beta), cutoffs) for beta in betas)
    return [Boundaries(predictor.name, *ends, decimals, predictor.dated, seen) for ends in solved]


def _solve(predictor: Predictor, coefficients: Floats, cutoffs: Floats) -> tuple[Floats, Floats, bool]:
    """score(x) = logit(cutoff), as the `low`, `high` and `outside` of Boundaries."""
    intercept, slope, *rest = coefficients
    gap, bend = intercept - logit(cutoffs), rest[0] if rest else 0.0
    everywhere = np.full(len(cutoffs), np.inf)
    with np.errstate(all="ignore"):
        if bend:
            half = np.sqrt(np.maximum((slope / bend / 2) ** 2 - gap / bend, 0))
            low, high = -slope / bend / 2 - half, -slope / bend / 2 + half
        elif slope:
            root = np.exp(-gap / slope) if predictor.transform == "log" else -gap / slope
            low, high = (root, everywhere) if slope > 0 else (-everywhere, root)
        else:
            low, high = np.where(gap >= 0, -np.inf, np.inf), everywhere
    return low, high, bool(bend > 0)


def flagged_texts(model: Model, betas: Sequence[Floats], cutoffs: Floats) -> list[list[str]] | None:
    """By coefficients and cutoff, who is predicted to be the event; None unless the model has one predictor."""
    if len(model.design.predictors) != 1:
        return None
    known: dict[tuple[float, float, bool], str] = {}
    if found := _under_each(model, betas, cutoffs):
        return [one.texts(known) for one in found]
    name, levels = model.design.predictors[0].name, np.array(model.design.predictors[0].levels)
    x = model.matrix({name: np.arange(len(levels))}, len(levels))

    def texts(p: Floats) -> list[str]:
        some = [f"{name} {listed(levels[p >= least], most=3)}" for least in np.sort(p)[1:]]
        return np.array([f"any {name}", *some, f"no {name}"])[np.searchsorted(np.sort(p), cutoffs)].tolist()

    return [texts(expit(scores(x, beta))) for beta in betas]
