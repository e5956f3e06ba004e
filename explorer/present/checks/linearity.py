"""Linearity: do the log-odds follow the model's line along each number?"""

from dataclasses import dataclass, replace

import numpy as np

from explorer.present.checks.departures import SPLIT, Departure, departures, holds_in
from explorer.present.checks.sparse import level_codes
from explorer.present.checks.verdict import Check, Verdict
from explorer.results.model import Model
from explorer.stats.added_terms import spline
from explorer.stats.grouping import Groups, grouped
from explorer.stats.likelihood import Cases, Floats
from explorer.text import listed, quoted


@dataclass(frozen=True, eq=False)
class Linearity(Check):
    """`predictors` are the numbers that were tested, the most bent first."""

    predictors: tuple[str, ...] = ()


def check_linearity(model: Model, steady: Cases | None) -> Linearity:
    if model.separation == "complete":
        return Linearity(SPLIT)
    names = [one.name for one in model.design.predictors if level_codes(model, one.name) is None]
    found = departures(
        model, {(name,): spline(_line(model, name), model.cases.trials) for name in names}, steady
    )
    if not found:
        return Linearity(Verdict("skipped", "No predictor is a number with enough values to show a bend."))
    worst, tested = found[0], [one.predictors[0] for one in found]
    name, bent = tested[0], [one.predictors[0] for one in found if one.standing == "clear"]
    if not bent:
        verdict = worst.all_clear("a bend")
    elif _rests_on_a_stray_value(model, worst):
        others = f" They also bend along {listed(bent[1:])}." if bent[1:] else ""
        text = f"The log-odds bend along {quoted(name)} only at one far-out value. Is it a code or a slip?{others}"
        verdict = Verdict("look", text)
    else:
        verdict = Verdict(
            "look", f"The log-odds bend away from the model along {listed(bent)}.{_advice(model, name)}"
        )
    note = (
        f"{'Strongest test' if len(found) > 1 else 'Test'} for a bend, along {quoted(name)}: {worst.evidence}"
    )
    return Linearity(verdict, note, tuple(dict.fromkeys(tested + names)))


def groups_along(model: Model, name: str) -> Groups:
    cases = model.cases
    count = int(np.clip(cases.total // 20, 4, 10))
    return grouped(model.sample.values[name], model.probabilities, cases.events, cases.trials, count)


def _line(model: Model, name: str) -> Floats:
    """The values on the scale in which the model draws its line."""
    values = model.sample.values[name]
    return np.log(values) if model.design.predictor(name).transform == "log" else values


def _advice(model: Model, name: str) -> str:
    predictor = model.design.predictor(name)
    if predictor.transform:
        return ""
    has_logarithm = not predictor.dated and model.sample.values[name].min() > 0
    return f" Try {'a square or a logarithm' if has_logarithm else 'a square'} under Build."


def _rests_on_a_stray_value(model: Model, bend: Departure) -> bool:
    """Whether the bend vanishes without an end value that lies further from the rest than they spread.

    Rows that share a code such as 999 hide each other from the check of influence.
    """
    cases, line = model.cases, _line(model, bend.predictors[0])
    for values in (line, -line):
        kept = values < values.max()
        rest, few = values[kept], cases.sizes[~kept].sum() < 0.1 * cases.total
        if few and values.max() - rest.max() > np.ptp(rest) and len(np.unique(rest)) > 3:
            without = replace(cases, events=cases.events * kept, trials=cases.sizes * kept)
            return not holds_in(without, model, bend.scored, bend.level)
    return False
