"""The search for an interaction that the model lacks."""

import numpy as np

from explorer.data.design import MAX_TERM_CELLS, MAX_TERMS
from explorer.results.departures import Departure, departures
from explorer.results.model import Model
from explorer.stats.added_terms import Addition
from explorer.stats.likelihood import Cases, Floats

# Terms that one pair may add, that all pairs may add, and the latter times the cells of the model's matrix.
_MOST_FOR_A_PAIR = 60
_MOST_TERMS = 1_000
_MOST_WORK = 2_000_000_000
Pair = tuple[str, str]


def affordable_pairs(model: Model, pairs: list[Pair], terms: dict[str, list[int]]) -> list[Pair]:
    """The pairs that the model has room for. Past the limit on work, those of the strongest predictors."""
    cases, z = model.cases, model.coefficients["z"].abs().to_numpy()
    room = min(_MOST_FOR_A_PAIR, min(MAX_TERMS, MAX_TERM_CELLS // cases.rows) - cases.terms)
    strength = {name: z[group].max() for name, group in terms.items()}
    widths = {(a, b): len(terms[a]) * len(terms[b]) for a, b in pairs}
    ranked = sorted(
        (one for one in pairs if widths[one] <= room), key=lambda one: -min(map(strength.__getitem__, one))
    )
    spent = np.cumsum([widths[one] for one in ranked])
    return ranked[: max(1, int((spent <= min(_MOST_TERMS, _MOST_WORK // cases.x.size)).sum()))]


def interaction_departures(model: Model, pairs: list[Pair], steady: Cases | None) -> list[Departure]:
    terms = model.design.main_effects()
    centres = {name: _centres(model, name, terms[name]) for name in {name for pair in pairs for name in pair}}
    return departures(model, {pair: _products(model, pair, terms, centres) for pair in pairs}, steady)


def _centres(model: Model, name: str, terms: list[int]) -> Floats:
    """Without centring, a product with a year or a date would repeat its other factor to within rounding."""
    some = {name: model.sample.values[name][:: 1 + model.cases.rows // 500]}
    return np.array([[np.median(model.design.terms[j - 1].of(some).astype(float))] for j in terms])


def _products(model: Model, pair: Pair, terms: dict[str, list[int]], centres: dict[str, Floats]) -> Addition:
    def columns(rows: slice) -> Floats:
        values = {name: model.sample.values[name][rows] for name in pair}
        first, second = (
            np.array([model.design.terms[j - 1].of(values) for j in terms[name]]) - centres[name]
            for name in pair
        )
        return (first[:, None] * second).reshape(-1, first.shape[1])

    return columns
