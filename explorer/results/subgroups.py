"""Scored rows split by a column, into few enough groups to read."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.columns import MISSING_LEVEL, levels
from explorer.numeric import Ints

MOST_GROUPS = 8


@dataclass(frozen=True, eq=False)
class Subgroups:
    """`codes` gives each row's group. The first are the `levels`; one more holds the `pooled` smallest, if any."""

    codes: Ints
    levels: tuple[str, ...]
    pooled: int


def subgroups(series: pd.Series, rows: ScoredRows) -> Subgroups:
    """`series` is a column of the table that the rows came from. Its blanks are always a group of their own."""
    found = levels(series.iloc[rows.positions]).with_missing_level()
    sizes = np.bincount(found.codes, rows.sizes, len(found.labels))
    kept = present = np.flatnonzero(sizes)
    if len(present) > MOST_GROUPS:
        blank = found.labels.index(MISSING_LEVEL)
        sizes[blank] = np.inf if sizes[blank] else 0
        kept = np.sort(np.argsort(-sizes, kind="stable")[: MOST_GROUPS - 1])
    group = np.full(len(sizes), len(kept))
    group[kept] = np.arange(len(kept))
    return Subgroups(group[found.codes], tuple(found.labels[code] for code in kept), len(present) - len(kept))
