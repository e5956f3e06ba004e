"""A line that turns about the middle of two standardised terms, and the margins that it leaves."""

import numpy as np

from explorer.numeric import Floats
from explorer.stats.likelihood import Cases, scores
from explorer.stats.signed_margins import objectives
from explorer.text import MOST_DECIMALS

ANGLES = np.arange(-180.0, 181, 5)


def turned(angle: float) -> Floats:
    """Working coefficients of the line through the data's middle whose w, of length 1, points at `angle` degrees."""
    return np.array([0, np.cos(np.radians(angle)), np.sin(np.radians(angle))])


def angle_through(across: float, up: float) -> float:
    """The angle of the line that runs from the middle to this place, with the event's side on its right."""
    return float(np.degrees(np.arctan2(-across, up)))


def sweep(cases: Cases) -> Floats:
    """The three objectives at each of ANGLES: (3, angles)."""
    return np.array([objectives(cases, turned(angle)) for angle in ANGLES]).T


def sides(cases: Cases, beta: Floats) -> Floats:
    """The cases with a margin below, at and above 0: (2, 3), for the events and then the others."""
    side = np.sign(scores(cases.x, beta).round(MOST_DECIMALS)).astype(int)
    return np.array(
        [np.bincount(1 + side, cases.events, 3), np.bincount(1 - side, cases.sizes - cases.events, 3)]
    )
