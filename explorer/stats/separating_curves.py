"""Under separation, a steeper curve is always more likely."""

import numpy as np
from scipy.special import logit

from explorer.numeric import Floats
from explorer.stats.likelihood import Cases, evaluate


def steeper(cases: Cases, beta: Floats) -> list[tuple[Floats, float]]:
    """For separated cases of one term: three ever steeper curves than `beta`, with their log-likelihoods.

    They turn about the middle of the gap, or where the classes touch, about the share of events there.
    So no case loses by a steeper curve, and the log-likelihood can only rise.
    """
    yes, no = cases.events > 0, cases.events < cases.sizes
    sign = 1 if cases.x[1, yes].max() > cases.x[1, no].min() else -1
    along = sign * cases.x[1]
    pivot = (along[yes].min() + along[no].max()) / 2
    touching = along == pivot
    height = logit((cases.events[touching].sum() or 1) / (cases.sizes[touching].sum() or 2))
    slopes = abs(beta[1]) * 1.5 ** np.arange(1, 4)
    betas = [np.array([height - slope * pivot, sign * slope]) for slope in slopes]
    return [(one, evaluate(cases, one, order=0).value) for one in betas]
