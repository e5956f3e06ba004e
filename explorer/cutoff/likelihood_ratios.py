"""Intervals for the likelihood ratios, each of which is a ratio of two independent proportions."""

import numpy as np

from explorer.cutoff.counts import ConfusionMatrices
from explorer.numeric import Z95, Floats


def ratio_limits(matrices: ConfusionMatrices, of_a_flag: bool) -> tuple[Floats, Floats]:
    """95% limits by the log method (Simel, Samsa and Matchar, 1991); NaN where it gives none.

    With a of P events and b of N non-events, the log of (a / P) / (b / N) has variance 1/a − 1/P + 1/b − 1/N.
    """
    t = matrices
    a, b = (np.where(one > 0, one, np.nan) for one in ((t.tp, t.fp) if of_a_flag else (t.fn, t.tn)))
    ratio = a * t.negatives / (b * t.positives)
    spread = np.exp(Z95 * np.sqrt((1 / a - 1 / t.positives) + (1 / b - 1 / t.negatives)))
    return ratio / spread, ratio * spread
