"""Seeded, stratified cross-validation: each case is scored by a model that never saw it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from threading import Lock

import numpy as np
from scipy.special import expit

from explorer.cutoff.counts import CountsTable, count
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.settings import Settings
from explorer.results.model import Model
from explorer.stats.estimate import estimate
from explorer.stats.estimators import ESTIMATORS
from explorer.stats.likelihood import Cases, Floats, scores
from explorer.stats.scaling import standardise

FOLDS = 5
FEWEST = 2 * FOLDS
_SEED = 0
# NumPy draws without replacement from fewer cases than this.
_MOST_EXACT = 10**9


@dataclass(frozen=True, eq=False)
class Part:
    """Some of a model's cases: positions among its rows, and the events and trials (None: one each) taken there."""

    rows: np.ndarray
    events: Floats
    trials: Floats | None


@dataclass(frozen=True, eq=False)
class Validation:
    """`scores` (log-odds), `events` and `trials` are the held-out cases of all folds, joined in order.

    `betas` has a row of working coefficients per fold.
    `trials` is None for one case a row. `auc` is the mean over folds, since pooling them biases it down.
    """

    auc: float
    scores: Floats
    events: Floats
    trials: Floats | None
    betas: Floats

    @cached_property
    def counts(self) -> CountsTable:
        """The held-out counts at any fixed cutoff."""
        return count(expit(self.scores), self.events, self.trials)


def cross_validate(model: Model) -> Validation | str:
    """The validation, or the reason that there is none. The folds depend on the outcomes alone."""
    cases, sample = model.cases, model.sample
    events = int(cases.events.sum())
    fewer, name = min((events, sample.event), (model.observations - events, sample.non_event))
    if fewer < FEWEST:
        return (
            f"Too few cases to cross-validate: it takes {FEWEST} of each outcome, and “{name}” has {fewer}."
        )
    betas, held_scores, parts, aucs = [], [], [], []
    for training, held in split(cases):
        betas.append(refit(model, training))
        held_scores.append(scores(cases.x.take(held.rows, axis=1), betas[-1]))
        parts.append(held)
        aucs.append(Cutoffs(count(expit(held_scores[-1]), held.events, held.trials)).auc)
    return Validation(
        float(np.mean(aucs)),
        np.concatenate(held_scores),
        np.concatenate([part.events for part in parts]),
        None if cases.trials is None else np.concatenate([part.trials for part in parts]),
        np.array(betas),
    )


def validator(model: Model) -> Callable[[], Validation | str]:
    """Cross-validates at its first call, on whichever thread, and remembers the result."""
    lock, remembered = Lock(), cache(lambda: cross_validate(model))

    def validate() -> Validation | str:
        with lock:
            return remembered()

    return validate


def validate_rules(model: Model, validation: Validation, rules: Sequence[Settings]) -> np.ndarray:
    """Held-out true and false positives (2, rules), with each cutoff chosen on the training folds alone."""
    flagged = np.zeros((2, len(rules)), dtype=np.int64)
    for beta, (training, held) in zip(validation.betas, split(model.cases), strict=True):
        p = model.probabilities_at(beta)
        seen, unseen = (count(p[part.rows], part.events, part.trials) for part in (training, held))
        flagged += unseen.flagged(np.array([Cutoffs(seen).chosen(rule).cutoff for rule in rules]))
    return flagged


def split(cases: Cases) -> Iterator[tuple[Part, Part]]:
    """Per fold, the training cases and the held-out ones. A grouped row's cases go their separate ways."""
    rng = np.random.default_rng(_SEED)
    if cases.trials is None:
        fold = np.empty(cases.rows, dtype=np.int8)
        for kind in (0, 1):
            rows = np.flatnonzero(cases.events == kind)
            fold[rows] = rng.permutation(len(rows)) % FOLDS
        for k in range(FOLDS):
            training, held = np.flatnonzero(fold != k), np.flatnonzero(fold == k)
            yield Part(training, cases.events[training], None), Part(held, cases.events[held], None)
        return
    whole = np.array([cases.events, cases.trials - cases.events], dtype=np.int64)
    left = whole.copy()
    for ways in range(FOLDS, 0, -1):
        drawn = np.array([_draw(rng, kind, ways) for kind in left])
        left -= drawn
        yield _grouped(whole - drawn), _grouped(drawn)


def _draw(rng: np.random.Generator, cases: np.ndarray, ways: int) -> np.ndarray:
    """One in `ways` of the cases, at random, as a count per row."""
    total = int(cases.sum())
    if total >= _MOST_EXACT:
        return rng.binomial(cases, 1 / ways)
    return rng.multivariate_hypergeometric(cases, total // ways)


def _grouped(kinds: np.ndarray) -> Part:
    rows = np.flatnonzero(kinds.any(axis=0))
    return Part(rows, kinds[0, rows].astype(float), kinds[:, rows].sum(axis=0).astype(float))


def refit(model: Model, training: Part) -> Floats:
    """Working coefficients from these cases. A term that they cannot tell from the others gets 0."""
    x, estimator = model.cases.x.take(training.rows, axis=1), ESTIMATORS[model.spec.method]
    some = x[1:, :: 1 + x.shape[1] // (2000 + 20 * len(x))]
    check = standardise(list(some), some.shape[1])[0]
    if len(check.kept) == len(some) and not check.mixes:  # independent in some rows, so in all
        start = model.estimate.beta if model.separation == "none" else None
        return estimate(Cases(x, training.events, training.trials), estimator, start).beta
    scaling, x = standardise(list(x[1:]), x.shape[1])
    beta = np.zeros(model.cases.terms)
    fitted = estimate(Cases(x, training.events, training.trials), estimator).beta
    beta[[0, *(1 + j for j in scaling.kept)]] = scaling.user(fitted)
    return beta
