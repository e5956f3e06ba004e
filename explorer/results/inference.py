"""Intervals and tests: of each coefficient, and of the terms that belong together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.data.design import Predictor
from explorer.data.terms import LINE
from explorer.results.model import Model
from explorer.stats.profile import ChiSquare

Limits = tuple[float, float]


@dataclass(frozen=True)
class Inference:
    """One coefficient's profile limits and p-value. `test` gives that p-value, unless it is Wald's."""

    limits: Limits
    p_value: float
    test: ChiSquare | None


@dataclass(frozen=True)
class Hypothesis:
    """That the coefficients at the positions `terms` are all zero.

    They are all those of `predictors` (none: of the whole model), or only those that `bend` a number's line.
    """

    predictors: tuple[str, ...]
    terms: list[int]
    bend: bool = False

    def test(self, model: Model) -> ChiSquare:
        return model.profile.test(model.scaling.to_user[self.terms])


def hypotheses(model: Model) -> list[Hypothesis]:
    """The whole model, then each interaction and each predictor that no interaction contains, as R's drop1."""
    groups = model.design.groups()
    contained = {(name,) for names in groups if len(names) == 2 for name in names}
    found = [Hypothesis((), list(range(1, model.cases.terms)))]
    for names, terms in groups.items():
        if names not in contained:
            found.append(Hypothesis(names, terms))
            if len(names) == 1 < len(terms) and not model.design.predictor(names[0]).levels:
                found.append(Hypothesis(names, terms[1:], bend=True))
    return found


def infer(model: Model, position: int) -> Inference:
    limits = model.profile.interval(model.scaling.to_user[position])
    return Inference(limits, model.by_term.p_value(position), model.by_term.likelihood_ratio(position))


def replaces_wald(model: Model, position: int) -> bool:
    """Whether the estimator has Wald's test, but this term's p-value had to come from another."""
    return not model.estimator.penalised and model.by_term.likelihood_ratio(position) is not None


def coefficient_frame(model: Model, inferences: Sequence[Inference]) -> pd.DataFrame:
    """A row per term. `inferences` may be the first few only: the other rows then lack what they would give."""
    found = model.by_term
    if not model.estimator.has_inference:
        table = pd.DataFrame({"term": model.design.names, "estimate": found.estimates})
        return _with_odds_ratios(model, table).assign(method=model.method, penalty=model.penalty)
    table = pd.DataFrame({"term": model.design.names, "estimate": found.estimates, "std_error": found.errors})
    if model.estimator.penalised:
        table["chi_square"] = pd.Series([one.test and one.test.statistic for one in inferences], dtype=float)
    else:
        table["z"] = found.z
    rows = [(one.p_value, *one.limits) for one in inferences]
    table = table.join(pd.DataFrame(rows, columns=["p_value", "low", "high"], dtype=float))
    table = _with_odds_ratios(model, table)
    tests = pd.Series(["likelihood ratio" if one.test else "Wald" for one in inferences], dtype="str")
    return table.assign(method=model.method, test=tests)


def chosen_steps(model: Model) -> dict[int, Predictor]:
    """By coefficient's position, the straight numbers whose odds ratio the user wants per a step of their own."""
    design = model.design
    lines = {terms[0]: design.predictor(name) for name, terms in design.main_effects().items()}
    return {at: one for at, one in lines.items() if one.step and one.kind is LINE}


def _with_odds_ratios(model: Model, table: pd.DataFrame) -> pd.DataFrame:
    """Of the estimate and any limits. Where any is not per 1, `odds_ratio_per` says what each is per."""
    chosen = chosen_steps(model)
    steps = np.array([chosen[at].step if at in chosen else 1.0 for at in table.index])
    headings = {"estimate": "odds_ratio", "low": "odds_ratio_low", "high": "odds_ratio_high"}
    logs = table.filter(list(headings)).rename(columns=headings).mul(steps, axis=0)
    # A ratio past the range of floats is left blank, not written as 0 or inf.
    table = table.join(logs.where(logs.abs() < 700).apply(np.exp))
    return table.assign(odds_ratio_per=steps) if chosen else table
