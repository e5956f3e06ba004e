"""The restricted cubic spline: cubic between its knots, and straight beyond the outer ones."""

import numpy as np

from explorer.numeric import Floats
from explorer.numeric.quantiles import quantiles


def spline_knots(values: Floats, trials: Floats | None) -> tuple[float, ...]:
    """Harrell's: the 5th, 35th, 65th and 95th percentiles. Equal ones count once, and a constant has none."""
    knots = np.unique(quantiles(values, trials, [0.05, 0.35, 0.65, 0.95]))
    if len(knots) < 3:  # mostly one value, so spread the knots over the distinct ones
        knots = np.unique(quantiles(np.unique(values), None, [0.1, 0.5, 0.9]))
    return tuple(knots.tolist()) if len(knots) > 2 else ()


def spline_column(knots: tuple[float, ...], position: int, values: Floats) -> Floats:
    """What the knot at `position` adds to a line, scaled as in R's rms. The last two knots add nothing.

    With t that knot, u and v the last two, and (z)₊ = max(z, 0), it is
    ((x − t)₊³ − (x − u)₊³ (v − t)/(v − u) + (x − v)₊³ (u − t)/(v − u)) / (v − the first knot)².
    """
    own, last, span = knots[position], knots[-1], knots[-1] - knots[0]
    within, beyond = np.minimum(values, last), np.maximum(values - last, 0) / span

    def ramp(knot: float) -> Floats:
        # The straight tail is written as a line: as a difference of cubes, a wild value would lose every digit.
        past = np.maximum(within - knot, 0) / span
        return past * past * (past + 3 * beyond)

    return span * (ramp(own) - ramp(knots[-2]) * ((last - own) / (last - knots[-2])))


def spline_cubes(knots: tuple[float, ...], position: int) -> list[tuple[float, float]]:
    """The three cubes of `spline_column`: each one's factor, and its knot."""
    own, before, last = knots[position], knots[-2], knots[-1]
    return [(1.0, own), ((own - last) / (last - before), before), ((before - own) / (last - before), last)]


def spline_formula(knots: tuple[float, ...], position: int) -> str:
    """`spline_column` of {x}, for a spreadsheet."""
    cubes = (f"({factor!r})*MAX({{x}}-({knot!r}),0)^3" for factor, knot in spline_cubes(knots, position))
    return f"({'+'.join(cubes)})/{knots[-1] - knots[0]!r}^2"
