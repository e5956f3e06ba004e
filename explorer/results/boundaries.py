"""Where a cutoff falls in the units of a model's single predictor, unrounded."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from explorer.data.design import Predictor, Values
from explorer.numeric import Floats
from explorer.results.model import Model


@dataclass(frozen=True, eq=False)
class Boundaries:
    """The ranges in which the event is predicted. The curve rises on even stretches, and falls on odd ones.

    edges  (stretches + 1): minus infinity, the turns, and infinity. The first or last stretch may be empty
    ends   (stretches, cutoffs): a range starts on a rising stretch and stops on the next. Where the curve
           turns short of the cutoff, the ends on both sides are at the turn
    """

    edges: Floats
    ends: Floats


def sole_number(model: Model, with_missing: bool = False) -> Predictor | None:
    """The model's predictor, if it has only one and that is numeric. `with_missing`, its indicator may be there too."""
    first, *others = model.design.predictors or [None]
    if first is None or first.levels:
        return None
    return first if not others or (with_missing and others == [model.sample.indicator_of(first)]) else None


def matrix_along(model: Model, values: Values, missing: bool = False) -> Floats:
    """The working matrix at these values of the model's columns. None is missing, or else all are."""
    rows = len(next(iter(values.values())))
    flags = {one.name: np.full(rows, int(missing)) for one in model.sample.predictors if one.is_indicator}
    return model.matrix({**flags, **values}, rows)


def solve(model: Model, predictor: Predictor, beta: Floats, cutoffs: Floats) -> Boundaries:
    """score(x) = logit(cutoff) under working coefficients, for the sole number where it is not missing."""
    intercept, *slopes = model.scaling.user(beta)
    by_name = dict(zip(model.design.names[1:], slopes, strict=True))
    # A term that was left out as redundant adds nothing.
    own = np.array([by_name.get(basis.name, 0.0) for basis in predictor.kind.bases(predictor.name)])
    with np.errstate(all="ignore"):
        found = predictor.kind.solve(own, logit(cutoffs) - intercept)
    before = int(not found.rises_first)
    after = (before + len(found.roots)) % 2
    far = np.full((1, len(cutoffs)), np.inf)
    return Boundaries(
        np.concatenate([[-np.inf] * (1 + before), found.turns, [np.inf] * (1 + after)]),
        np.vstack([-far] * before + [found.roots] + [far] * after),
    )
