"""The search for an interaction that the model lacks."""

from functools import partial

import numpy as np

from explorer.data.limits import in_force
from explorer.numeric import Floats
from explorer.results.departures import Departure, departures
from explorer.results.model import Model
from explorer.stats.likelihood import Cases

# Terms that one pair may add, that all pairs may add, and the latter times the cells of the model's matrix.
_MOST_FOR_A_PAIR = 60
_MOST_TERMS = 1_000
_MOST_WORK = 2_000_000_000
Pair = tuple[str, str]


def affordable_pairs(model: Model, pairs: list[Pair], terms: dict[str, list[int]]) -> list[Pair]:
    """The pairs that the model has room for. Past the limit on work, those of the strongest predictors."""
    cases, z = model.cases, model.coefficients["z"].abs().to_numpy()
    room = min(_MOST_FOR_A_PAIR, min(in_force().terms, in_force().term_cells // cases.rows) - cases.terms)
    strength = {name: z[group].max() for name, group in terms.items()}
    widths = {(a, b): len(terms[a]) * len(terms[b]) for a, b in pairs}
    ranked = sorted(
        (one for one in pairs if widths[one] <= room), key=lambda one: -min(map(strength.__getitem__, one))
    )
    spent = np.cumsum([widths[one] for one in ranked])
    return ranked[: max(1, int((spent <= min(_MOST_TERMS, _MOST_WORK // cases.x.size)).sum()))]


def interaction_departures(model: Model, pairs: list[Pair], steady: Cases | None) -> list[Departure]:
    terms = model.design.main_effects()
    own = {name: [model.design.terms[j - 1] for j in positions] for name, positions in terms.items()}

    def columns(name: str, rows: slice) -> Floats:
        values = {name: model.sample.values[name][rows]}
        return np.array([term.of(values) for term in own[name]], dtype=float)

    # Without centring, a product with a year or a date would repeat its other factor to within rounding.
    some, used = slice(None, None, 1 + model.cases.rows // 500), {name for pair in pairs for name in pair}
    centres = {name: np.median(columns(name, some), axis=1, keepdims=True) for name in used}

    def products(pair: Pair, rows: slice) -> Floats:
        first, second = (columns(name, rows) - centres[name] for name in pair)
        return (first[:, None] * second).reshape(-1, first.shape[1])

    return departures(model, {pair: partial(products, pair) for pair in pairs}, steady)
