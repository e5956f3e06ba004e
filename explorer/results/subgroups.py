"""Scored rows split by a column, into few enough groups to read."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.columns import MISSING_LEVEL, kind_of, levels
from explorer.numeric import Ints

MOST_GROUPS = 8
_FEW_VALUES, _GLANCE = 12, 2000


@dataclass(frozen=True, eq=False)
class Subgroups:
    """`codes` gives each row's group. The first are the `levels`; one more holds the `pooled` smallest, if any."""

    codes: Ints
    levels: tuple[str, ...]
    pooled: int


def grouping_columns(frame: pd.DataFrame) -> list[str]:
    """Categories, and other columns of a few values. Text that is mostly different, as names are, is neither."""

    def is_grouping(series: pd.Series) -> bool:
        some = series.iloc[:: len(series) // _GLANCE + 1]
        most = 0.6 * some.count() if kind_of(series) == "category" else 0
        return some.nunique() <= max(_FEW_VALUES, most)

    return [name for name in frame.columns if is_grouping(frame[name])]


def subgroups(series: pd.Series, rows: ScoredRows, fewest: int = 0) -> Subgroups:
    """`series` is a column of the table that the rows came from.

    A level of under `fewest` cases is pooled. Short of that, the blanks are always a group of their own.
    """
    found = levels(series.iloc[rows.positions]).with_missing_level()
    sizes = np.bincount(found.codes, rows.sizes, len(found.labels))
    present, kept = np.count_nonzero(sizes), np.flatnonzero(sizes >= max(1, fewest))
    if present > MOST_GROUPS:
        sizes[found.labels.index(MISSING_LEVEL)] = np.inf
        kept = np.sort(kept[np.argsort(-sizes[kept], kind="stable")[: MOST_GROUPS - 1]])
    group = np.full(len(sizes), len(kept))
    group[kept] = np.arange(len(kept))
    return Subgroups(group[found.codes], tuple(found.labels[code] for code in kept), int(present) - len(kept))
