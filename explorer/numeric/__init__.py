"""The array types and the constant that every numerical layer shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

# The normal distribution's 97.5th percentile: a 95% interval reaches this many standard errors each way.
Z95 = 1.959963984540054
