"""Interactions: does one predictor's effect depend on another, where the model says that it does not?"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from explorer.present.checks.verdict import SPLIT, Check, Verdict, all_clear, evidence, look, skipped
from explorer.present.phrases import level_text
from explorer.results.interactions import Pair, affordable_pairs, interaction_departures
from explorer.results.levels import FEW_CASES, level_codes
from explorer.results.model import Model
from explorer.stats.grouping import Groups, cut, totals
from explorer.stats.likelihood import Cases
from explorer.text import count_text, counted, listed, quoted

_MOST_CELLS = 12
_BANDS = {1: ["any"], 2: ["lower", "higher"], 3: ["low", "middling", "high"]}


@dataclass(frozen=True, eq=False)
class Interactions(Check):
    """`pair` is the likeliest to interact. It is missing from the model if the verdict is "look"."""

    pair: Pair | None = None


def check_interactions(model: Model, steady: Cases | None) -> Interactions:
    design = model.design
    terms = {
        name: at for name, at in design.main_effects().items() if not design.predictor(name).is_indicator
    }
    if len(terms) < 2:
        return Interactions(skipped("It takes two predictors to interact."))
    if model.separation == "complete":
        return Interactions(SPLIT)
    present = {frozenset(map(model.spec.name_of, pair)) for pair in model.spec.interactions}
    if not (absent := [pair for pair in combinations(terms, 2) if frozenset(pair) not in present]):
        return Interactions(skipped("The model already has every interaction."))
    pairs = affordable_pairs(model, absent, terms)
    found = interaction_departures(model, pairs, steady)
    if not found:
        why = "too few combinations of values occur" if pairs else "each would add too many terms"
        return Interactions(skipped(f"No pair can be tested: {why}."))
    best, clear = found[0], sum(one.finding == "clear" for one in found)
    first, second = best.predictors
    if clear:
        more = " Another pair may interact too." if clear > 1 else ""
        verdict = look(f"The effect of {quoted(first)} depends on {quoted(second)}.{more}")
    else:
        verdict = all_clear(best, "a missing interaction")
    if len(pairs) < len(absent):
        verdict = Verdict(
            verdict.status,
            f"{verdict.text} Only {count_text(len(pairs))} of {count_text(len(absent))} pairs were tested.",
        )
    among = f"Strongest of {counted(len(pairs), 'pair')}," if len(pairs) > 1 else "Test for"
    return Interactions(verdict, f"{among} {listed(best.predictors)}: {evidence(best)}", (first, second))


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
