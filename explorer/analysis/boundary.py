"""Where a cutoff falls in the units of a model's single predictor."""

import math
from dataclasses import dataclass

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

    def texts(self) -> list[str]:
        """Per cutoff, who is predicted to be the event: "age ≥ 47.9"."""
        ends = np.array([self.low, self.high])
        inside = (self.seen[0] <= ends) & (ends <= self.seen[1])
        beyond = ((self.low < self.high) & np.isfinite(ends).any(axis=0) & ~inside.any(axis=0)).tolist()
        return [
            self._text(low, high) + " (beyond the data)" * far
            for low, high, far in zip(self.low.tolist(), self.high.tolist(), beyond, strict=True)
        ]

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
    """Solve score(x) = logit(cutoff) under working coefficients `beta`; None unless there is a sole number."""
    predictor = sole_number(model)
    if predictor is None:
        return None
    intercept, slope, *rest = model.scaling.user(beta)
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
    values = model.sample.values[predictor.name]
    some, seen = values[:: 1 + len(values) // 1000], (float(values.min()), float(values.max()))
    middle = np.subtract(*np.percentile(some, [95, 5])) or np.ptp(some)
    return Boundaries(predictor.name, low, high, bool(bend > 0), decimals_for(middle), predictor.dated, seen)


def flagged_texts(model: Model, beta: Floats, cutoffs: Floats) -> list[str] | None:
    """Per cutoff, who is predicted to be the event, in the terms of the model's predictor if it has only one."""
    if len(model.design.predictors) != 1:
        return None
    if found := boundaries(model, beta, cutoffs):
        return found.texts()
    name, levels = model.design.predictors[0].name, np.array(model.design.predictors[0].levels)
    p = expit(scores(model.matrix({name: np.arange(len(levels))}, len(levels)), beta))

    def text(flagged: np.ndarray) -> str:
        if flagged.all() or not flagged.any():
            return f"{'any' if flagged.any() else 'no'} {name}"
        return f"{name} {listed(levels[flagged], most=3)}"

    return [text(p >= cutoff) for cutoff in cutoffs]
