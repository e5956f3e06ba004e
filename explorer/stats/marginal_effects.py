"""Sums over cases behind average marginal effects. Each is the sum, then its gradient in the coefficients."""

import numpy as np
from scipy.special import expit

from explorer.numeric import Z95, Floats
from explorer.stats.estimate import Estimate


def summed_probability(x: Floats, sizes: Floats, beta: Floats) -> Floats:
    p = expit(beta @ x)
    return np.append(sizes @ p, x @ (sizes * p * (1 - p)))


def summed_slope(x: Floats, change: Floats, sizes: Floats, beta: Floats) -> Floats:
    """The derivative of p in a predictor is p (1 - p) beta . change, where `change` is the derivative of x."""
    p, slope = expit(beta @ x), beta @ change
    weight = sizes * p * (1 - p)
    return np.append(weight @ slope, change @ weight + x @ (weight * (1 - 2 * p) * slope))


def with_limits(mean: Floats, estimate: Estimate) -> tuple[float, float, float]:
    """A value and its gradient as the value and its 95% limits, by the delta method."""
    half_width = Z95 * estimate.errors(mean[None, 1:])[0]
    return float(mean[0]), float(mean[0] - half_width), float(mean[0] + half_width)
