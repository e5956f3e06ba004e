"""The comparison of the pinned model with the current one, in words."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.spec import Spec
from explorer.present.estimators import estimator_words
from explorer.present.model.blocks import Table
from explorer.present.model.shrinkage.words import choice_text
from explorer.present.phrases import too_few_text
from explorer.results.comparison import Untestable, nested_test, on_shared_rows
from explorer.results.cross_validation import TooFewCases, Validation, cross_validate
from explorer.results.model import Model
from explorer.stats.profile import ChiSquare
from explorer.text import count_text, counted, fixed, p_phrase

_NAMES = ("pinned", "current")


@dataclass(frozen=True, eq=False)
class ModelComparison:
    """`test` is None unless one is nested in the other."""

    table: Table
    test: ChiSquare | None
    verdict: str
    notes: tuple[str, ...]


def compare(pinned: Spec, current: Model) -> ModelComparison:
    """Raises InputError where the two cannot be compared."""
    first, second, own = on_shared_rows(pinned, current)
    validations, test = [cross_validate(first), cross_validate(second)], nested_test(first, second)
    numbers = pd.DataFrame(map(_row, (first, second), validations))
    notes = [
        _test_text(test, first, second),
        *{too_few_text(one) for one in validations if isinstance(one, TooFewCases)},
    ]
    if max(own) > first.cases.rows:
        notes.append(
            f"Both are fitted here to the {counted(first.cases.rows, 'row')} that they share. On its own the "
            f"pinned model uses {count_text(own[0])}, and the current one {count_text(own[1])}."
        )
    verdict = _verdict(float(numbers.aic[0] - numbers.aic[1]))
    if first.shrunk or second.shrunk:
        numbers, verdict = (
            numbers.drop(columns="aic"),
            "A shrunk fit has no AIC, so go by the cross-validated AUC.",
        )
    table = Table("Comparison", numbers, _cells, (0, 1))
    return ModelComparison(table, test if isinstance(test, ChiSquare) else None, verdict, tuple(notes))


def _row(model: Model, validation: Validation | TooFewCases) -> dict[str, object]:
    def label(name: str, *partner: str) -> str:
        if partner:
            return ":".join([name, *partner])
        predictor = model.design.predictor(name)
        return predictor.kind.label(name) + " (levels merged)" * bool(predictor.merged)

    terms = ", ".join(label(*names) for names in model.design.groups()) or "none"
    return {
        "terms": terms
        + (f" ({choice_text(model.spec).lower()})" if model.shrunk else estimator_words(model).tag),
        "coefficients": model.cases.terms - len(model.dropped_terms),
        "aic": model.summary["aic"],
        "auc": validation.auc if isinstance(validation, Validation) else np.nan,
    }


def _cells(row: Any) -> dict[str, str]:
    return {
        "Model": _NAMES[row.Index].capitalize(),
        "Predictors": row.terms,
        "Coefficients": str(row.coefficients),
        **({"AIC": fixed(row.aic, 1)} if hasattr(row, "aic") else {}),
        "Cross-validated AUC": fixed(row.auc, 3),
    }


def _verdict(gain: float) -> str:
    if np.isnan(gain):
        return "Under separation AIC is undefined, so go by the cross-validated AUC."
    if abs(gain) < 2:
        return "There is little to choose between them: their AICs are within 2."
    return f"The {_NAMES[gain > 0]} model is better: its AIC is lower by {fixed(abs(gain), 1)}."


def _test_text(test: ChiSquare | Untestable, first: Model, second: Model) -> str:
    if not isinstance(test, ChiSquare):
        whose = estimator_words(first).whose or estimator_words(second).whose
        return {
            "penalised": f"No likelihood-ratio test: it needs two maximum-likelihood fits, and {whose} is not one.",
            "not nested": "No likelihood-ratio test: neither model is a special case of the other.",
            "same": "On these rows the two are the same model.",
        }[test]
    meaning = (
        "fits better than chance would explain" if test.p_value < 0.05 else "may fit better by chance alone"
    )
    return (
        f"Likelihood-ratio test: χ² = {fixed(test.statistic, 2)}, df = {test.df}, {p_phrase(test.p_value)}. "
        f"The larger, {_NAMES[second.cases.terms > first.cases.terms]} model {meaning}."
    )
