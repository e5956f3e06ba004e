"""Margins: with y = +1 for the event and -1 otherwise, a case's margin is y times its score beta . x."""

from typing import NamedTuple

from scipy.special import expit

from explorer.stats.likelihood import Cases, Floats, evaluate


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
