"""What separates the classes: the fewest predictors that do, and the rows that they set apart."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from explorer.data.design import build_design
from explorer.numeric import Mask
from explorer.results.levels import level_codes
from explorer.results.model import Model
from explorer.stats.likelihood import Cases
from explorer.stats.scaling import standardise
from explorer.stats.separation import classify, rows_apart

_MOST_CAUSES = 3
_MOST_CELLS = 3


@dataclass(frozen=True, eq=False)
class SeparationCause:
    """`rows` masks the rows in use. If every predictor has levels, `cells` masks their largest combinations."""

    predictors: tuple[str, ...]
    rows: Mask
    cells: tuple[Mask, ...]


@dataclass(frozen=True, eq=False)
class SeparationCauses:
    """`unexplained` counts the rows that further causes set apart."""

    found: tuple[SeparationCause, ...]
    unexplained: int


def separation_causes(model: Model) -> SeparationCauses:
    if model.separation == "none":
        return SeparationCauses((), 0)
    if model.overlap is None:
        names = _fewest(model, _by_size(model, model.estimate.beta), lambda some: _splits_all(model, some))
        return SeparationCauses((SeparationCause(names, np.ones(model.cases.rows, dtype=bool), ()),), 0)
    left, suspects = model.overlap.apart.copy(), _by_size(model, model.overlap.free.T)
    found: list[SeparationCause] = []
    while left.any() and len(found) < _MOST_CAUSES:
        names = _fewest(
            model, suspects, lambda some: bool((rows_apart(_with_only(model, some)) & left).any())
        )
        rows = rows_apart(_with_only(model, names)) & left
        if not rows.any():  # only at the limit of what the linear programme can resolve
            rows = left.copy()
        found.append(SeparationCause(names, rows, _cells(model, names, rows)))
        left[rows] = False
    return SeparationCauses(tuple(found), int(left.sum()))


def _with_only(model: Model, names: Sequence[str]) -> Cases:
    """The cases with these predictors' terms alone, any that were redundant beside the others included."""
    sample, rows = model.sample, model.cases.rows
    predictors = tuple(one for one in sample.predictors if one.name in names)
    columns = {one.column for one in predictors if not one.is_indicator}
    pairs = tuple(pair for pair in model.spec.interactions if set(pair) <= columns)
    design = build_design(predictors, pairs, rows)
    return Cases(standardise(design.columns(sample.values), rows)[1], sample.events, sample.trials)


def _splits_all(model: Model, names: Sequence[str]) -> bool:
    return classify(_with_only(model, names)) == "complete"


def _by_size(model: Model, directions: np.ndarray) -> list[str]:
    """The predictors that working coefficients (..., terms) involve, by how much they move the score."""
    some = {name: values[:: 1 + len(values) // 50_000] for name, values in model.sample.values.items()}
    slopes = np.abs(np.atleast_2d(model.scaling.user(directions))).max(axis=0)[1:]
    sizes = dict.fromkeys((one.name for one in model.design.predictors), 0.0)
    for term, slope, spread in zip(model.design.terms, slopes, model.scaling.spreads, strict=True):
        for name in term.predictors:
            sizes[name] = max(sizes[name], slope * (np.std(term.of(some)) or spread))
    least = 1e-7 * max(sizes.values())
    return sorted((name for name in sizes if sizes[name] >= least), key=lambda name: -sizes[name])


def _fewest(model: Model, ranked: list[str], enough: Callable[[Sequence[str]], bool]) -> tuple[str, ...]:
    """The fewest of `ranked` that are `enough`, as all are. Each try is a linear programme, so tries are limited.

    The leaders are taken until they suffice, those that can be spared are dropped, and smaller sets are tried.
    """
    effort = 1000.0

    def tried(names: Sequence[str]) -> bool:
        nonlocal effort
        terms = sum(max(1, len(one.levels)) for one in model.design.predictors if one.name in names)
        effort -= 5 + model.cases.rows * terms / 50_000 + terms**2 / 20
        return effort > 0 and enough(names)

    counts = (2**power for power in range(10) if 2**power < len(ranked))
    best = next((ranked[:count] for count in counts if tried(ranked[:count])), ranked)
    for name in best[::-1]:
        if (rest := [other for other in best if other != name]) and tried(rest):
            best = rest
    for smaller in (some for count in range(1, len(best)) for some in combinations(ranked, count)):
        if effort <= 0 or tried(smaller):
            best = list(smaller) if effort > 0 else best
            break
    return tuple(one.name for one in model.design.predictors if one.name in best)


def _cells(model: Model, names: Sequence[str], rows: Mask) -> tuple[Mask, ...]:
    """The largest few, largest first. Each is whole, though an earlier cause may share some of its rows."""
    codes = [one for name in names if (one := level_codes(model, name)) is not None]
    if len(codes) < len(names):
        return ()
    cells, sizes = np.unique(np.array(codes)[:, rows], axis=1, return_counts=True)
    largest = cells.T[np.argsort(-sizes, kind="stable")[:_MOST_CELLS]]
    return tuple((np.array(codes) == cell[:, None]).all(axis=0) for cell in largest)
