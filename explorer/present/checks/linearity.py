"""Linearity: do the log-odds follow the model's line along each number?"""

from dataclasses import dataclass

import numpy as np

from explorer.data.design import Predictor
from explorer.numeric.quantiles import quantiles
from explorer.numeric.splines import spline_knots
from explorer.present.checks.verdict import SPLIT, Check, all_clear, evidence, fine, look, skipped
from explorer.results.departures import departures, line_values, rests_on_a_stray_value
from explorer.results.levels import level_codes
from explorer.results.model import Model
from explorer.stats.added_terms import Addition, spline_on
from explorer.stats.grouping import Groups, grouped
from explorer.stats.likelihood import Cases
from explorer.text import listed, quoted, shortened

# A spline is tested against one with knots at these quantiles too, midway between its own.
_MORE_KNOTS = (0.2, 0.5, 0.8)


@dataclass(frozen=True, eq=False)
class Linearity(Check):
    """`predictors` are the numbers that were tested, the most bent first. A spline would mend those `to_bend`."""

    predictors: tuple[str, ...] = ()
    to_bend: tuple[str, ...] = ()


def check_linearity(model: Model, steady: Cases | None) -> Linearity:
    if model.separation == "complete":
        return Linearity(SPLIT)
    numbers = [one for one in model.design.predictors if level_codes(model, one.name) is None]
    bends = {(one.name,): bend for one in numbers if (bend := _more_bend(model, one))}
    names, found = [name for (name,) in bends], departures(model, bends, steady)
    if not found and any(one.is_bent for one in numbers):
        text = "The curve can already take any shape through so few values."
        return Linearity(fine(text), predictors=tuple(names))
    if not found:
        return Linearity(skipped("No predictor is a number with enough values to show a bend."))
    worst, tested = found[0], [one.predictors[0] for one in found]
    clear = [one for one in found if one.finding == "clear"]
    name, bent = tested[0], [one.predictors[0] for one in clear]
    stray = [one.predictors[0] for one in clear if rests_on_a_stray_value(model, one)]
    to_bend = tuple(one for one in bent if one not in stray and not model.design.predictor(one).kind.knots)
    fault = "a further bend" if model.design.predictor(name).is_bent else "a bend"
    if not bent:
        verdict = all_clear(worst, fault)
    elif name in stray:
        others = f" They also bend along {listed(bent[1:])}." if bent[1:] else ""
        text = f"The log-odds bend along {quoted(name)} only at one far-out value. Is it a code or a slip?{others}"
        verdict = look(text)
    else:
        advice = _advice(model, to_bend[0]) if to_bend else "That is more than its spline can follow."
        verdict = look(f"The log-odds bend away from the model along {listed(bent)}. {advice}")
    note = f"{'Strongest test' if len(found) > 1 else 'Test'} for {fault}, along {quoted(name)}: {evidence(worst)}"
    return Linearity(verdict, note, tuple(dict.fromkeys(tested + names)), to_bend)


def offer_text(predictor: Predictor) -> str:
    return f"Let {shortened(predictor.name, 40)} bend{' more freely' * predictor.is_bent}"


def groups_along(model: Model, name: str) -> Groups:
    """Of the cases that have a value: those filled in would pile up at the median."""
    cases, known = model.cases, model.sample.known(model.design.predictor(name))
    trials = None if cases.trials is None else cases.trials[known]
    count = int(np.clip(cases.sizes[known].sum() // 20, 4, 10))
    return grouped(
        model.sample.values[name][known], model.probabilities[known], cases.events[known], trials, count
    )


def _advice(model: Model, name: str) -> str:
    predictor = model.design.predictor(name)
    # A date's zero is arbitrary, so it has no logarithm.
    logged = not (predictor.is_bent or predictor.dated) and model.sample.values[name].min() > 0
    return f"Try a spline{', or a logarithm under Build' * bool(logged)}."


def _more_bend(model: Model, predictor: Predictor) -> Addition | None:
    """The columns of a spline that is freer than the model's curve. Filled-in values have no say in its knots."""
    values, known = line_values(model, predictor.name), model.sample.known(predictor)
    own = values[known], None if model.cases.trials is None else model.cases.trials[known]
    knots = spline_knots(*own)
    if predictor.kind.knots:
        knots = tuple(np.union1d(knots, quantiles(*own, _MORE_KNOTS)))
    return spline_on(knots, values) if knots else None
