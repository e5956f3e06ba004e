"""The straight line that logistic regression is compared with."""

import numpy as np

from explorer.numeric import Floats
from explorer.stats.likelihood import Cases


def least_squares(cases: Cases) -> Floats:
    """The beta that minimises the sum over cases of (y - beta . x)^2, where `events` holds each row's sum of y."""
    gram = cases.times_trials(cases.x) @ cases.x.T
    # Columns of equal length, or one wild value would make the intercept look like rounding.
    lengths = np.sqrt(gram.diagonal())
    return np.linalg.lstsq(gram / np.outer(lengths, lengths), cases.x @ cases.events / lengths)[0] / lengths
