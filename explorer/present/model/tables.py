"""The tables that a statistician expects."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from explorer.present.cells import odds_ratio_texts
from explorer.present.model.blocks import Table
from explorer.present.model.effects import Effect, change_words, preamble, step_text
from explorer.present.model.notes import coefficient_notes
from explorer.present.phrases import sentences
from explorer.results.effects import Change, MarginalEffect
from explorer.results.inference import (
    Hypothesis,
    Inference,
    Limits,
    chosen_steps,
    coefficient_frame,
    replaces_wald,
)
from explorer.results.model import Model
from explorer.stats.profile import ChiSquare
from explorer.text import fixed, number, odds_ratio_text, p_text, percentage_points

WHOLE_MODEL = "Whole model"
NO_MAXIMUM = "Under separation the likelihood has no maximum."
_MARK = "†"
_WAITING = "…"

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


def coefficient_table(model: Model, inferences: Sequence[Inference], name_rows: bool = True) -> Table:
    """`inferences` may be the first few only: the rest are shown as waiting."""
    if not model.estimator.has_inference:
        return Table("Coefficients", coefficient_frame(model, inferences), partial(_shrunk_cells, model))
    marked = [j for j in range(len(inferences)) if replaces_wald(model, j)]

    def cells(row: Any) -> dict[str, str]:
        def once_known(text: str) -> str:
            return text if row.Index < len(inferences) else _WAITING

        wald = hasattr(row, "z")
        heading, statistic = ("z", fixed(row.z, 2)) if wald else ("χ²", once_known(fixed(row.chi_square, 2)))
        step = getattr(row, "odds_ratio_per", 1)
        ratios = once_known(f"{odds_ratio_text(step * row.low)} to {odds_ratio_text(step * row.high)}")
        return {
            "Term": row.term,
            "Estimate": number(row.estimate, 4),
            "95% interval": once_known(f"{number(row.low, 4)} to {number(row.high, 4)}"),
            "Std. error": number(row.std_error, 4),
            heading: statistic,
            "p": once_known(p_text(row.p_value) + _MARK * (row.Index in marked)),
            "Odds ratio": _ratio_cell(model, row),
            "Its 95% interval": ratios if row.Index else "",
        }

    why = f"{_MARK} From the likelihood-ratio test, since Wald’s is undefined or contradicts the interval."
    footnote = sentences(why * bool(marked), *coefficient_notes(model, name_rows))
    return Table("Coefficients", coefficient_frame(model, inferences), cells, footnote=footnote)


def _ratio_cell(model: Model, row: Any) -> str:
    if predictor := chosen_steps(model).get(row.Index):
        step = row.odds_ratio_per
        return f"{odds_ratio_text(step * row.estimate)} per {step_text(predictor, step)}"
    return odds_ratio_text(row.estimate) if row.Index else ""


def _shrunk_cells(model: Model, row: Any) -> dict[str, str]:
    ratio = _ratio_cell(model, row) if row.estimate else "dropped"
    return {"Term": row.term, "Estimate": number(row.estimate, 4), "Odds ratio": ratio if row.Index else ""}


def odds_ratio_table(model: Model, effects: Sequence[Effect], limits: Sequence[Limits]) -> Table:
    """The Effects tab's. The limits are NaN for a fit that has none."""
    limited, varies = not np.isnan(limits).all(), any(one.where for one in effects)

    def cells(row: Any) -> dict[str, str]:
        one = effects[row.Index]
        value, *ends = odds_ratio_texts(one.ratio.log_ratio, limits[row.Index] if limited else ())
        ratio = (
            {"Odds ratio (95% interval)": f"{value} ({'–'.join(ends)})"} if ends else {"Odds ratio": value}
        )
        return {"Change": one.change, **({"Where": one.where} if varies else {}), **ratio}

    logs = [[one.ratio.log_ratio, *ends] for one, ends in zip(effects, limits, strict=True)]
    numbers = pd.DataFrame(logs, columns=["odds_ratio", "low", "high"], dtype=float)
    return Table(
        "Odds ratios",
        numbers.where(numbers.abs() < 700).map(np.exp),
        cells,
        (0, 1) if varies else (0,),
        preamble(model),
    )


def hypothesis_name(model: Model, hypothesis: Hypothesis) -> str:
    if hypothesis.bend:
        return f"{', '.join(model.design.names[j] for j in hypothesis.terms)} alone"
    return ":".join(map(str, hypothesis.predictors)) or WHOLE_MODEL


def likelihood_ratio_table(model: Model, tested: Sequence[Hypothesis], tests: Sequence[ChiSquare]) -> Table:
    def cells(row: Any) -> dict[str, str]:
        known = row.Index < len(tests)
        chi_square, p = (fixed(row.chi_square, 2), p_text(row.p_value)) if known else (_WAITING, _WAITING)
        return {"Tested": row.tested, "χ²": chi_square, "df": str(row.df), "p": p}

    names = [(hypothesis_name(model, one), len(one.terms)) for one in tested]
    found = pd.DataFrame([(one.statistic, one.p_value) for one in tests], columns=["chi_square", "p_value"])
    return Table("Likelihood-ratio tests", pd.DataFrame(names, columns=["tested", "df"]).join(found), cells)


def measure_table(model: Model) -> Table:
    def cells(row: Any) -> dict[str, str]:
        name, decimals, meaning = _MEASURES[row.measure]
        meaning = NO_MAXIMUM if np.isnan(row.value) else meaning
        return {"Measure": name, "Value": fixed(row.value, decimals), "Meaning": meaning}

    summary = model.summary
    shown = [key for key in _MEASURES if model.estimator.has_inference or key not in ("aic", "bic")]
    numbers = pd.DataFrame([(key, summary[key]) for key in shown], columns=["measure", "value"])
    return Table("Measures of fit", numbers, cells, words=(0, 2))


def marginal_table(model: Model, effects: Sequence[MarginalEffect]) -> Table:
    def label(change: Change) -> str:
        predictor = model.design.predictor(change.predictor)
        if change.form == "step":
            return f"{predictor.name}: slope per {step_text(predictor, change.by)}"
        return change_words(model, change)[0]

    def cells(row: Any) -> dict[str, str]:
        value, low, high = map(percentage_points, (row.value, row.low, row.high))
        limits = "" if np.isnan(row.value) else "undefined" if np.isnan(row.low) else f"{low} to {high}"
        shown = {"Change": row.change, "Percentage points": value}
        return shown | {"95% interval": limits} if model.estimator.has_inference else shown

    numbers = pd.DataFrame([vars(one) | {"change": label(one.change)} for one in effects])
    return Table("Average marginal effects", numbers, cells)
