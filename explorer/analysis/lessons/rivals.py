"""A curve's likelihood built up factor by factor, and in the three forms that it is quoted in."""

import math
from typing import NamedTuple

import numpy as np

from explorer.model.likelihood import Cases, Floats, evaluate


class Forms(NamedTuple):
    """`likelihood` is what a computer can store, which is 0 below about 1e-324. `cost` is the log loss."""

    likelihood: float
    log_likelihood: float
    cost: float


def forms(log_likelihood: float, cases: float, copies: int = 1) -> Forms:
    """For a table that holds each of its `cases` `copies` times."""
    return Forms(math.exp(copies * log_likelihood), copies * log_likelihood, -log_likelihood / cases)


def running_product(cases: Cases, beta: Floats) -> Floats:
    """The likelihood of the first row, the first two, and so on."""
    return np.exp([evaluate(cases.part(slice(row + 1)), beta, order=0).value for row in range(cases.rows)])
