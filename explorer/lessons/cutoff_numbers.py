"""Pulling the two classes apart along one axis, and fitting again."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import logit

from explorer.lessons.subjects import refit
from explorer.present.phrases import SCORE
from explorer.results.boundaries import sole_number
from explorer.results.model import Model
from explorer.stats.likelihood import Floats, evaluate, scores


@dataclass(frozen=True, eq=False)
class Classes:
    """Rows of one class each along an axis. `counts` are the cases per row, or None for one each.

    `sign` is +1 if the events lie higher on average and -1 if lower; `gap` is the distance between the means.
    """

    source: Model
    name: str
    x: Floats
    events: np.ndarray
    counts: Floats | None
    middle: float
    gap: float
    sign: int

    def shift(self, gap: float) -> float:
        """How far the events move, and the others move back, to put the means `gap` apart."""
        return self.sign * (gap - self.gap) / 2

    def pulled(self, gap: float) -> Model:
        x = self.x + np.where(self.events, 1, -1) * self.shift(gap)
        events = self.events if self.counts is None else self.events * self.counts
        return refit(self.source, {self.name: x}, events, self.counts)

    @cached_property
    def gaps(self) -> tuple[float, float]:
        """The least and most gap on offer: from nearly none to a little past where the overlap ends."""
        along = self.sign * self.x
        overlap = float(along[~self.events].max() - along[self.events].min())
        most = 1.15 * (self.gap + max(0, overlap)) or 1.0
        return min(most / 50, self.gap or most), most


def classes_of(model: Model) -> Classes:
    """Along the model's one plain number, or else its score. Unpulled, they give back any fit but Firth's."""
    cases, only = model.cases, sole_number(model)
    if only and only.transform is None:
        name, x = str(only.name), model.sample.values[only.name]
    else:
        name, x = SCORE, scores(cases.x, model.estimate.beta)
    events, counts = cases.events > 0, None
    if cases.trials is not None:
        both = np.append(cases.events, cases.trials - cases.events)
        used = both > 0
        x, events, counts = np.tile(x, 2)[used], (np.arange(len(both)) < cases.rows)[used], both[used]
    yes, no = (
        float(np.average(x[side], weights=None if counts is None else counts[side]))
        for side in (events, ~events)
    )
    return Classes(model, name, x, events, counts, (yes + no) / 2, abs(yes - no), 1 if yes >= no else -1)


def steeper(model: Model) -> list[tuple[Floats, float]]:
    """For a separated model of one number: three curves, each steeper than the last, with their log-likelihoods.

    They turn about the middle of the gap, or where the classes touch, about the share of events there.
    So no case loses by a steeper curve, and the log-likelihood can only rise.
    """
    cases = model.cases
    yes, no = cases.events > 0, cases.events < cases.sizes
    sign = 1 if cases.x[1, yes].max() > cases.x[1, no].min() else -1
    along = sign * cases.x[1]
    pivot = (along[yes].min() + along[no].max()) / 2
    touching = along == pivot
    height = logit((cases.events[touching].sum() or 1) / (cases.sizes[touching].sum() or 2))
    slopes = abs(model.estimate.beta[1]) * 1.5 ** np.arange(1, 4)
    betas = [np.array([height - slope * pivot, sign * slope]) for slope in slopes]
    return [(beta, evaluate(cases, beta, order=0).value) for beta in betas]
