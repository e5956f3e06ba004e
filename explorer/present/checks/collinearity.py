"""Collinearity: do predictors repeat each other so much that their effects cannot be told apart?"""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from explorer.data.design import Term
from explorer.present.checks.verdict import TRIFLE, Check, Verdict
from explorer.present.model.tables import term_groups
from explorer.results.model import Model
from explorer.stats.influence import inflation_factors, unexplained
from explorer.stats.likelihood import evaluate
from explorer.stats.profile import Z95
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
    groups = {names[0]: terms for names, terms in term_groups(model).items() if len(names) == 1}
    if len(groups) < 2:
        alone = Verdict("skipped", "With one predictor there is nothing for it to repeat.")
        return Collinearity(Verdict("look", repeats) if repeats else alone)
    end = 1 + sum(map(len, groups.values()))  # an interaction repeats its parts by design
    information = model.estimate.information
    if model.separation != "none":  # the fit's weights rest on the few rows at the boundary
        information = evaluate(model.cases, np.zeros(model.cases.terms)).information
    vif = inflation_factors(information[:end, :end], model.scaling.to_user[:end, :end], list(groups.values()))
    factors, weight = pd.Series(vif, list(groups), name="vif"), information[0, 0]
    # The weights of n cases sum to at most n / 4. Chance multiplies a VIF by n / (n - terms), and gives its
    # logarithm a standard error of under 2 / sqrt(n).
    cases = 4 * weight
    least = factors * max(0, 1 - end / cases) * np.exp(-2 * Z95 / np.sqrt(cases))
    surely = (least > HIGH_VIF) | (factors > _VERY_HIGH_VIF)
    # The margin of a predictor's effect, in log-odds per standard deviation.
    vague = Z95 * np.sqrt(factors / weight) > TRIFLE
    flagged, largest = tuple(factors.index[surely & vague]), f"largest VIF {number(factors.max())}"
    if repeats or flagged:
        blurred = f"The effect of {listed(flagged)} is hard to tell from the others’ ({largest})."
        verdict = Verdict("look", " ".join(filter(None, [repeats, blurred if flagged else ""])))
    elif surely.any():
        verdict = Verdict(
            "fine", f"Predictors overlap ({largest}), but there are enough cases to tell them apart."
        )
    elif factors.max() > HIGH_VIF:
        verdict = Verdict(
            "fine", f"Predictors overlap ({largest}), but that is within chance of the limit, {HIGH_VIF}."
        )
    else:
        verdict = Verdict("fine", f"The predictors do not repeat each other much ({largest}).")
    note = "A VIF of 1 means unrelated to the others in the model. One of 9 makes an interval three times as wide."
    return Collinearity(verdict, note, factors, flagged)


def _repeats(model: Model) -> str:
    """Names the terms that were left out because other predictors determine them, if there are any."""
    kept, values = set(model.design.terms), model.sample.values
    asked = (Term((part,)) for predictor in model.sample.predictors for part in predictor.parts)
    sources: dict[str, list[str]] = {}
    for term in (term for term in asked if term not in kept):
        column = term.of(values).astype(float)
        if np.ptp(column) > 0 and (others := _determining(model, column, term.predictors[0])):
            sources[term.name] = others
    if not sources:
        return ""
    names, others = list(sources), list(dict.fromkeys(one for some in sources.values() for one in some))
    if len(names) == 1:
        return f"{quoted(names[0])} is left out of the model, as it only repeats {listed(others)}."
    return f"{listed(names)} are left out of the model, as they only repeat {listed(others)}."


def _determining(model: Model, column: np.ndarray, own: str) -> list[str]:
    """The other predictors in the mix of terms that equals this column."""
    mix = model.scaling.user(unexplained(model.cases, (column - column.mean())[None])[0][0])[1:]
    needed = (
        term
        for term, share in zip(model.design.terms, mix, strict=True)
        if abs(share) * term.of(model.sample.values).std() > 1e-6 * column.std()
    )
    return list(dict.fromkeys(name for term in needed for name in term.predictors if name != own))
