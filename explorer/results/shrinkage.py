"""A lasso or ridge model's coefficients at other penalties."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Real

import numpy as np
import pandas as pd

from explorer.data.spec import MOST_PENALTY, Method, Spec
from explorer.errors import InputError
from explorer.numeric import Floats
from explorer.results.model import Model
from explorer.stats.estimate import is_separated
from explorer.stats.estimators import ESTIMATORS
from explorer.stats.likelihood import Cases
from explorer.stats.shrinkage import CLOSE, EXACT, MANY_CELLS, Shrinker, Tuning, can_tune, tune


@dataclass(frozen=True, eq=False)
class Paths:
    """By falling penalty, the `slopes` (sizes, terms) per standard deviation. Too few cases have no `tuning`."""

    sizes: Floats
    slopes: Floats
    tuning: Tuning | None


def paths_of(model: Model) -> Paths:
    """They are the same for every model with this one's `without_penalty`."""
    assert model.shrunk
    shrinker, tuning = model.shrunk.shrinker, model.shrunk.tuning
    if tuning is None and can_tune(model.cases):
        tuning = tune(shrinker)
    slopes = shrinker.path(shrinker.sizes, path_tolerance(model)) * model.shrunk.penalty.deviations
    return Paths(shrinker.sizes, slopes[:, 1:], tuning)


def path_tolerance(model: Model) -> float:
    """A large table's is as loose as leaves the coefficients within 0.0001 in the user's units."""
    assert model.shrunk
    if model.cases.x.size < MANY_CELLS:
        return EXACT
    scaling = model.scaling
    means = scaling.centres + scaling.spreads * model.shrunk.shrinker.means[1:]
    # An error per standard deviation grows in the slope of a narrow column, and in the intercept for one far from zero.
    growth = np.maximum(1, np.abs(means)) / (scaling.spreads * model.shrunk.penalty.deviations[1:])
    return max(EXACT, CLOSE / float(growth.max(initial=1)))


def without_penalty(spec: Spec) -> Spec:
    return replace(spec, penalty=None, penalty_rule="best")


def with_method(model: Model, method: Method) -> Spec:
    """One method's penalty means nothing to another. With too few cases to choose one, it starts midway."""
    spec = replace(without_penalty(model.spec), method=method)
    if not ESTIMATORS[method].shrinks or can_tune(model.cases):
        return spec
    sizes = Shrinker(model.cases, method == "lasso").sizes
    return replace(spec, penalty=float(sizes[len(sizes) // 2]))


def checked_penalty(size: object) -> float:
    if isinstance(size, bool) or not isinstance(size, Real) or not 0 <= float(size) <= MOST_PENALTY:
        raise InputError(f"A penalty is a number from 0 to a billion, not “{size}”.")
    return float(size)


def refuse_no_penalty(cases: Cases) -> None:
    if is_separated(cases):
        raise InputError("The classes are separated, so at a penalty of 0 no best curve exists. Raise it.")


def path_frame(model: Model, penalties: Iterable[float] | None) -> pd.DataFrame:
    if (shrunk := model.shrunk) is None:
        raise InputError("Only a lasso or ridge fit has a path. Fit with method=“lasso” or “ridge”.")
    sizes = shrunk.shrinker.sizes if penalties is None else np.array(list(map(checked_penalty, penalties)))
    if (sizes == 0).any():
        refuse_no_penalty(model.cases)
    betas = shrunk.shrinker.path(sizes, path_tolerance(model))
    names = pd.Index(model.design.names, name="term")
    return pd.DataFrame(model.scaling.user(betas), pd.Index(sizes, name="penalty"), names)
