"""The observed chance of the event along a predictor."""

import numpy as np
import pandas as pd

from explorer.numeric import Floats
from explorer.stats.likelihood import Cases
from explorer.stats.odds import Chance, chance_by_group


def chance_by_band(x: Floats, cases: Cases, count: int) -> tuple[Floats, Chance]:
    """In up to `count` bands of about equally many rows along `x`: each one's mean, and its counts."""
    # An edge at the largest value would leave a predictor of two values with a single band.
    edges = np.quantile(x, np.arange(1, count) / count).clip(max=x[x < x.max()].max())
    groups = pd.factorize(np.searchsorted(edges, x))[0]
    centres = np.bincount(groups, x * cases.sizes) / np.bincount(groups, cases.sizes)
    return centres, chance_by_group(groups, cases.events, cases.sizes)
