"""Curves of more and more terms, fitted to a few cases and judged on others."""

import math
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy.linalg import solve_triangular

from explorer.lessons.subjects import MOST_REFITTED
from explorer.numeric import Floats
from explorer.results.model import Model
from explorer.stats.bands import chance_by_band
from explorer.stats.likelihood import Cases, evaluate, null_log_likelihood
from explorer.stats.shrinkage import EXACT, Shrinker, log_likelihoods
from explorer.stats.solvers import climb, newton, settled

MOST_TERMS = 12
FEWEST_OF_A_CLASS = 5
PENALTIES = (0.0, *(float(f"{digit}e{power}") for power in range(-8, 1) for digit in (1, 3)), 10.0)
_AT_HAND, _FRESH = 60, 800
_WANTED_OF_A_CLASS = 20
_FEWEST_TERMS = 2
_ATTEMPTS = 8
_MOST_STEPS = 150
_MOST_BANDS = 16


@dataclass(frozen=True, eq=False)
class Points:
    """One case each."""

    x: Floats
    events: Floats


@dataclass(frozen=True, eq=False)
class Powers:
    """1, x, x² and so on, with x measured from `centre`. Outside `low` to `high` they stay level."""

    low: float
    centre: float
    high: float

    def matrix(self, x: Floats, terms: int) -> Floats:
        """(terms + 1, points), all from −1 to 1."""
        reach = max(self.high - self.centre, self.centre - self.low) or 1
        within = (x.clip(self.low, self.high) - self.centre) / reach
        return np.vander(within, terms + 1, increasing=True).T.copy()


@dataclass(frozen=True, eq=False)
class Curves:
    """Per stop of the handle: the powers' coefficients, and the likelihood per point as it is printed."""

    betas: Floats
    at_hand: Floats
    fresh: Floats

    @property
    def last(self) -> int:
        return len(self.betas) - 1

    @property
    def best(self) -> int:
        """The first stop that no other beats on the fresh points."""
        return int(self.fresh.argmax())


@dataclass(frozen=True, eq=False)
class Split:
    """`nested` has a line of coefficients for 0, 1, 2 terms and so on, as far as a maximum exists."""

    at_hand: Points
    fresh: Points
    powers: Powers
    nested: Floats
    ends_separated: bool

    def matrix(self, x: Floats) -> Floats:
        return self.powers.matrix(x, len(self.nested) - 1)

    @cached_property
    def decimals(self) -> int:
        """With a rare event every likelihood per point is near 1, and it takes more digits to tell them apart."""
        flat = math.exp(null_log_likelihood(self._cases[0]) / len(self.at_hand.x))
        return 3 + math.floor(-math.log10(1 - flat))

    @cached_property
    def fresh_shares(self) -> tuple[Floats, Floats]:
        """In bands of about equally many fresh points: where each is, and its share of events."""
        if not np.ptp(self.fresh.x):
            return self.fresh.x[:1], self.fresh.events.mean(keepdims=True)
        count = int(np.clip(len(self.fresh.x) // 10, 2, _MOST_BANDS))
        centres, chance = chance_by_band(self.fresh.x, self._cases[1], count)
        return centres, chance.probability

    @cached_property
    def by_terms(self) -> Curves:
        return self._judged(self.nested)

    @cached_property
    def by_penalty(self) -> Curves:
        """All the terms, under each of PENALTIES."""
        ridge = Shrinker(self._cases[0], lasso=False).path(PENALTIES[1:], EXACT)
        return self._judged(np.vstack([self.nested[-1], ridge]))

    @cached_property
    def _cases(self) -> list[Cases]:
        return [Cases(self.matrix(one.x), one.events) for one in (self.at_hand, self.fresh)]

    def _judged(self, betas: Floats) -> Curves:
        found = [np.exp(log_likelihoods(cases, betas) / cases.rows) for cases in self._cases]
        return Curves(betas, *np.round(found, self.decimals))


def sizes_at_hand(model: Model) -> list[int]:
    """How many events and non-events to fit: few enough to be chased, and never more than half."""
    wanted = max(_AT_HAND, _WANTED_OF_A_CLASS * model.observations / model.rarer_class[0])
    size = int(min(wanted, MOST_REFITTED, model.observations // 2))
    events = round(size * model.class_sizes[0] / model.observations)
    return [events, size - events]


def split_of(model: Model, seed: int) -> Split | None:
    """A seeded draw from a model of one number. It is drawn again, a few times, if it can take no bend."""
    rng = np.random.default_rng([7, seed])
    splits = (_fitted(*_drawn(model, rng)) for _ in range(_ATTEMPTS))
    return next((one for one in splits if one.by_terms.last >= _FEWEST_TERMS), None)


def _drawn(model: Model, rng: np.random.Generator) -> tuple[Points, Points]:
    """The points at hand and the fresh ones. They share no case, and each has the classes in proportion."""
    cases, x = model.cases, model.sample.values[model.design.predictors[0].name]
    sizes = sizes_at_hand(model)
    times = max(5, _FRESH / sum(sizes))
    drawn = []
    for counts, size in zip((cases.events, cases.sizes - cases.events), sizes, strict=True):
        ends = counts.cumsum()
        total = int(ends[-1])
        picks = rng.choice(total, min(total, size + round(times * size)), replace=False)
        drawn.append(np.split(x[np.searchsorted(ends, picks, side="right")], [size]))
    at_hand, fresh = (
        Points(np.append(yes, no), np.repeat([1.0, 0.0], [len(yes), len(no)]))
        for yes, no in zip(*drawn, strict=True)
    )
    return at_hand, fresh


def separating_terms(some: Points) -> int:
    """The least degree of a polynomial that is 0 or more at every event, and 0 or less at every other point.

    It needs a root at each value that has both classes, and one more wherever those leave it the wrong sign.
    """
    _, value = np.unique(some.x, return_inverse=True)
    shares = np.bincount(value, some.events) / np.bincount(value)
    mixed = (shares > 0) & (shares < 1)
    signs = (shares + mixed.cumsum())[~mixed] % 2
    return int(mixed.sum() + np.count_nonzero(np.diff(signs)))


def _fitted(at_hand: Points, fresh: Points) -> Split:
    """Each fit climbs from the one before, on orthogonal columns: the powers themselves are nearly collinear."""
    x, separating = at_hand.x, separating_terms(at_hand)
    powers, values = Powers(*np.quantile(x, [0, 0.5, 1]).tolist()), len(np.unique(x))
    matrix = powers.matrix(x, min(MOST_TERMS, separating - 1, values - 1))
    orthogonal, mixes = np.linalg.qr(matrix.T)
    orthogonal, mixes = orthogonal.T * len(x) ** 0.5, mixes / len(x) ** 0.5
    betas, count = np.zeros((len(matrix), len(matrix))), 0
    working: Floats = np.empty(0)
    for size in range(1, len(matrix) + 1):
        objective = partial(evaluate, Cases(orthogonal[:size].copy(), at_hand.events))
        ascent = climb(objective(np.append(working, 0)), newton(objective), settled, _MOST_STEPS)
        # Where the values bunch up, a high power is so like the lower ones that rounding spoils the fit.
        if ascent.stop != "arrived" or not mixes[size - 1, size - 1]:
            break
        working = ascent.end.beta
        betas[count, :size] = solve_triangular(mixes[:size, :size], working)
        if not abs(evaluate(Cases(matrix, at_hand.events), betas[count], 0).value - ascent.end.value) < 1e-6:
            break
        count = size
    return Split(at_hand, fresh, powers, betas[:count, :count], count == separating < values)
