"""The one likelihood: its value, gradient and information from events and trials per row."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.stats.blocks import over_blocks

Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True, eq=False)
class Cases:
    """What a likelihood is computed from.

    x       (terms, rows), a contiguous line per term; the first is the intercept's ones
    events  (rows,) how many of the row's cases are the event
    trials  (rows,) how many cases the row stands for; None means one each
    offset  (rows,) added to each row's score; None means zero
    """

    x: Floats
    events: Floats
    trials: Floats | None = None
    offset: Floats | None = None

    @property
    def rows(self) -> int:
        return self.x.shape[1]

    @property
    def terms(self) -> int:
        return self.x.shape[0]

    @property
    def sizes(self) -> Floats:
        """Cases per row, as an array whether or not the rows are grouped."""
        return np.ones(self.rows) if self.trials is None else self.trials

    @property
    def total(self) -> float:
        return float(self.rows if self.trials is None else self.trials.sum())

    @cached_property
    def longest(self) -> float:
        """The length of the longest row of x."""
        squares = over_blocks(
            lambda rows: np.einsum("ij,ij->j", self.x[:, rows], self.x[:, rows]).max(), self.rows, self.terms
        )
        return float(np.sqrt(max(squares)))

    @cached_property
    def sides(self) -> Floats:
        """1 for a row of events alone, -1 for one of non-events alone, and 0 for one with both."""
        return (self.events == self.sizes).astype(float) - (self.events == 0)

    def scores(self, beta: Floats) -> Floats:
        """Each row's log-odds."""
        score = beta @ self.x
        return score if self.offset is None else score + self.offset

    def part(self, rows: slice) -> Cases:
        """A view of some rows."""
        trials = None if self.trials is None else self.trials[rows]
        offset = None if self.offset is None else self.offset[rows]
        return Cases(self.x[:, rows], self.events[rows], trials, offset)

    def take(self, rows: NDArray[Any]) -> Cases:
        """A contiguous copy of the rows at these positions."""
        trials = None if self.trials is None else self.trials[rows]
        offset = None if self.offset is None else self.offset[rows]
        return replace(
            self, x=self.x.take(rows, axis=1), events=self.events[rows], trials=trials, offset=offset
        )


@dataclass(frozen=True, eq=False)
class Point:
    """An objective at coefficients `beta`. Derivatives that were not asked for are empty arrays.

    `information` is minus the Hessian.
    """

    beta: Floats
    value: float
    gradient: Floats
    information: Floats

    @cached_property
    def move(self) -> Floats:
        """Newton's move: to the top of the parabola that matches the slope and curvature here."""
        # The trace of a ridge keeps the system solvable where every probability has rounded to 0 or 1.
        curvature = self.information.copy()
        curvature.flat[:: len(curvature) + 1] = curvature.diagonal() * (1 + 1e-15) + 1e-100
        try:
            return np.linalg.solve(curvature, self.gradient)
        except np.linalg.LinAlgError:  # one wild row has swamped the others
            return self.gradient / curvature.diagonal()


def evaluate(cases: Cases, beta: Floats, order: int = 2) -> Point:
    """The log-likelihood per case (no binomial coefficient), with derivatives up to `order`.

    With score s = beta . x and p = 1 / (1 + exp(-s)):

        value       = sum of  events log p + (trials - events) log(1 - p)
        gradient    = sum of  (events - trials p) x
        information = sum of  trials p (1 - p) x x'
    """
    parts = over_blocks(lambda rows: _block(cases.part(rows), beta, order), cases.rows, cases.terms)
    value, gradient, information = (reduce(np.add, totals) for totals in zip(*parts, strict=True))
    return Point(beta, float(value), gradient, information)


def _block(cases: Cases, beta: Floats, order: int) -> tuple[Any, Any, Any]:
    x, trials = cases.x, cases.trials
    gradient = information = np.empty(0)
    score = cases.scores(beta)

    # Everything is written in the odds of the less likely outcome. They are at most 1, so nothing
    # overflows, and a probability near 1 never loses its digits to 1 - p.
    odds = np.exp(np.copysign(score, -1))
    total = 1 + odds
    leans_yes = ~np.signbit(score)
    surprises = cases.events - (leans_yes if trials is None else leans_yes * trials)
    logs = _sum_of_logs(total) if trials is None else np.einsum("i,i", trials, np.log1p(odds))
    value = np.einsum("i,i", surprises, score) - logs

    if order >= 1:
        unlikely = np.divide(odds, total, out=odds)
        if trials is not None:
            unlikely *= trials
        surprises += np.copysign(unlikely, score)  # now events - trials p
        gradient = x @ surprises
    if order >= 2:
        weighted = x * np.sqrt(unlikely / total)
        information = np.dot(weighted, weighted.T)  # unlike @, this lets other threads run meanwhile
    return value, gradient, information


def _sum_of_logs(values: Floats) -> float:
    """Sum of log(values) for values in [1, 2]: multiplying 64 at a time first saves most logarithms."""
    if len(values) < 2000:
        return float(np.log(values).sum())
    whole = len(values) // 64 * 64
    return float(np.log(values[:whole].reshape(64, -1).prod(axis=0)).sum() + np.log(values[whole:]).sum())


def variances(cases: Cases, beta: Floats) -> Floats:
    """trials p (1 - p) per row: its weight in the information."""
    odds = np.exp(-np.abs(cases.scores(beta)))
    each = odds / (1 + odds) ** 2
    return each if cases.trials is None else each * cases.trials


def scores(x: Floats, beta: Floats) -> Floats:
    """beta . x per row, with equal rows giving exactly equal scores.

    A matrix product rounds differently at the end of an array, which would break ties between cases.
    """
    result = np.zeros(x.shape[1])

    def add_up(rows: slice) -> None:
        part = result[rows]
        for coefficient, line in zip(beta, x[:, rows], strict=True):
            part += coefficient * line
        # A group split exactly in half belongs at 0.5, not a rounding error to either side of it.
        part[np.abs(part) < 1e-11] = 0

    over_blocks(add_up, x.shape[1], 1)
    return result


def null_log_likelihood(cases: Cases) -> float:
    """The maximum with an intercept alone: the likelihood of giving every case the overall share."""
    counts = np.array([cases.events.sum(), cases.total - cases.events.sum()])
    return float(counts @ np.log(counts / cases.total))
