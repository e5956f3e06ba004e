"""The tables that a statistician expects: tests as numbers, then everything as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pandas as pd

from explorer.present.model.effects import Limits, thin_references
from explorer.present.model.notes import coefficient_notes
from explorer.present.model.probabilities import Marginal
from explorer.present.phrases import WAITING, Shown
from explorer.results.model import Model
from explorer.stats.profile import ChiSquare
from explorer.text import figure_text, fixed, number, odds_ratio_text, p_text

WHOLE_MODEL = "Whole model"
MARGINAL_NOTE = (
    "The change in probability between levels, or its slope along a number, averaged over the cases."
)
TEST_NOTE = "Does the fit get worse without it? A small p says that it does."
_MARK = "†"
NO_MAXIMUM = "Under separation the likelihood has no maximum."

# By key of `Model.summary`: the name, the decimals and the meaning.
_MEASURES = {
    "log_likelihood": (
        "Log-likelihood",
        2,
        "How likely the model makes the outcomes seen. Nearer 0 is better.",
    ),
    "deviance": ("Deviance", 2, "−2 × the log-likelihood."),
    "null_deviance": ("Null deviance", 2, "The deviance with no predictors."),
    "aic": ("AIC", 2, "Deviance + 2 per coefficient. On the same rows, lower is better."),
    "bic": ("BIC", 2, "Like AIC, with a harsher price per coefficient."),
    "brier": ("Brier score", 4, "Mean squared error of the probabilities. 0 is perfect."),
    "mcfadden_r2": ("McFadden’s R²", 3, "The share of the null deviance that the predictors remove."),
    "nagelkerke_r2": ("Nagelkerke’s R²", 3, "The gain in likelihood per case, scaled from 0 to 1."),
    "tjur_r2": ("Tjur’s R²", 3, "Mean probability of the events, less that of the non-events."),
}


@dataclass(frozen=True)
class Drop:
    """Terms to test together, by position among the coefficients."""

    name: str
    terms: tuple[int, ...]

    def test(self, model: Model) -> ChiSquare:
        return model.profile.test(model.scaling.to_user[list(self.terms)])


@dataclass(frozen=True)
class Inference:
    """One coefficient's profile limits and p-value. `test` gives that p-value, unless it is Wald's."""

    limits: Limits
    p_value: float
    test: ChiSquare | None


def term_groups(model: Model) -> dict[tuple[str, ...], tuple[int, ...]]:
    """The coefficients' positions by predictor, or pair of them. A square belongs with its predictor."""
    groups: dict[tuple[str, ...], tuple[int, ...]] = {}
    for position, term in enumerate(model.design.terms, 1):
        groups[term.predictors] = (*groups.get(term.predictors, ()), position)
    return groups


def drops(model: Model) -> list[Drop]:
    """The whole model, then each interaction and each predictor that no interaction contains, as R's drop1."""
    groups = term_groups(model)
    contained = {(name,) for names in groups if len(names) == 2 for name in names}
    found = [Drop(WHOLE_MODEL, tuple(range(1, model.cases.terms)))]
    for names, terms in groups.items():
        if names not in contained:
            found.append(Drop(":".join(map(str, names)), terms))
            if len(names) == 1 and len(terms) == 2 and model.design.terms[terms[1] - 1].parts[0].transform:
                found.append(Drop(f"{model.design.names[terms[1]]} alone", terms[1:]))
    return found


def infer(model: Model, position: int) -> Inference:
    limits = model.profile.interval(model.scaling.to_user[position])
    return Inference(limits, model.by_term.p_value(position), model.by_term.likelihood_ratio(position))


def coefficient_table(model: Model, inferences: Sequence[Inference]) -> Shown:
    """`inferences` may be the first few only: the rest are shown as waiting. Firth's fit has no Wald test."""
    found, rows = model.by_term, []
    for position, (name, known) in enumerate(zip_longest(model.design.names, inferences)):
        estimate, error, z = (one[position] for one in (found.estimates, found.errors, found.z))
        row = {
            "Term": name,
            "Estimate": number(estimate, 4),
            "95% interval": " to ".join(number(end, 4) for end in known.limits) if known else WAITING,
            "Std. error": number(error, 4),
        }
        if model.method == "firth":
            row["χ²"] = fixed(known.test.statistic, 2) if known and known.test else WAITING
        else:
            row["z"] = figure_text(z, 2)
        row["p"] = p_text(known.p_value) + _MARK * _replaces_wald(model, known) if known else WAITING
        ratios = " to ".join(map(odds_ratio_text, known.limits)) if known else WAITING
        row["Odds ratio"], row["Its 95% interval"] = (
            (odds_ratio_text(estimate), ratios) if position else ("", "")
        )
        rows.append(row)
    return pd.DataFrame(rows)


def coefficient_footnote(model: Model, inferences: Sequence[Inference], name_rows: bool = True) -> str:
    """Explains the mark on a p-value, and any standard error that is missing."""
    marked = any(_replaces_wald(model, one) for one in inferences)
    why = f"{_MARK} From the likelihood-ratio test, since Wald’s is undefined or contradicts the interval."
    notes = coefficient_notes(model, name_rows)
    return " ".join([*[why] * marked, *notes])


def _replaces_wald(model: Model, inference: Inference) -> bool:
    return model.method == "mle" and inference.test is not None


def coefficient_note(model: Model) -> str:
    references = [f"{one.name} “{one.reference}”" for one in model.design.predictors if one.levels]
    notes = [
        "Estimates are in log-odds per unit.",
        date_note(model),
        "They are Firth’s, with intervals and tests from the penalised likelihood."
        if model.method == "firth"
        else "Intervals are by profile likelihood; z and p are Wald’s.",
        f"Reference levels: {', '.join(references)}." if references else "",
        thin_references(model),
        "A predictor in an interaction has this odds ratio only where its partner is 0 or at its reference level."
        if any(len(names) == 2 for names in term_groups(model))
        else "",
    ]
    return " ".join(filter(None, notes))


def date_note(model: Model) -> str:
    dated = any(one.dated for one in model.design.predictors)
    return "A date counts in years: 2024.5 is the middle of 2024." if dated else ""


def likelihood_ratio_table(dropped: Sequence[Drop], tests: Sequence[ChiSquare]) -> Shown:
    results = [(fixed(one.statistic, 2), p_text(one.p_value)) for one in tests]
    results += [(WAITING, WAITING)] * (len(dropped) - len(tests))
    rows = [(one.name, chi, str(len(one.terms)), p) for one, (chi, p) in zip(dropped, results, strict=True)]
    return pd.DataFrame(rows, columns=["Tested", "χ²", "df", "p"])


def measure_table(model: Model) -> Shown:
    summary = model.summary
    rows = [
        (name, "undefined", NO_MAXIMUM)
        if np.isnan(summary[key])
        else (name, fixed(summary[key], decimals), meaning)
        for key, (name, decimals, meaning) in _MEASURES.items()
    ]
    return pd.DataFrame(rows, columns=["Measure", "Value", "Meaning"])


def measure_note(model: Model) -> str:
    firth = "These are taken at Firth’s curve, without its penalty. " if model.method == "firth" else ""
    grouped = (
        "They are per case. For grouped rows, R’s log-likelihood, deviance and AIC differ by a constant."
    )
    return (firth + ("" if model.cases.trials is None else grouped)).strip()


def marginal_table(marginals: Sequence[Marginal]) -> Shown:
    def points(share: float) -> str:
        if np.isnan(share):
            return "undefined"
        return f"{'+' if share > 0 else ''}{number(100 * share, 2) if abs(share) < 0.01 else fixed(100 * share, 1)}"

    def limits(one: Marginal) -> str:
        if np.isnan(one.low):
            return "" if np.isnan(one.value) else "undefined"
        return f"{points(one.low)} to {points(one.high)}"

    rows = [(one.label, points(one.value), limits(one)) for one in marginals]
    return pd.DataFrame(rows, columns=["Change", "Percentage points", "95% interval"])
