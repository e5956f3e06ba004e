"""The likelihood written out, factor by factor."""

import math

import numpy as np

from explorer.present.fit.dots import Dots
from explorer.present.fit.schema import Product
from explorer.present.fit.story import Frame
from explorer.text import fixed, number, product_text, raised

# The factors get more digits until they multiply to within this share of the likelihood.
_NEAR_ENOUGH = 0.02
_MOST_DECIMALS = 12
# A chance below this is written with a power of ten, and its complement as 1.
_TINY = 1e-7


def product(dots: Dots, frame: Frame) -> Product:
    """A factor per point, the events first, each with its point's position.

    `equals` is "=" where the factors as written multiply to the total as written, and otherwise "≈".
    """
    order = np.lexsort([dots.across, ~dots.events])
    events, sizes = dots.events[order].tolist(), dots.sizes[order]
    logs = dots.log_chances(frame.beta)[order]
    for decimals in range(2, _MOST_DECIMALS + 1):
        texts, written = zip(
            *(_factor(*one, decimals) for one in zip(logs.tolist(), events, strict=True)), strict=True
        )
        if abs(sizes @ (written - logs)) <= _NEAR_ENOUGH:
            break
    total = product_text(frame.log_likelihood)
    powers = [raised(int(size)) if size > 1 else "" for size in sizes]
    return {
        "factors": list(zip(order.tolist(), map(str.__add__, texts, powers), events, strict=True)),
        "equals": "=" if product_text(float(sizes @ written)) == total else "≈",
        "total": total,
    }


def _factor(log: float, is_event: bool, decimals: int) -> tuple[str, float]:
    """The chance exp(`log`) of a point's own outcome as p or (1 − p), and the logarithm of what is written."""
    if log < -700:
        return f"exp({fixed(log, decimals)})", round(log, decimals)
    chance = math.exp(log)
    if chance < _TINY:
        return f"({number(chance, decimals)})", math.log(float(f"{chance:.{decimals - 1}e}"))
    if chance < 0.005:  # a digit where it would read as 0, and more as the others get more
        decimals += -2 - math.floor(math.log10(chance))
    elif _TINY <= 1 - chance < 0.005:
        decimals = max(decimals, -math.floor(math.log10(1 - chance)))
    chance = round(chance, decimals)
    return f"{chance:.{decimals}f}" if is_event else f"(1 − {1 - chance:.{decimals}f})", math.log(chance)
