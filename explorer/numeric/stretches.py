"""Solving a curve that may turn: a stretch is a part of it that only rises or only falls."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.numeric import Floats

# In log-odds. A smaller rise or fall is rounding, as on the part of a curve that a penalty has flattened.
_FLAT = 1e-11
_THIRDS = np.linspace(0, 1, 4)
_TO_CUBIC = np.linalg.inv(np.vander(_THIRDS))
# Straight lines between this many places follow a cubic to about seven digits.
_FINE = np.linspace(0, 1, 1024, endpoint=False)


@dataclass(frozen=True, eq=False)
class Stretches:
    """They rise and fall by turns, and a flat curve counts as rising.

    turns  where one gives way to the next, ascending
    roots  (stretches, heights): where each reaches each height, or else its end that comes nearest
    """

    rises_first: bool
    turns: Floats
    roots: Floats


def solve_line(slope: float, heights: Floats) -> Stretches:
    """slope · x = height."""
    roots = heights / slope if slope else np.where(heights <= 0, -np.inf, np.inf)
    return Stretches(bool(slope >= 0), np.empty(0), roots[None])


def solve_parabola(slope: float, bend: float, heights: Floats) -> Stretches:
    """slope · x + bend · x² = height."""
    if not bend:
        return solve_line(slope, heights)
    turn = -slope / bend / 2
    half = np.sqrt(np.maximum(turn**2 + heights / bend, 0))
    return Stretches(bool(bend < 0), np.array([turn]), np.array([turn - half, turn + half]))


def solve_spline(curve: Callable[[Floats], Floats], knots: Floats, heights: Floats) -> Stretches:
    """curve(x) = height, for a curve that is cubic between its knots and straight beyond them."""
    span = knots[-1] - knots[0]
    marks = np.unique([knots[0] - span, *knots, *_level_places(curve, knots), knots[-1] + span])
    rises = np.diff(curve(marks))
    moving = np.flatnonzero(np.abs(rises) > _FLAT)
    if not len(moving):
        return solve_line(0, heights - curve(knots[:1]))
    up = rises[moving] > 0
    turns = marks[moving[1:][up[1:] != up[:-1]]]
    places = np.append((marks[:-1, None] + np.diff(marks)[:, None] * _FINE).ravel(), marks[-1])
    table, edges = curve(places), [0, *np.searchsorted(places, turns), len(places) - 1]
    left, right = np.where(np.abs(rises) > _FLAT, np.abs(rises), 0)[[0, -1]] / span
    roots = []
    for index, (first, last) in enumerate(pairwise(edges)):
        sign = 1 if up[0] == (index % 2 == 0) else -1
        along, wanted = np.maximum.accumulate(sign * table[first : last + 1]), sign * heights
        root = np.interp(wanted, along, places[first : last + 1])
        if index == 0:
            root = np.where(wanted < along[0], root + (wanted - along[0]) / left, root)
        if index == len(turns):
            root = np.where(wanted > along[-1], root + (wanted - along[-1]) / right, root)
        roots.append(root)
    return Stretches(bool(up[0]), turns, np.array(roots))


def _level_places(curve: Callable[[Floats], Floats], knots: Floats) -> Floats:
    """Where the slope is zero between the knots."""
    starts, widths = knots[:-1], np.diff(knots)
    a, b, c, _ = _TO_CUBIC @ curve(starts + widths * _THIRDS[:, None])
    # The roots of 3a t² + 2b t + c, in the form that keeps its digits as a nears zero.
    q = -(b + np.copysign(np.sqrt(b * b - 3 * a * c), b))
    shares = np.array([q / (3 * a), c / q])
    return (starts + widths * shares)[(shares > 0) & (shares < 1)]
