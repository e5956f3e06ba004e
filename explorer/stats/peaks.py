"""The search for the highest of several peaks in Firth's penalised likelihood.

The penalty rewards a curve that leaves a far row in doubt. A gentle curve that such a row holds is a peak,
and so is a steep one that has let go of it and is held by others. So other peaks are looked for by letting
go of a row that holds a known one, by taking hold of one that does not, and from between all the holds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

import numpy as np

from explorer.numeric import Floats
from explorer.stats.likelihood import Point, evaluate, variances
from explorer.stats.maximiser import Maximiser
from explorer.stats.signed_margins import margins

# In log-likelihood: how far below those wanted a peak is still explored, and a start still climbed from.
_SLACK, _HOPELESS = 1, 25
# In standard errors: a climb that comes this near a known peak would end on it.
_SAME = 0.5
# At a peak, a row that holds it lies about this far on its own side, in log-odds.
_HOLD = 1.5
# The variance of a row's score, below which it makes no other peak.
UNSURE = 0.7
_MOST_RELEASED, _MOST_HELD, _MOST_RANDOM_LINES = 10, 4, 12


def peaks(maximiser: Maximiser, starts: Sequence[Floats], depth: float = 0) -> list[Point]:
    """The peaks within `depth` of the highest, highest first. Large tables get fewer climbs."""
    rows, terms = maximiser.cases.rows, maximiser.cases.terms
    search = _Search(maximiser, depth, climbs=int(np.clip(5e6 / (rows * terms * (terms + 20)), 8, 80)))
    for beta in starts:
        search.climb_from(beta)
    explored: list[Point] = []
    while search.climbs and (waiting := [one for one in search.within(_SLACK) if one not in explored]):
        around = _Surroundings(maximiser, waiting[0])
        for beta in chain(() if explored else around.between(), around.released(), around.held()):
            search.climb_from(beta)
            if not search.climbs:
                break
        explored.append(waiting[0])
    return search.within(0)


@dataclass(eq=False)
class _Search:
    """`found` holds each peak with the matrix that turns a move from it into standard errors."""

    maximiser: Maximiser
    depth: float
    climbs: int
    found: list[tuple[Point, Floats]] = field(default_factory=list)

    @property
    def floor(self) -> float:
        return max((peak.value for peak, _ in self.found), default=-np.inf) - self.depth

    def within(self, slack: float) -> list[Point]:
        high = (peak for peak, _ in self.found if peak.value >= self.floor - slack)
        return sorted(high, key=lambda peak: -peak.value)

    def climb_from(self, beta: Floats) -> None:
        point = self.maximiser.at(beta)
        if not point.value > self.floor - _HOPELESS or not self.climbs:
            return
        self.climbs -= 1
        point = self.maximiser.peak(point, 1e-2, self._is_known)
        if point.value > self.floor - _SLACK:
            point = self.maximiser.peak(point, abandon=self._is_known)
            if not self._is_known(point):
                self.found.append((point, np.linalg.pinv(self.maximiser.axes(point), rcond=0)))

    def _is_known(self, point: Point) -> bool:
        return any(
            point.value < peak.value + 1e-6 and np.linalg.norm(to_errors @ (point.beta - peak.beta)) < _SAME
            for peak, to_errors in self.found
        )


@dataclass(frozen=True, eq=False)
class _Surroundings:
    """Starts around a peak. A row's leverage is the variance of its score times its weight."""

    maximiser: Maximiser
    peak: Point

    def released(self) -> Iterator[Floats]:
        """With a row that holds the peak moved far to its own side: until another holds, and by a standard error."""
        weights = variances(self.maximiser.cases, self.peak.beta)
        leverage = self._score_variance * weights
        holding = (self._score_variance > UNSURE) & (self._margins > 0) & (self._margins < 12)
        for _, way, rates, alike in self._lines(leverage, holding, _MOST_RELEASED):
            if leverage[alike].sum() > 0.2:
                next_hold = _until_held(self._margins, rates)
                error = max(5, 1 / np.sqrt(weights[~alike] @ rates[~alike] ** 2 + 1e-100))
                if 3 < next_hold < np.inf:
                    yield self.peak.beta + next_hold * way
                if not error / 1.5 < next_hold < error * 1.5:
                    yield self.peak.beta + error * way

    def held(self) -> Iterator[Floats]:
        """With a far row brought into doubt, where the penalty's gain could pay for the likelihood's loss."""
        variance = np.maximum(self._score_variance, 1)
        loss = (self._margins - _HOLD) ** 2 / (2 * variance) - np.log1p(variance / 5) / 2
        for row, way, *_ in self._lines(-loss, (loss < 3) & (self._margins > 2) & (variance > 1), _MOST_HELD):
            yield self.peak.beta + (_HOLD - self._margins[row]) * way

    def between(self) -> Iterator[Floats]:
        """Near the top of the plain likelihood, where nothing holds, and along seeded random lines from there."""
        if self.maximiser.cases.rows > 10_000 or self._score_variance.max(initial=0) < UNSURE:
            return
        cases, plain = self.maximiser.cases, replace(self.maximiser, objective=evaluate)
        inner = plain.peak(plain.at(self.peak.beta), 0.05)
        yield inner.beta
        if cases.rows * cases.terms < 3000:
            axes, sides = plain.axes(inner), np.sign(cases.scores(inner.beta))
            lines = min(_MOST_RANDOM_LINES, axes.shape[1] ** 2)
            ways = np.random.default_rng(0).normal(size=(lines, axes.shape[1])) @ axes.T
            for way in (*ways, *-ways):
                if (far := _until_held(margins(cases, inner.beta), way @ cases.x * sides)) < np.inf:
                    yield inner.beta + far * way

    @cached_property
    def _axes(self) -> Floats:
        return self.maximiser.axes(self.peak)

    @cached_property
    def _whitened(self) -> Floats:
        """The rows in standard errors, each signed so that its score grows away from the boundary."""
        return (
            self._axes.T @ self.maximiser.cases.matrix * np.sign(self.maximiser.cases.scores(self.peak.beta))
        )

    @cached_property
    def _score_variance(self) -> Floats:
        return np.einsum("ij,ij->j", self._whitened, self._whitened)

    @cached_property
    def _margins(self) -> Floats:
        return margins(self.maximiser.cases, self.peak.beta)

    def _lines(
        self, rank: Floats, eligible: np.ndarray, most: int
    ) -> Iterator[tuple[int, Floats, Floats, np.ndarray]]:
        """For the leading rows, one of each lot that point alike: the row, the cheapest move that adds 1 to its
        margin, what that adds to every row's, and the lot."""
        rows = np.flatnonzero(eligible)
        for _ in range(most):
            if not len(rows):
                return
            row = int(rows[rank[rows].argmax()])
            way = self._whitened[:, row] / self._score_variance[row]
            rates = way @ self._whitened
            alike = (rates > 0) & (rates**2 * self._score_variance[row] > 0.9 * self._score_variance)
            yield row, self._axes @ way, rates, alike
            rows = rows[~alike[rows]]


def _until_held(margins: Floats, rates: Floats) -> float:
    """How far margins can change at these rates before the first of the far rows comes into doubt."""
    nearing = (margins > 2 * _HOLD) & (rates < -1e-30)
    return float(np.min((_HOLD - margins[nearing]) / rates[nearing], initial=np.inf))
