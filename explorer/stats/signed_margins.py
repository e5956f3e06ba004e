"""Margins: with y = +1 for the event and -1 otherwise, a case's margin is y times its score beta . x."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from explorer.numeric import Floats
from explorer.stats.likelihood import Cases, evaluate


class Objectives(NamedTuple):
    """Three sums over the cases by which lines can be compared."""

    margins: float
    squashed: float
    log_likelihood: float


def objectives(cases: Cases, beta: Floats) -> Objectives:
    """The sums of margin, of sigmoid(margin) and of log sigmoid(margin), which is the log-likelihood."""
    score = beta @ cases.x
    others = cases.sizes - cases.events
    lead = cases.events - others
    # A non-event adds sigmoid(-score), which is 1 - sigmoid(score).
    squashed = lead @ expit(score) + others.sum()
    return Objectives(float(lead @ score), float(squashed), evaluate(cases, beta, order=0).value)


def margins(cases: Cases, beta: Floats) -> Floats:
    """Per row, the least margin of its cases: positive when every case in it is on its own side."""
    score = cases.scores(beta)
    return np.where(cases.sides == 0, -np.abs(score), score * cases.sides)
