"""Fitting by hand: the curve through the handles that a person drags."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from explorer.data.terms import LINE
from explorer.numeric import Floats
from explorer.results.model import Model

# With two predictors, two handles hold the 50% line and a third marks where the probability reaches this.
STEEPNESS_MARK = 0.8


def can_try(model: Model) -> bool:
    """Handles can set a model of one or two plain numeric predictors."""
    predictors = model.sample.predictors
    plain = all(one.kind is LINE for one in predictors)
    return plain and len(predictors) == len(model.design.terms) in (1, 2)


def through_handles(model: Model, handles: Sequence[Sequence[float]]) -> Floats:
    """Working coefficients of the curve through the handles, in the picture's own coordinates.

    One predictor: (midpoint, 0.5) and any (x, probability). Two: three places (x1, x2), as above.
    """
    places = np.array(handles, dtype=float)
    names = [one.name for one in model.design.predictors]
    x = model.matrix({name: places[:, axis] for axis, name in enumerate(names)}, len(places))
    p = places[:, 1].clip(0.005, 0.995) if len(names) == 1 else np.array([0.5, 0.5, STEEPNESS_MARK])
    return np.linalg.lstsq(x.T, logit(p), rcond=1e-6)[0]
