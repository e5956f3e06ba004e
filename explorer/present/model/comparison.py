"""Two models side by side, always fitted to the same rows."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.data.sample import build_sample
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.present.model.tables import term_groups
from explorer.present.phrases import Shown
from explorer.results.cross_validation import Validation, cross_validate
from explorer.results.fitting import fit_spec
from explorer.results.model import Model
from explorer.stats.influence import unexplained
from explorer.stats.profile import ChiSquare
from explorer.text import counted, figure_text, fixed, p_phrase

_NAMES = ("pinned", "current")


@dataclass(frozen=True)
class Side:
    """`aic` and `auc` (cross-validated) are NaN where undefined."""

    terms: str
    coefficients: int
    aic: float
    auc: float


@dataclass(frozen=True)
class Comparison:
    """The pinned model, then the current one. `test` is None unless one is nested in the other."""

    sides: tuple[Side, Side]
    test: ChiSquare | None
    verdict: str
    notes: tuple[str, ...]

    def table(self) -> Shown:
        rows = [
            (
                name.capitalize(),
                one.terms,
                str(one.coefficients),
                figure_text(one.aic, 1),
                figure_text(one.auc, 3),
            )
            for name, one in zip(_NAMES, self.sides, strict=True)
        ]
        return pd.DataFrame(
            rows, columns=["Model", "Predictors", "Coefficients", "AIC", "Cross-validated AUC"]
        )


def compare(pinned: Spec, current: Model) -> Comparison:
    """Raises InputError where the two cannot be compared."""
    if _question(pinned) != _question(current.spec):
        raise InputError("The pinned model has another outcome or event, so the two cannot be compared.")
    frame = current.frame
    used = np.zeros((2, len(frame)), dtype=bool)
    used[0, build_sample(frame, pinned).used] = used[1, current.sample.used] = True
    shared, own = used.all(axis=0), used.sum(axis=1)
    if not (rows := int(shared.sum())):
        raise InputError("The pinned model and the current one have no rows in common.")
    frame = frame if shared.all() else frame.iloc[np.flatnonzero(shared)]
    # No figure here depends on a reference level, and the shared rows may lack it.
    first = fit_spec(frame, replace(pinned, reference=()))
    second = current if rows == own[1] else fit_spec(frame, replace(current.spec, reference=()))

    validations = [cross_validate(one) for one in (first, second)]
    sides = _side(first, validations[0]), _side(second, validations[1])
    test, nesting = _nested_test(first, second)
    notes = [nesting, *{one for one in validations if isinstance(one, str)}]
    if (own > rows).any():
        notes.append(
            f"Both are fitted here to the {counted(rows, 'row')} that they share. On its own the pinned model "
            f"uses {own[0]:,}, and the current one {own[1]:,}."
        )
    return Comparison(sides, test, _verdict(sides[0].aic - sides[1].aic), tuple(notes))


def _question(spec: Spec) -> tuple[object, ...]:
    return spec.outcome, set(spec.positive), spec.shape, spec.size_column


def _side(model: Model, validation: Validation | str) -> Side:
    shapes = dict(model.spec.transforms)
    forms = {"log": "log({0})", "square": "{0}, {0}^2", None: "{0}"}
    names = [
        ":".join(group) if len(group) == 2 else forms[shapes.get(group[0])].format(*group)
        for group in term_groups(model)
    ]
    merged = {name for name, _ in model.spec.merges}
    names = [f"{name} (levels merged)" if name in merged else name for name in names]
    terms = (", ".join(names) or "none") + (" (Firth)" if model.method == "firth" else "")
    return Side(
        terms,
        model.cases.terms,
        model.summary["aic"],
        np.nan if isinstance(validation, str) else validation.auc,
    )


def _verdict(gain: float) -> str:
    if np.isnan(gain):
        return "Under separation AIC is undefined, so go by the cross-validated AUC."
    if abs(gain) < 2:
        return "There is little to choose between them: their AICs are within 2."
    return f"The {_NAMES[gain > 0]} model is better: its AIC is lower by {fixed(abs(gain), 1)}."


def _nested_test(first: Model, second: Model) -> tuple[ChiSquare | None, str]:
    """One is nested in the other when its columns are mixes of the other's, as after merging levels."""
    if "firth" in (first.method, second.method):
        return None, "No likelihood-ratio test: it needs two maximum-likelihood fits, and Firth’s is not one."
    small, large = sorted((first, second), key=lambda one: one.cases.terms)
    if unexplained(large.cases, small.cases.x)[1].max() > 1e-7:
        return None, "No likelihood-ratio test: neither model is a special case of the other."
    if not (df := large.cases.terms - small.cases.terms):
        return None, "On these rows the two are the same model."
    test = ChiSquare(max(0.0, 2 * (large.log_likelihood - small.log_likelihood)), df)
    meaning = (
        "fits better than chance would explain" if test.p_value < 0.05 else "may fit better by chance alone"
    )
    return test, (
        f"Likelihood-ratio test: χ² = {fixed(test.statistic, 2)}, df = {df}, {p_phrase(test.p_value)}. "
        f"The larger, {_NAMES[large is second]} model {meaning}."
    )
