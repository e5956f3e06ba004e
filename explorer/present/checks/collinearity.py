"""Collinearity: do predictors repeat each other so much that their effects cannot be told apart?"""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from explorer.present.checks.verdict import Check, fine, look, skipped
from explorer.present.phrases import sentences
from explorer.results.departures import TRIFLE
from explorer.results.model import Model
from explorer.stats.diagnostics import inflated_margins, least_inflation
from explorer.stats.influence import inflation_factors
from explorer.stats.likelihood import evaluate
from explorer.text import listed, number, quoted

# A VIF counts when it is past the first beyond chance, or past the second at all.
HIGH_VIF, _VERY_HIGH_VIF = 5, 10


@dataclass(frozen=True, eq=False)
class Collinearity(Check):
    """`factors` are the VIFs by predictor, and `flagged` the predictors whose VIF counts."""

    factors: pd.Series = field(default_factory=pd.Series)
    flagged: tuple[str, ...] = ()


def check_collinearity(model: Model) -> Collinearity:
    repeats = _repeats(model)
    groups = model.design.main_effects()
    if len(groups) < 2:
        alone = skipped("With one predictor there is nothing for it to repeat.")
        return Collinearity(look(repeats) if repeats else alone)
    end = 1 + sum(map(len, groups.values()))  # an interaction repeats its parts by design
    information = model.estimate.information
    if model.separation != "none":  # the fit's weights rest on the few rows at the boundary
        information = evaluate(model.cases, np.zeros(model.cases.terms)).information
    information = information[:end, :end]
    vif = np.array(inflation_factors(information, model.scaling.to_user[:end, :end], list(groups.values())))
    factors = pd.Series(vif, list(groups), name="vif")
    surely = (least_inflation(vif, information) > HIGH_VIF) | (vif > _VERY_HIGH_VIF)
    vague = inflated_margins(vif, information) > TRIFLE
    flagged, largest = tuple(factors.index[surely & vague]), f"largest VIF {number(factors.max())}"
    if repeats or flagged:
        blurred = f"The effect of {listed(flagged)} is hard to tell from the others’ ({largest})."
        verdict = look(sentences(repeats, blurred if flagged else ""))
    elif surely.any():
        verdict = fine(f"Predictors overlap ({largest}), but there are enough cases to tell them apart.")
    elif factors.max() > HIGH_VIF:
        verdict = fine(f"Predictors overlap ({largest}), but that is within chance of the limit, {HIGH_VIF}.")
    else:
        verdict = fine(f"The predictors do not repeat each other much ({largest}).")
    note = "A VIF of 1 means unrelated to the others in the model. One of 9 makes an interval three times as wide."
    return Collinearity(verdict, note, factors, flagged)


def _repeats(model: Model) -> str:
    """Names the terms that were left out because other predictors determine them, if there are any."""
    sources: dict[str, list[str]] = {}
    for tie in (tie for tie in model.ties if len(tie.term.bases) == 1):
        if others := [name for name in tie.sources if name not in tie.term.predictors]:
            sources[tie.term.name] = others
    if not sources:
        return ""
    names, others = list(sources), list(dict.fromkeys(one for some in sources.values() for one in some))
    if len(names) == 1:
        return f"{quoted(names[0])} is left out of the model, as it only repeats {listed(others)}."
    return f"{listed(names)} are left out of the model, as they only repeat {listed(others)}."
