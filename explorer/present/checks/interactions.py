"""Interactions: does one predictor's effect depend on another, where the model says that it does not?"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from explorer.data.design import MAX_TERM_CELLS, MAX_TERMS
from explorer.present.checks.departures import SPLIT, departures
from explorer.present.checks.verdict import Check, Verdict
from explorer.present.model.effects import FEW_CASES
from explorer.present.model.tables import term_groups
from explorer.present.phrases import level_text
from explorer.results.levels import level_codes
from explorer.results.model import Model
from explorer.stats.added_terms import Addition
from explorer.stats.grouping import Groups, cut, totals
from explorer.stats.likelihood import Cases, Floats
from explorer.text import counted, listed, quoted

# Terms that one pair may add, that all pairs may add, and the latter times the cells of the model's matrix.
_MOST_FOR_A_PAIR = 60
_MOST_TERMS = 1_000
_MOST_WORK = 2_000_000_000
_MOST_CELLS = 12
_BANDS = {1: ["any"], 2: ["lower", "higher"], 3: ["low", "middling", "high"]}

Pair = tuple[str, str]


@dataclass(frozen=True, eq=False)
class Interactions(Check):
    """`pair` is the likeliest to interact. It is missing from the model if the verdict is "look"."""

    pair: Pair | None = None


def check_interactions(model: Model, steady: Cases | None) -> Interactions:
    terms = {names[0]: list(group) for names, group in term_groups(model).items() if len(names) == 1}
    if len(terms) < 2:
        return Interactions(Verdict("skipped", "It takes two predictors to interact."))
    if model.separation == "complete":
        return Interactions(SPLIT)
    present = set(map(frozenset, model.spec.interactions))
    if not (absent := [pair for pair in combinations(terms, 2) if frozenset(pair) not in present]):
        return Interactions(Verdict("skipped", "The model already has every interaction."))
    pairs = _affordable(model, absent, terms)
    centres = {name: _centres(model, name, terms[name]) for name in {name for pair in pairs for name in pair}}
    found = departures(model, {pair: _products(model, pair, terms, centres) for pair in pairs}, steady)
    if not found:
        why = "too few combinations of values occur" if pairs else "each would add too many terms"
        return Interactions(Verdict("skipped", f"No pair can be tested: {why}."))
    best, clear = found[0], sum(one.standing == "clear" for one in found)
    first, second = best.predictors
    if clear:
        more = " Another pair may interact too." if clear > 1 else ""
        verdict = Verdict("look", f"The effect of {quoted(first)} depends on {quoted(second)}.{more}")
    else:
        verdict = best.all_clear("a missing interaction")
    if len(pairs) < len(absent):
        verdict = Verdict(
            verdict.status, f"{verdict.text} Only {len(pairs):,} of {len(absent):,} pairs were tested."
        )
    among = f"Strongest of {counted(len(pairs), 'pair')}," if len(pairs) > 1 else "Test for"
    return Interactions(verdict, f"{among} {listed(best.predictors)}: {best.evidence}", (first, second))


def _affordable(model: Model, pairs: list[Pair], terms: dict[str, list[int]]) -> list[Pair]:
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


def cells_of(model: Model, pair: Pair) -> tuple[list[str], Groups]:
    """The names and totals of the pair's combinations: those that the model misses most, if there are many."""
    (first, across), (second, down) = (_bands(model, name) for name in pair)
    cell, cases = first * len(down) + second, model.cases
    cells = totals(cell, cell, model.probabilities, cases.events, cases.trials)
    large = np.flatnonzero(cells.sizes >= FEW_CASES)
    cells = cells.take(np.sort(large[np.argsort(-np.abs(cells.residuals[large]))[:_MOST_CELLS]]))
    places = (divmod(round(place), len(down)) for place in cells.places)
    return [f"{across[i]}, {down[j]}" for i, j in places], cells


def _bands(model: Model, name: str) -> tuple[np.ndarray, list[str]]:
    """Each row's level, or its third of a number's cases, and their names."""
    if (codes := level_codes(model, name)) is not None:
        return codes, [level_text(model, name, code) for code in range(codes.max() + 1)]
    used, codes = np.unique(cut(model.sample.values[name], model.cases.trials, 3), return_inverse=True)
    return codes, _BANDS[len(used)]
