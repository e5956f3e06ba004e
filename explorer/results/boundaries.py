"""Where a cutoff falls in the units of a model's single predictor, unrounded."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from explorer.data.design import Predictor
from explorer.numeric import Floats
from explorer.results.model import Model


@dataclass(frozen=True, eq=False)
class Boundaries:
    """Per cutoff: the event is predicted from `low` to `high`, or beyond them if `outside`. Ends may be infinite.

    `turn` is the curve's peak, or its trough if `outside`, and so infinite for a curve that only rises or falls.
    """

    low: Floats
    high: Floats
    outside: bool
    turn: float


def sole_number(model: Model) -> Predictor | None:
    """The model's predictor, if it has only one and that is numeric."""
    predictors = model.design.predictors
    return predictors[0] if len(predictors) == 1 and not predictors[0].levels else None


def solve(predictor: Predictor, coefficients: Floats, cutoffs: Floats) -> Boundaries:
    """score(x) = logit(cutoff), for coefficients in the user's units. A second column must be the square."""
    intercept, slope, bend = coefficients if len(coefficients) > 2 else (*coefficients, 0.0)
    gap = intercept - logit(cutoffs)
    everywhere = np.full(len(cutoffs), np.inf)
    with np.errstate(all="ignore"):
        if bend:
            turn = -slope / bend / 2
            half = np.sqrt(np.maximum(turn**2 - gap / bend, 0))
            return Boundaries(turn - half, turn + half, bool(bend > 0), turn)
        root = -gap / slope if slope else np.where(gap >= 0, -np.inf, np.inf)
        root = np.where(np.isinf(root), root, predictor.kind.unscaled(root))
    if slope < 0:
        return Boundaries(-everywhere, root, False, -np.inf)
    return Boundaries(root, everywhere, False, np.inf)
