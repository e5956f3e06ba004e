"""Levels, which a category and a number with two values both have, and those with too few cases."""

from dataclasses import dataclass

import numpy as np

from explorer.data.design import Predictor
from explorer.results.model import Model

# With fewer cases of an outcome, each of them sways its level's coefficient.
FEW_CASES = 5


@dataclass(frozen=True)
class SparseLevel:
    """A level, or a pair of levels in an interaction, with only `count` events, or non-events."""

    codes: dict[str, int]
    count: int
    of_events: bool


def level_codes(model: Model, name: str) -> np.ndarray | None:
    """Each row's level, for a category or a number with two values. Any other number has none."""
    values = model.sample.values[name]
    if model.design.predictor(name).levels:
        return values
    high = values == values.max()
    return high.astype(np.int32) if (high | (values == values.min())).all() else None


def sparse_levels(model: Model) -> list[SparseLevel]:
    """The sparsest first."""
    every = {one.name: level_codes(model, one.name) for one in model.design.predictors}
    codes = {name: one for name, one in every.items() if one is not None}
    groups = (names for names in model.design.groups() if set(names) <= set(codes))
    found = (level for names in groups for level in _sparse(model, {name: codes[name] for name in names}))
    return sorted(found, key=lambda one: one.count)


def thin_references(model: Model) -> list[tuple[Predictor, SparseLevel]]:
    """Every odds ratio of a category rests on its reference level, so a sparse one matters if another is not."""
    found = []
    for one in (one for one in model.design.predictors if len(one.levels) > 2):
        sparse = _sparse(model, {one.name: model.sample.values[one.name]})
        if len(sparse) < len(one.levels):
            found += [(one, level) for level in sparse if one.levels[level.codes[one.name]] == one.reference]
    return found


def _sparse(model: Model, codes: dict[str, np.ndarray]) -> list[SparseLevel]:
    shape = [int(one.max()) + 1 for one in codes.values()]
    cell = np.ravel_multi_index(list(codes.values()), shape)
    events, sizes = np.bincount(cell, model.cases.events), np.bincount(cell, model.cases.trials)
    fewer, found = np.minimum(events, sizes - events), []
    for at in np.flatnonzero((sizes > 0) & (fewer < FEW_CASES)):
        levels = dict(zip(codes, map(int, np.unravel_index(at, shape)), strict=True))
        found.append(SparseLevel(levels, int(fewer[at]), bool(fewer[at] == events[at])))
    return found


def terms_resting_on(model: Model, level: SparseLevel) -> list[int]:
    """The positions of its coefficients, and of all a predictor's where the level is its reference."""

    def rests(name: str, code: int | None) -> bool:
        if name not in level.codes:
            return False
        predictor, own = model.design.predictor(name), level.codes[name]
        return code in (None, own) or predictor.levels[own] == predictor.reference

    terms = enumerate(model.design.terms, 1)
    return [j for j, term in terms if any(rests(basis.predictor, basis.level) for basis in term.bases)]
