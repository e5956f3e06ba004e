"""Numbers as a journal's tables write them: those of one cell share their decimals."""

import math
from collections.abc import Sequence
from itertools import count

import numpy as np

from explorer.text import (
    decimals_for,
    fixed,
    is_plain,
    number,
    odds_ratio_text,
    side,
)


def share_text(share: float) -> str:
    """For a column of shares: always one decimal, and 0.0% or 100.0% only where that is exact."""
    text = f"{100 * share:.1f}%"
    return {"0.0%": "< 0.1%", "100.0%": "> 99.9%"}.get(text, text) if 0 < share < 1 else text


def odds_ratio_texts(log_ratio: float, limits: Sequence[float] = ()) -> list[str]:
    """An odds ratio and its limits, from their logarithms, with the same decimals unless one is extreme.

    Two, or as many more as tell the three apart, keep each limit on its side of 1 and off 0, and give the ratio
    two digits. A ratio without limits keeps to its own side of 1.
    """
    logs = [log_ratio, *limits]
    if not all(abs(log) < math.log(1e5) for log in logs):
        return [odds_ratio_text(log) for log in logs]
    values = [math.exp(log) for log in logs]

    def suffice(decimals: int) -> bool:
        shown = [round(value, decimals) for value in values]
        sides = [side(round(value, decimals), 1) == side(value, 1) for value in values[1:] or values]
        return all(sides) and all(shown) and len(set(shown)) == len(shown)

    decimals = next(filter(suffice, range(max(2, decimals_for(values[0]) - 1), 15)), 15)
    return [fixed(value, decimals) for value in values]


def aligned(values: Sequence[float], finest: float) -> list[str]:
    """With three decimals, or as many more as give `finest` two digits."""
    decimals = max(3, decimals_for(finest) - 1) if math.isfinite(finest) else 3
    return [fixed(one, decimals) if is_plain(one) and decimals < 15 else number(one, 7) for one in values]


def quartile_texts(groups: np.ndarray) -> list[list[str]]:
    """Lines of three quartiles, all with the same decimals, of which none is a 0 throughout.

    The largest value gets three digits. The narrowest spread gets two, as does the least value if all are positive.
    """
    values, spreads = groups.ravel().tolist(), np.ptp(groups, axis=1)
    largest = max(map(abs, values))
    fine = [*spreads[spreads > 1e-12 * largest], *[min(values)] * (min(values) > 0)]
    most = max([decimals_for(largest), *(decimals_for(one) - 1 for one in fine)])
    if not is_plain(largest):
        digits = min(15, 3 + max(0, math.floor(math.log10(largest / min(fine, default=largest)))))
        return [[number(value, digits) for value in line] for line in groups.tolist()]
    halves = (groups[:, 1] % 1 == 0.5).any()  # as a median of whole numbers may have
    most = max(most, 1) if halves else most
    decimals = next(n for n in count() if all(round(value, n) == round(value, most) for value in values))
    return [[fixed(value, decimals) for value in line] for line in groups.tolist()]
