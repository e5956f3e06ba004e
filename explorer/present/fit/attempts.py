"""Fitting by hand: a curve from the handles that a person drags, and how good it is."""

import math

from explorer.numeric import Floats
from explorer.present.estimators import estimator_words
from explorer.present.fit.story import NO_BEST_CURVE, Frame, less_penalty, likelihood_words, reported_frame
from explorer.results.model import Model
from explorer.stats.likelihood import evaluate
from explorer.text import fixed, number, whole_percent


def attempt(model: Model, beta: Floats) -> Frame:
    value = evaluate(model.cases, beta, order=0).value
    if (penalty := model.penalty_cost(beta)) is not None:
        best = estimator_words(model).says("{} curve reaches ") + fixed(reported_frame(model).height, 2)
        sentence = f"Its log-likelihood, {less_penalty(value, penalty)}. {best}."
        return Frame("Your curve.", sentence, beta, value, penalty=penalty)
    gap = model.log_likelihood - value
    if model.separation != "none":
        verdict = NO_BEST_CURVE
    elif model.estimator.penalised:
        verdict = f"{estimator_words(model).whose} curve has {likelihood_words(model.log_likelihood)}."
    elif gap < 0.01:
        verdict = "That is within 1% of the best possible. Well done."
    elif gap < 12:
        verdict = f"The best curve is {number(math.exp(gap))} times as likely."
    else:
        verdict = f"That is {fixed(gap, 1)} below the best log-likelihood."
    return Frame("Your curve.", f"It has {likelihood_words(value)}. {verdict}", beta, value)


def shortfall(model: Model, frame: Frame) -> str:
    """A pinned attempt in a few words."""
    words = likelihood_words(frame.log_likelihood).capitalize()
    if frame.is_penalised:
        return f"Penalised log-likelihood {fixed(frame.height, 2)}"
    if model.estimator.penalised:
        return words
    share = math.exp(frame.log_likelihood - model.log_likelihood)
    part = "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else whole_percent(share)
    return f"{words}, {part} of the best"
