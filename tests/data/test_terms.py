"""Each kind of term agrees with itself, and no other kind is taken for one of them."""

import numpy as np
import pytest

from explorer import InputError
from explorer.data.spec import Spec
from explorer.data.terms import LINE, TRANSFORMS
from explorer.results.fitting import fit_spec
from tests.cases import random_table


@pytest.mark.parametrize(
    "kind",
    [LINE, *(one.placed_on(np.arange(20.0), None) for one in TRANSFORMS.values())],
    ids=lambda kind: kind.noun,
)
def test_the_slope_and_the_scale_are_those_of_the_columns(kind):
    def at(values):
        return np.array([basis.of(values) for basis in kind.bases("x")])

    values = np.array([0.5, 2.0, 30.0])
    numerical = (at(values + 1e-6) - at(values - 1e-6)) / 2e-6
    assert kind.slope(at, at(values), values, 10) == pytest.approx(10 * numerical, rel=1e-6)
    assert kind.scaled(values) == pytest.approx(at(values)[0])


def test_an_unknown_transform_is_an_error_and_not_a_square():
    with pytest.raises(InputError, match="A transform is “log” or “spline” or “square”, not “cube”"):
        fit_spec(random_table(40, 1), Spec("y", ("x0",), transforms=(("x0", "cube"),)))
