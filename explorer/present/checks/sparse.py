"""Levels with so few cases of an outcome that each of those cases sways the level's coefficient."""

from dataclasses import dataclass

import numpy as np

from explorer.present.model.effects import FEW_CASES
from explorer.present.model.tables import term_groups
from explorer.present.phrases import level_text
from explorer.results.levels import level_codes
from explorer.results.model import Model
from explorer.text import quoted


@dataclass(frozen=True)
class SparseLevel:
    """A level, or a pair of levels in an interaction, with only `count` cases of `outcome`.

    `terms` are the positions of the coefficients that rest on it.
    """

    where: str
    count: int
    outcome: str
    terms: tuple[int, ...]


def sparse_levels(model: Model) -> list[SparseLevel]:
    """The sparsest first."""
    cases, found = model.cases, []
    every = {one.name: level_codes(model, one.name) for one in model.design.predictors}
    codes = {name: one for name, one in every.items() if one is not None}
    for names in (names for names in term_groups(model) if set(names) <= set(codes)):
        shape = [int(codes[name].max()) + 1 for name in names]
        cell = np.ravel_multi_index([codes[name] for name in names], shape)
        events, sizes = np.bincount(cell, cases.events), np.bincount(cell, cases.trials)
        fewer = np.minimum(events, sizes - events)
        for at in np.flatnonzero((sizes > 0) & (fewer < FEW_CASES)):
            levels = dict(zip(names, map(int, np.unravel_index(at, shape)), strict=True))
            where = " and ".join(
                f"{name} is {quoted(level_text(model, name, code))}" for name, code in levels.items()
            )
            outcome = model.sample.event if fewer[at] == events[at] else model.sample.non_event
            found.append(SparseLevel(where, int(fewer[at]), outcome, _resting_on(model, levels)))
    return sorted(found, key=lambda one: one.count)


def _resting_on(model: Model, levels: dict[str, int]) -> tuple[int, ...]:
    """The terms of these levels, and all of a predictor's where the level is its reference."""

    def rests(name: str, level: int | None) -> bool:
        if name not in levels:
            return False
        predictor = model.design.predictor(name)
        return level in (None, levels[name]) or predictor.levels[levels[name]] == predictor.reference

    terms = enumerate(model.design.terms, 1)
    return tuple(j for j, term in terms if any(rests(part.predictor, part.level) for part in term.parts))
