"""A lasso or ridge model's coefficients at other penalties."""

from collections.abc import Iterable
from numbers import Real

import numpy as np
import pandas as pd

from explorer.data.spec import MOST_PENALTY
from explorer.errors import InputError
from explorer.results.model import Model
from explorer.stats.estimate import is_separated
from explorer.stats.likelihood import Cases
from explorer.stats.shrinkage import CLOSE, EXACT

_FEW_CELLS = 200_000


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
    betas = shrunk.shrinker.path(sizes, EXACT if model.cases.x.size < _FEW_CELLS else CLOSE)
    names = pd.Index(model.design.names, name="term")
    return pd.DataFrame(model.scaling.user(betas), pd.Index(sizes, name="penalty"), names)
