"""The straight line that logistic regression is compared with."""

import numpy as np

from explorer.model.likelihood import Cases, Floats


def least_squares(cases: Cases) -> Floats:
    """The beta that minimises the sum over cases of (y - beta . x)^2, where `events` holds each row's sum of y."""
    weighted = cases.x if cases.trials is None else cases.x * cases.trials
    return np.linalg.lstsq(weighted @ cases.x.T, cases.x @ cases.events)[0]
