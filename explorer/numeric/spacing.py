"""Values that lie on a grid."""

import numpy as np

from explorer.numeric import Floats


def spacing_of(values: Floats, most: int) -> float:
    """The gap of the grid that at `most` so many distinct values lie on: 0.5 for 0, 0.5 and 2. Otherwise 0."""
    if len(np.unique(values[: 10 * most])) > most:  # which spares sorting a long column
        return 0
    gaps = np.diff(np.unique(values))
    steps = gaps / gaps.min()
    return float(f"{gaps.min():.3g}") if np.allclose(steps, steps.round(), rtol=0, atol=0.01) else 0
