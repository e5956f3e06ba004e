from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

import numpy as np
import pytest

from explorer.cutoff.decimals import shortest_between


def slowly(low, high, near, decimals):
    step = Decimal(1).scaleb(-decimals)
    both_ways = [float(Decimal(near).quantize(step, way)) for way in (ROUND_FLOOR, ROUND_CEILING)]
    inside = [one for one in both_ways if low <= one <= high]
    return min(inside, key=lambda one: abs(one - near)) if inside else slowly(low, high, near, decimals + 1)


@pytest.mark.parametrize("power", [-315, -40, -3, 0, 5, 40, 300])
def test_it_is_the_nearest_of_the_shortest_decimals(power):
    rng = np.random.default_rng(0)
    near = rng.normal(size=300) * 10.0**power
    below, above = 10.0 ** (power - rng.uniform(0, 6 if power < -300 else 12, (2, 300)))
    expected = [slowly(*one, -power) for one in zip(near - below, near + above, near, strict=True)]
    assert shortest_between(near - below, near + above, near, -power).tolist() == expected


def test_the_ends_count_as_inside_and_a_value_outside_is_brought_in():
    assert shortest_between(np.nextafter(0.008, 1), 0.009, 0.0081, 2) == 0.009
    assert shortest_between(0.1 + 0.2, 0.1 + 0.2, 0.3) == 0.1 + 0.2
    assert shortest_between(1, [2.55, np.inf], np.inf, 1).tolist() == [2.5, np.inf]
