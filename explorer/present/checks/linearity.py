"""Linearity: do the log-odds follow the model's line along each number?"""

from dataclasses import dataclass

import numpy as np

from explorer.data.terms import transforms_for
from explorer.present.checks.verdict import SPLIT, Check, all_clear, evidence, look, skipped
from explorer.results.departures import departures, line_values, rests_on_a_stray_value
from explorer.results.levels import level_codes
from explorer.results.model import Model
from explorer.stats.added_terms import spline
from explorer.stats.grouping import Groups, grouped
from explorer.stats.likelihood import Cases
from explorer.text import listed, quoted


@dataclass(frozen=True, eq=False)
class Linearity(Check):
    """`predictors` are the numbers that were tested, the most bent first."""

    predictors: tuple[str, ...] = ()


def check_linearity(model: Model, steady: Cases | None) -> Linearity:
    if model.separation == "complete":
        return Linearity(SPLIT)
    names = [one.name for one in model.design.predictors if level_codes(model, one.name) is None]
    splines = {(name,): spline(line_values(model, name), model.cases.trials) for name in names}
    found = departures(model, splines, steady)
    if not found:
        return Linearity(skipped("No predictor is a number with enough values to show a bend."))
    worst, tested = found[0], [one.predictors[0] for one in found]
    name, bent = tested[0], [one.predictors[0] for one in found if one.finding == "clear"]
    if not bent:
        verdict = all_clear(worst, "a bend")
    elif rests_on_a_stray_value(model, worst):
        others = f" They also bend along {listed(bent[1:])}." if bent[1:] else ""
        text = f"The log-odds bend along {quoted(name)} only at one far-out value. Is it a code or a slip?{others}"
        verdict = look(text)
    else:
        verdict = look(f"The log-odds bend away from the model along {listed(bent)}.{_advice(model, name)}")
    note = f"{'Strongest test' if len(found) > 1 else 'Test'} for a bend, along {quoted(name)}: {evidence(worst)}"
    return Linearity(verdict, note, tuple(dict.fromkeys(tested + names)))


def groups_along(model: Model, name: str) -> Groups:
    cases = model.cases
    count = int(np.clip(cases.total // 20, 4, 10))
    return grouped(model.sample.values[name], model.probabilities, cases.events, cases.trials, count)


def _advice(model: Model, name: str) -> str:
    predictor = model.design.predictor(name)
    if predictor.is_bent:
        return ""
    # A date's zero is arbitrary, so no kind whose domain depends on it will do.
    allowed = transforms_for(model.sample.values[name]).values()
    kinds = [kind for kind in allowed if not (predictor.dated and kind.domain)]
    return f" Try {' or '.join(f'a {kind.noun}' for kind in kinds)} under Build."
