"""The one likelihood: its value, gradient and information from events and trials per row."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, TypeVar

import numpy as np

from explorer.numeric import Floats
from explorer.stats.blocks import over_blocks

R = TypeVar("R")

_NOT_ASKED = np.empty(0)
MANY_TERMS = 60


@dataclass(frozen=True, eq=False)
class Cases:
    """What a likelihood is computed from.

    x       (terms, rows), a contiguous line per term; the first is the intercept's ones
    events  (rows,) how many of the row's cases are the event
    trials  (rows,) how many cases the row stands for; None means one each
    offset  (rows,) added to each row's score; None means zero
    sparse  x again, without its zeros: see `compacted`
    """

    x: Floats
    events: Floats
    trials: Floats | None = None
    offset: Floats | None = None
    sparse: Any = None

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

    def compacted(self) -> Cases:
        """For many passes over the indicators of many levels, which are nearly all zeros."""
        some = self.x[:, :: 1 + self.rows // 200]
        if self.terms < MANY_TERMS or np.count_nonzero(some) > some.size / 10:
            return self
        from scipy.sparse import csc_array  # slow to import, and most tables never get here

        filled = np.divmod(np.flatnonzero(self.x != 0), self.rows)  # several times as quick as its own search
        return replace(self, sparse=csc_array((self.x[filled], filled), self.x.shape))

    @property
    def matrix(self) -> Floats:
        """x in the form that is quickest to multiply."""
        return self.x if self.sparse is None else self.sparse

    def weighted(self, weights: Floats) -> Floats:
        """`matrix` with each row times the root of its weight."""
        if self.sparse is None:
            return self.x * np.sqrt(weights)
        found = self.sparse.copy()  # its own product would change its form, which takes several times as long
        found.data *= np.repeat(np.sqrt(weights), np.diff(found.indptr))
        return found

    def by_block(self, work: Callable[[Cases], R]) -> list[R]:
        """`work` on each block of rows. Without their zeros, they are all one."""
        if self.sparse is not None:
            return [work(self)]
        return over_blocks(lambda rows: work(self.part(rows)), self.rows, self.terms)

    def scores(self, beta: Floats) -> Floats:
        """Each row's log-odds."""
        score = beta @ self.matrix
        return score if self.offset is None else score + self.offset

    def times_trials(self, per_case: np.ndarray) -> np.ndarray:
        """From an amount for each of a row's cases, the amount for the row."""
        return per_case if self.trials is None else per_case * self.trials

    def part(self, rows: slice) -> Cases:
        """A view of some rows."""
        trials = None if self.trials is None else self.trials[rows]
        offset = None if self.offset is None else self.offset[rows]
        return Cases(self.x[:, rows], self.events[rows], trials, offset)

    def take(self, rows: np.ndarray) -> Cases:
        """A contiguous copy of the rows at these positions."""
        trials = None if self.trials is None else self.trials[rows]
        offset = None if self.offset is None else self.offset[rows]
        return Cases(self.x.take(rows, axis=1), self.events[rows], trials, offset)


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

    def sums(block: Cases) -> tuple[Any, ...]:
        value, residuals, weights = by_row(block.scores(beta), block.events, block.trials, order)
        gradient = block.matrix @ residuals if order else _NOT_ASKED
        if order < 2:
            return value, gradient, _NOT_ASKED
        del residuals
        weighted_x = block.weighted(weights)
        information = weighted_x.dot(weighted_x.T)  # unlike @, this lets other threads run meanwhile
        return value, gradient, information if block.sparse is None else information.toarray()

    value, gradient, information = (reduce(np.add, each) for each in zip(*cases.by_block(sums), strict=True))
    return Point(beta, float(value), gradient, information)


def by_row(
    score: Floats, events: Floats, trials: Floats | None, order: int = 2
) -> tuple[float, Floats, Floats]:
    """The log-likelihood at these scores, and what multiplies each row's x in its derivatives up to `order`.

    A p near 1 would lose its digits in 1 - p. So p is held in two parts: `p_rounded`, which is 0 or 1,
    and its distance from that, `p_unlikely`, the smaller of p and 1 - p.
    """
    p_rounded = ~np.signbit(score)
    odds = np.exp(np.copysign(score, -1))  # of the unlikely outcome: exp(-|s|), which cannot overflow
    odds_plus_one = odds + 1  # the likely outcome has probability 1 / (odds + 1)

    # Value. Every case adds the log of the likely outcome's probability, -log(odds + 1).
    # One that had the other outcome adds log(odds) = -|s| too; `surprises` counts those, signed.
    surprises = events - (p_rounded if trials is None else p_rounded * trials)
    value = np.einsum("i,i", surprises, score) - _sum_of_logs(odds, odds_plus_one, trials)
    if order == 0:
        return value, _NOT_ASKED, _NOT_ASKED

    # Gradient. As p = p_rounded - sign(s) p_unlikely, the residuals are events - trials p.
    p_unlikely = odds / odds_plus_one
    del odds  # memory that is still in the processor's cache is the quickest to fill again
    expected_surprises = p_unlikely if trials is None else p_unlikely * trials
    residuals = np.copysign(expected_surprises, score)
    residuals += surprises
    if order == 1:
        return value, residuals, _NOT_ASKED

    # Information. As p (1 - p) = p_unlikely / (odds + 1), the weights are trials p (1 - p).
    del score, surprises
    return value, residuals, expected_surprises / odds_plus_one


def _sum_of_logs(odds: Floats, odds_plus_one: Floats, trials: Floats | None) -> float:
    """The sum of trials log(odds + 1). Multiplying 64 values of at most 2 first saves most logarithms."""
    if trials is not None:
        return np.einsum("i,i", trials, np.log1p(odds))
    if len(odds) < 2000:
        return np.log(odds_plus_one).sum()
    whole = len(odds) // 64 * 64
    products = odds_plus_one[:whole].reshape(64, -1).prod(axis=0)
    return np.log(products).sum() + np.log(odds_plus_one[whole:]).sum()


def variances(cases: Cases, beta: Floats) -> Floats:
    """trials p (1 - p) per row: its weight in the information."""
    odds = np.exp(-np.abs(cases.scores(beta)))
    return cases.times_trials(odds / (1 + odds) ** 2)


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
