"""The straight line that logistic regression is compared with."""

import numpy as np

from explorer.stats.likelihood import Cases, Floats


def least_squares(cases: Cases) -> Floats:
    """The beta that minimises the sum over cases of (y - beta . x)^2, where `events` holds each row's sum of y."""
    weighted = cases.x if cases.trials is None else cases.x * cases.trials
    gram = weighted @ cases.x.T
    # Columns of equal length, or one wild value would make the intercept look like rounding.
    lengths = np.sqrt(gram.diagonal())
    return np.linalg.lstsq(gram / np.outer(lengths, lengths), cases.x @ cases.events / lengths)[0] / lengths
