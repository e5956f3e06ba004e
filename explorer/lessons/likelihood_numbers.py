"""A curve's likelihood built up factor by factor, and in the three forms that it is quoted in."""

import math
from decimal import Decimal
from typing import NamedTuple

from explorer.stats.likelihood import Cases, Floats, evaluate
from explorer.text import beside, number, raised


class Forms(NamedTuple):
    """`likelihood` is what a computer can store, which is 0 below about 1e-324. `cost` is the log loss."""

    likelihood: float
    log_likelihood: float
    cost: float


def forms(log_likelihood: float, cases: float, copies: int = 1) -> Forms:
    """For a table that holds each of its `cases` `copies` times."""
    return Forms(math.exp(copies * log_likelihood), copies * log_likelihood, -log_likelihood / cases)


def likelihood_text(log_likelihood: float) -> str:
    """Three digits, or more to keep it from 1. It is 0 only where a computer would store 0."""
    stored = math.exp(round(log_likelihood, 12))  # so that the order of a sum cannot tip the last digit
    if 0 < stored < 1e-300:  # the least floats have lost their digits
        digits, power = f"{Decimal(log_likelihood).exp():.2e}".split("e")
        return f"{digits} × 10{raised(int(power))}"
    return beside(stored, 1) if stored > 0.999 else number(stored)


def running_sum(cases: Cases, beta: Floats) -> list[float]:
    """The log-likelihood of the first row, the first two, and so on."""
    return [evaluate(cases.part(slice(row + 1)), beta, order=0).value for row in range(cases.rows)]
