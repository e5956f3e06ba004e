"""Standard errors that floating point cannot give, because they rest on rows that are fitted with certainty.

Such a row weighs p (1 - p) in the information. Once that is lost in the rounding of the gradient, the
likelihood is flat to the last digit, and the weight is wherever the solver happened to stop.
"""

import numpy as np

from explorer.stats.estimate import Estimate
from explorer.stats.likelihood import Cases, Floats, variances

_CERTAIN = 1e-10


def certain_rows(cases: Cases, estimate: Estimate, contrasts: Floats) -> dict[int, int]:
    """For each line of `contrasts` whose variance the other rows do not explain: the furthest row behind it.

    With covariance C, row i explains (c' C x_i)^2 p_i (1 - p_i) of the variance c' C c.
    """
    if not estimate.delicate:
        return {}
    weights = variances(cases, estimate.beta)
    certain = weights < _CERTAIN * cases.sizes
    along = contrasts @ estimate.axes / estimate.errors(contrasts)[:, None]
    pulls = along @ (estimate.axes.T @ cases.x)
    explained = pulls**2 @ (weights * ~certain)
    distance = np.abs(cases.x).max(axis=0) * certain
    return {int(j): int(np.abs(pulls[j] * distance).argmax()) for j in np.flatnonzero(explained < 1 - 1e-4)}
