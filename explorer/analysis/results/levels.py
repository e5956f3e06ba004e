"""A number with two values has levels just as a category has."""

import numpy as np

from explorer.analysis.model import Model
from explorer.analysis.results.phrases import value_text


def level_codes(model: Model, name: str) -> np.ndarray | None:
    """Each row's level, for a category or a number with two values. Any other number has none."""
    values = model.sample.values[name]
    if model.design.predictor(name).levels:
        return values
    high = values == values.max()
    return high.astype(np.int32) if (high | (values == values.min())).all() else None


def level_text(model: Model, name: str, code: int) -> str:
    """One of `level_codes`, as the user wrote it."""
    values = model.sample.values[name]
    value = code if model.design.predictor(name).levels else values.max() if code else values.min()
    return value_text(model, name, value)
