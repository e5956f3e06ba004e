"""Seeded, stratified cross-validation: each case is scored by a model that never saw it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from threading import Lock

import numpy as np
from scipy.special import expit

from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.scored_rows import ScoredRows, pooled
from explorer.numeric import Floats
from explorer.results.model import Model
from explorer.stats.estimate import estimate, shrunk_estimate
from explorer.stats.estimators import ESTIMATORS
from explorer.stats.folds import FOLDS, Subset, split
from explorer.stats.likelihood import Cases, scores
from explorer.stats.scaling import standardise
from explorer.stats.shrinkage import can_tune

FEWEST = 2 * FOLDS


@dataclass(frozen=True, eq=False)
class Validation:
    """`scored` joins the held-out cases of all folds, in order. `betas` has their working coefficients.

    `auc` is the mean over folds, since pooling them biases it down.
    """

    auc: float
    scored: ScoredRows
    betas: Floats


@dataclass(frozen=True)
class TooFewCases:
    """The rarer class has only `count`, which is under FEWEST."""

    count: int
    name: str


def cross_validate(model: Model) -> Validation | TooFewCases:
    """The validation, or the reason that there is none. The folds depend on the outcomes alone."""
    cases, (fewer, name) = model.cases, model.rarer_class
    if fewer < FEWEST:
        return TooFewCases(fewer, name)
    betas, folds = [], []
    for training, held in split(cases):
        betas.append(refit(model, training))
        folds.append(_scored(model, held, expit(scores(cases.x.take(held.rows, axis=1), betas[-1]))))
    auc = float(np.mean([Cutoffs(fold.counts).auc for fold in folds]))
    return Validation(auc, pooled(folds), np.array(betas))


def _scored(model: Model, part: Subset, probabilities: Floats) -> ScoredRows:
    return ScoredRows(model.scored.positions[part.rows], probabilities, part.events, part.trials)


def validator(model: Model) -> Callable[[], Validation | TooFewCases]:
    """Cross-validates at its first call, on whichever thread, and remembers the result."""
    lock, remembered = Lock(), cache(lambda: cross_validate(model))

    def validate() -> Validation | TooFewCases:
        with lock:
            return remembered()

    return validate


def validate_rules(model: Model, validation: Validation, rules: Sequence[CutoffPolicy]) -> np.ndarray:
    """Held-out true and false positives (2, rules), with each cutoff chosen on the training folds alone."""
    flagged = np.zeros((2, len(rules)), dtype=np.int64)
    for beta, (training, held) in zip(validation.betas, split(model.cases), strict=True):
        p = model.probabilities_at(beta)
        seen, unseen = (_scored(model, part, p[part.rows]).counts for part in (training, held))
        flagged += unseen.flagged(np.array([Cutoffs(seen).chosen(rule).cutoff for rule in rules]))
    return flagged


def refit(model: Model, training: Subset) -> Floats:
    """Working coefficients from these cases. A term that they cannot tell from the others gets 0.

    A penalty that a rule chose is chosen again, from these cases alone. One that was given is kept.
    """
    x, estimator = model.cases.x.take(training.rows, axis=1), ESTIMATORS[model.spec.method]
    if shrunk := model.shrunk:
        cases = Cases(x, training.events, training.trials)
        size = shrunk.rule if shrunk.rule and can_tune(cases) else shrunk.penalty.size
        return shrunk_estimate(cases, estimator, size).beta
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
