"""Seeded folds for cross-validation, stratified by outcome."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.numeric import Floats
from explorer.stats.likelihood import Cases

FOLDS = 5
_SEED = 0
# NumPy draws without replacement from fewer cases than this.
_MOST_EXACT = 10**9


@dataclass(frozen=True, eq=False)
class Subset:
    """Some cases: the positions of their rows, and the events and trials (None: one each) taken there."""

    rows: np.ndarray
    events: Floats
    trials: Floats | None


def split(cases: Cases) -> Iterator[tuple[Subset, Subset]]:
    """Per fold, the training cases and the held-out ones. A grouped row's cases go their separate ways."""
    rng = np.random.default_rng(_SEED)
    if cases.trials is None:
        fold = np.empty(cases.rows, dtype=np.int8)
        for kind in (0, 1):
            rows = np.flatnonzero(cases.events == kind)
            fold[rows] = rng.permutation(len(rows)) % FOLDS
        for k in range(FOLDS):
            training, held = np.flatnonzero(fold != k), np.flatnonzero(fold == k)
            yield Subset(training, cases.events[training], None), Subset(held, cases.events[held], None)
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


def _grouped(kinds: np.ndarray) -> Subset:
    rows = np.flatnonzero(kinds.any(axis=0))
    return Subset(rows, kinds[0, rows].astype(float), kinds[:, rows].sum(axis=0).astype(float))
