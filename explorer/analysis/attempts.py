"""Fitting by hand: a curve from the handles that a person drags, and how good it is."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from explorer.analysis.model import Model
from explorer.analysis.story import NO_BEST_CURVE, Frame, likelihood_words
from explorer.analysis.words import fixed, number
from explorer.model.likelihood import Floats, evaluate

# With two predictors, two handles hold the 50% line and a third marks where the probability reaches this.
STEEPNESS_MARK = 0.8


def can_try(model: Model) -> bool:
    """Handles can set a model of one or two plain numeric predictors."""
    predictors = model.sample.predictors
    plain = all(not one.levels and one.transform is None for one in predictors)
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


def attempt(model: Model, beta: Floats) -> Frame:
    value = evaluate(model.cases, beta, order=0).value
    gap = model.log_likelihood - value
    if model.separation != "none":
        verdict = NO_BEST_CURVE
    elif model.method == "firth":
        verdict = f"Firth’s curve has {likelihood_words(model.log_likelihood)}."
    elif gap < 0.01:
        verdict = "That is within 1% of the best possible. Well done."
    elif gap < 12:
        verdict = f"The best curve is {number(math.exp(gap))} times as likely. Shorten the long stems."
    else:
        verdict = f"That is {fixed(gap, 1)} below the best log-likelihood. Shorten the long stems."
    return Frame("Your curve.", f"It has {likelihood_words(value)}. {verdict}", beta, value)


def shortfall(model: Model, frame: Frame) -> str:
    """A pinned attempt in a few words."""
    words, gap = (
        likelihood_words(frame.log_likelihood).capitalize(),
        model.log_likelihood - frame.log_likelihood,
    )
    if model.method == "firth":
        return words
    share = math.exp(-gap)
    part = "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"
    return f"{words}, {part} of the best"
