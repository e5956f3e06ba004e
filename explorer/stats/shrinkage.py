"""Lasso and ridge fits along a falling penalty, and the choice among them by cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from explorer.numeric import Floats
from explorer.stats.blocks import over_blocks, own_threads
from explorer.stats.folds import FOLDS, Subset, split
from explorer.stats.likelihood import Cases, Point, evaluate, null_log_likelihood
from explorer.stats.penalty import PenalisedPoint, Penalty, as_penalised, moments, unit_penalty
from explorer.stats.solvers import climb, secant

PenaltyRule = Literal["best", "one_se"]

PENALTIES = 50
# A fit takes one more step after its next is this short, which leaves it about thirty times closer.
EXACT, CLOSE = 1e-9, 1e-3
# The information is measured afresh once the scores have moved this far, in log-odds.
_STALE = 0.25
_FINEST_IN_SINGLE = 1e-5
_MOST_ROUNDS = 60
MANY_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Shrinker:
    """Fits some cases by the lasso, or else by ridge. Their terms may be collinear, and outnumber the rows."""

    cases: Cases
    lasso: bool

    @cached_property
    def _moments(self) -> tuple[Floats, Floats]:
        return moments(self.cases)

    @cached_property
    def _unit(self) -> Penalty:
        return unit_penalty(self.lasso, self.cases.total, *self._moments)

    @property
    def means(self) -> Floats:
        return self._moments[0]

    def penalty(self, size: float) -> Penalty:
        return replace(self._unit, size=size)

    @cached_property
    def _flat(self) -> Point:
        """The top under an endless penalty. Every case has the same weight there, so the moments give its curvature."""
        cases, (means, covariances) = self.cases, self._moments
        share, beta = cases.events.sum() / cases.total, np.zeros(cases.terms)
        beta[0] = np.log(share / (1 - share))
        information = cases.total * share * (1 - share) * (covariances + np.outer(means, means))
        gradient = cases.x @ (cases.events - share * cases.sizes)
        return Point(beta, null_log_likelihood(cases), gradient, information)

    @cached_property
    def sizes(self) -> Floats:
        """The penalties on offer: from a flat curve down to hardly any, evenly in logarithm, to three digits."""
        unit = self._unit
        if self.lasso:
            terms = unit.free & (unit.deviations > 0)
            # The steepest slope at the flat curve is the least penalty that keeps every term out.
            top = 1.006 * np.abs(self._flat.gradient[terms] / unit.weights[terms]).max(initial=1e-6)
            span = 1e-3 if self.cases.terms < unit.total else 1e-2
        else:
            top, span = 100 * self._flat.information[0, 0] / unit.total, 1e-6
        return np.array([float(f"{size:.3g}") for size in np.geomspace(top, top * span, PENALTIES)])

    def path(self, sizes: Sequence[float] | Floats, tolerance: float) -> Floats:
        """Coefficients (sizes, terms). Each fit starts from the one before, and borrows its information."""
        betas = np.empty((len(sizes), self.cases.terms))
        with own_threads():
            light = self._in_single_precision() if tolerance >= _FINEST_IN_SINGLE else None
            plain = measured = self._flat
            for at in np.argsort(sizes)[::-1]:
                penalty, moved = self.penalty(float(sizes[at])), plain.beta - measured.beta
                if moved @ self._moments[1] @ moved > _STALE**2:
                    plain = measured = (
                        _slopes(light, plain.beta, 2) if light else evaluate(self.cases, plain.beta)
                    )
                point = _quick_top(light, penalty, plain, tolerance) if light else None
                point = point or self._top(penalty, plain, tolerance, measure=light is not None)
                plain, betas[at] = point.plain, point.beta + point.move
        return betas + 0.0  # no zero keeps a sign

    def _top(self, penalty: Penalty, plain: Point, tolerance: float, measure: bool) -> PenalisedPoint:
        """Rounds of secant steps. Each begins by measuring the information, but the first only if asked to."""
        cheap = secant(lambda beta: penalty.on(evaluate(self.cases, beta, order=1)))
        for attempt in range(_MOST_ROUNDS):
            first = penalty.on(evaluate(self.cases, plain.beta) if attempt or measure else plain)
            ascent = climb(first, cheap, lambda at: as_penalised(at).is_within(tolerance), 5)
            point = as_penalised(ascent.end)
            # Along a direction that the data leave free, rounding alone can keep the moves from vanishing.
            spent = attempt and point.value - first.value < 1e-14 * (1 + abs(point.value))
            if ascent.stop == "arrived" or spent:
                break
            plain = point.plain
        return point

    def _in_single_precision(self) -> Cases | None:
        """A copy that is twice as quick to read, for a large table with no wild value and no terms nearly alike."""
        cases, deviations = self.cases, self._unit.deviations[1:]
        if cases.x.size < MANY_CELLS or cases.trials is not None or not len(deviations):
            return None
        if not 1e-3 < deviations.min() <= deviations.max() < 100:
            return None
        if np.linalg.eigvalsh(self._moments[1][1:, 1:] / np.outer(deviations, deviations))[0] < 1e-3:
            return None
        return Cases(cases.x.astype(np.float32), cases.events.astype(np.float32))


def _slopes(light: Cases, beta: Floats, order: int) -> Point:
    """The derivatives alone: in single precision the value is too coarse to compare two near points."""
    found = evaluate(light, beta.astype(np.float32), order)
    return Point(beta, 0, found.gradient.astype(float), found.information.astype(float))


def _quick_top(light: Cases, penalty: Penalty, plain: Point, tolerance: float) -> PenalisedPoint | None:
    """A few secant steps, none of which is turned down. The gradient shows whether they reached the top."""

    def level(at: Point) -> PenalisedPoint:
        return PenalisedPoint(at.beta, 0, at.gradient, at.information, penalty, 0)

    rule = secant(lambda beta: level(_slopes(light, beta, 1)))
    ascent = climb(level(plain), rule, lambda at: as_penalised(at).is_within(tolerance), 4)
    return as_penalised(ascent.end) if ascent.stop == "arrived" else None


@dataclass(frozen=True, eq=False)
class Tuning:
    """By falling penalty: the held-out log-likelihood per case, and its standard error over the folds."""

    sizes: Floats
    means: Floats
    errors: Floats

    def position(self, rule: PenaltyRule) -> int:
        """Of the best, or of the largest penalty that comes within one standard error of it."""
        best = int(self.means.argmax())
        return best if rule == "best" else int((self.means >= self.means[best] - self.errors[best]).argmax())

    def size(self, rule: PenaltyRule) -> float:
        return float(self.sizes[self.position(rule)])


def can_tune(cases: Cases) -> bool:
    """Whether every fold can hold out a case of each outcome."""
    events = cases.events.sum()
    return bool(min(events, cases.total - events) >= FOLDS)


def tune(shrinker: Shrinker) -> Tuning:
    """Cross-validate each penalty on offer. As in cv.glmnet, each fold is standardised on its own."""
    cases, means, counts = shrinker.cases, [], []
    tolerance = CLOSE if cases.x.size < MANY_CELLS else 10 * CLOSE

    def of(part: Subset) -> Cases:
        return Cases(cases.x.take(part.rows, axis=1), part.events, part.trials)

    with own_threads():
        for training, held in split(cases):
            betas, unseen = Shrinker(of(training), shrinker.lasso).path(shrinker.sizes, tolerance), of(held)
            means.append(log_likelihoods(unseen, betas) / unseen.total)
            counts.append(unseen.total)
    mean = np.average(means, axis=0, weights=counts)
    variance = np.average((means - mean) ** 2, axis=0, weights=counts)
    return Tuning(shrinker.sizes, mean, np.sqrt(variance / (FOLDS - 1)))


def log_likelihoods(cases: Cases, betas: Floats) -> Floats:
    """Under each line of `betas`. One product scores them all, so the terms are read only once."""

    def block(rows: slice) -> list[float]:
        part, one = cases.part(rows), np.ones(1)
        scored = (Cases(line[None], part.events, part.trials) for line in np.dot(betas, part.x))
        return [evaluate(each, one, order=0).value for each in scored]

    return np.sum(over_blocks(block, cases.rows, cases.terms + len(betas)), axis=0)
