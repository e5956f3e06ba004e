"""Columns that tell the outcome so well that they were probably made from it, or recorded after it."""

from typing import Literal

import numpy as np

from explorer.numeric import Floats
from explorer.stats.association import best_split
from explorer.stats.tally import Tally

Giveaway = Literal["splits", "blanks"]

# As Youden's J: of the best cut through its values, and of whether it is filled in.
_BY_A_CUT, _BY_BLANKS = 0.97, 0.9
# With fewer cases of a class than this, a column can split them by chance.
_FEWEST = 5
_BEYOND_CHANCE = 1e-4


def splits_outcome(ranked: Tally) -> bool:
    return best_split(ranked) >= _BY_A_CUT


def giveaway_of(ranked: Tally, class_sizes: Floats) -> Giveaway | None:
    """`class_sizes` counts the non-events and the events, those that lack the column included."""
    filled = np.array([side.sum() for side in ranked.sides])
    if class_sizes.min() < _FEWEST or not filled.any():
        return None
    if np.ptp(filled / class_sizes) >= _BY_BLANKS:
        return "blanks"
    if not filled.all():
        chance = (class_sizes[filled.argmax()] / class_sizes.sum()) ** filled.max()
        return "blanks" if chance < _BEYOND_CHANCE else None
    return "splits" if filled.min() >= _FEWEST and splits_outcome(ranked) else None
