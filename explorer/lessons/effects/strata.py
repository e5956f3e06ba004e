"""Two groups of one predictor, counted within each stratum of another."""

from dataclasses import dataclass

import numpy as np

from explorer.data.design import Predictor
from explorer.lessons.digits import Units
from explorer.numeric import Floats
from explorer.numeric.quantiles import quantiles
from explorer.present.phrases import value_text
from explorer.results.effects import Change
from explorer.results.model import Model

_MOST_STRATA = 6


@dataclass(frozen=True, eq=False)
class Strata:
    """`events` and `sizes` are (2 groups, strata). The odds ratio is of the second group against the first."""

    groups: list[str]
    names: list[str]
    events: Floats
    sizes: Floats

    @property
    def shares(self) -> Floats:
        """How each group's cases are spread over the strata."""
        return self.sizes / self.sizes.sum(axis=1, keepdims=True)

    @property
    def pooled(self) -> Floats:
        return self.events.sum(axis=1) / self.sizes.sum(axis=1)

    @property
    def below_average(self) -> np.ndarray:
        """The strata in which the event is rarer than in all of them together."""
        return self.events.sum(axis=0) * self.sizes.sum() < self.events.sum() * self.sizes.sum(axis=0)


def strata_of(model: Model, change: Change) -> Strata:
    """For a model of two predictors. The groups are the two values that `change` compares, or a number's halves."""
    (first, second), cases = model.design.predictors, model.cases
    x, z = (model.sample.values[one.name] for one in (first, second))
    if change.form == "step":
        group, groups = _bands(first, x, cases.trials, 2)
    else:
        group = np.select([x == change.before, x == change.after], [0, 1], -1)
        groups = [value_text(first, value) for value in (change.before, change.after)]
    rows = group >= 0
    stratum, names = _levels(second, z[rows], cases.sizes[rows])
    cell, cells = group[rows] * len(names) + stratum, 2 * len(names)
    events, sizes = (
        np.bincount(cell, one[rows], cells).astype(float).reshape(2, -1)
        for one in (cases.events, cases.sizes)
    )
    order = np.flatnonzero(sizes.any(axis=0))
    if second.levels:
        order = order[np.argsort(-events.sum(axis=0)[order] / sizes.sum(axis=0)[order], kind="stable")]
    return Strata(groups, [names[one] for one in order], events[:, order], sizes[:, order])


def _levels(predictor: Predictor, x: np.ndarray, sizes: Floats) -> tuple[np.ndarray, list[str]]:
    """Each row's stratum, and their names. Many numbers go in quarters; of many categories, the rarest go together."""
    values, codes = np.unique(x, return_inverse=True)
    if len(values) <= _MOST_STRATA and (not predictor.dated or len(values) == 1):
        return codes, [value_text(predictor, value) for value in values]
    if not predictor.levels:
        return _bands(predictor, x, sizes, 4)
    common = np.argsort(-np.bincount(codes, sizes), kind="stable")[: _MOST_STRATA - 1]
    places = np.full(len(values), len(common))
    places[common] = np.arange(len(common))
    return places[codes], [*(value_text(predictor, values[one]) for one in common), "the rest"]


def _bands(predictor: Predictor, x: Floats, sizes: Floats | None, count: int) -> tuple[np.ndarray, list[str]]:
    """Up to `count` bands of about equally many cases, cut at the values that their names give."""
    low, *cuts, high = quantiles(x, sizes, [0.1, *np.arange(1, count) / count, 0.9]).tolist()
    least, most = float(x.min()), float(x.max())
    units = Units(predictor, 10 * (high - low or most - least))
    edges = sorted({edge for edge in map(units.rounded, cuts) if least < edge <= most})
    edges = edges or [float(x[x > least].min())]
    texts = [
        units.text(edge) if edge == units.rounded(edge) else value_text(predictor, edge) for edge in edges
    ]
    names = [f"{'before' if predictor.dated else 'under'} {texts[0]}", *(f"from {text}" for text in texts)]
    return np.searchsorted(edges, x, side="right"), names
