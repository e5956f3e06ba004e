"""Rounding that changes nothing that matters: the shortest decimal within an interval."""

import math

import numpy as np
from numpy.typing import ArrayLike

from explorer.numeric import Floats, Ints

# A float holds these powers of ten exactly, so one product or quotient gives the float that the digits name.
_POWERS = np.array([float(10**power) for power in range(23)])


def shortest_between(low: ArrayLike, high: ArrayLike, near: ArrayLike, decimals: ArrayLike = 0) -> Floats:
    """`near` rounded to `decimals`, or to as few more as leave it from `low` to `high`. Arguments broadcast.

    It is rounded the other way where only that stays inside. Both ends count as inside; `np.nextafter` leaves
    one out. Negative `decimals` round to tens, hundreds and so on. An infinite `near` stays so if it is inside.
    """
    inside = np.clip(np.asarray(near, dtype=float), low, high)
    shape = np.broadcast_shapes(inside.shape, np.shape(decimals))
    lows, highs, found, places = (
        np.broadcast_to(one, shape).flatten() for one in (low, high, inside, decimals)
    )
    left = np.flatnonzero(np.isfinite(found))
    while len(left):
        # In two halves, since the power for the least floats is itself past the greatest.
        half = places[left] // 2
        digits = np.rint(found[left] * 10.0**half * 10.0 ** (places[left] - half))
        roundable = np.abs(digits) < 2.0**53
        left, digits = left[roundable], digits[roundable]
        for _ in ("the nearer way", "the other way"):
            rounded = _decimal(digits, places[left])
            fits = (lows[left] <= rounded) & (rounded <= highs[left])
            found[left[fits]] = rounded[fits] + 0.0  # and never a negative zero
            left, digits = left[~fits], (digits + np.sign(found[left] - rounded))[~fits]
        places[left] += 1
    return found.reshape(shape)


def _decimal(digits: Floats, places: Ints) -> Floats:
    """digits / 10^places, as the float that its text would be read as."""
    power = _POWERS[np.abs(places).clip(None, len(_POWERS) - 1)]
    values = np.where(places < 0, digits * power, digits / power)
    for far in np.flatnonzero(np.abs(places) >= len(_POWERS)):
        values[far] = float(f"{digits[far]:.0f}e{-places[far]}")
    return values


def decimals_of(score: float, digits: int, raw: bool = False) -> int:
    """The decimals that give this many significant digits. A probability's count from the nearer of 0 and 1."""
    size = abs(score) if raw else min(score, 1 - score)
    return digits - 1 - math.floor(math.log10(size)) if size > 0 else digits
