"""A number with two values has levels just as a category has."""

import numpy as np

from explorer.results.model import Model


def level_codes(model: Model, name: str) -> np.ndarray | None:
    """Each row's level, for a category or a number with two values. Any other number has none."""
    values = model.sample.values[name]
    if model.design.predictor(name).levels:
        return values
    high = values == values.max()
    return high.astype(np.int32) if (high | (values == values.min())).all() else None
