"""Two models side by side, always fitted to the same rows."""

from dataclasses import replace
from typing import Literal

import numpy as np

from explorer.data.sample import build_sample
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.results.fitting import fit_spec
from explorer.results.model import Model
from explorer.stats.influence import regress_on_terms
from explorer.stats.profile import ChiSquare

Untestable = Literal["penalised", "not nested", "same"]


def on_shared_rows(pinned: Spec, current: Model) -> tuple[Model, Model, list[int]]:
    """The two models, and how many rows each uses on its own. Raises InputError where they cannot be compared."""
    if question_of(pinned) != question_of(current.spec):
        raise InputError("The pinned model has another outcome or event, so the two cannot be compared.")
    frame, pinned = current.frame, replace(pinned, labels=current.spec.labels, holdout=current.spec.holdout)
    used = np.zeros((2, len(frame)), dtype=bool)
    used[0, build_sample(frame, pinned).used] = used[1, current.sample.used] = True
    shared, own = used.all(axis=0), used.sum(axis=1).tolist()
    if not shared.any():
        raise InputError("The pinned model and the current one have no rows in common.")
    frame = frame if shared.all() else frame.iloc[np.flatnonzero(shared)]
    # No figure here depends on a reference level, and the shared rows may lack it. None of them is a test row.
    plain = [replace(spec, reference=(), holdout=None) for spec in (pinned, current.spec)]
    first = fit_spec(frame, plain[0])
    second = current if shared.sum() == own[1] else fit_spec(frame, plain[1])
    return first, second, own


def question_of(spec: Spec) -> tuple[object, ...]:
    """What two models must share to be compared."""
    return spec.outcome, set(spec.positive), spec.shape, spec.size_column


def nested_test(*models: Model) -> ChiSquare | Untestable:
    """One is nested in the other when its columns are mixes of the other's, as after merging levels."""
    small, large = sorted(models, key=lambda one: one.cases.terms)
    if small.estimator.penalised or large.estimator.penalised:
        return "penalised"
    if regress_on_terms(large.cases, small.cases.x)[1].max() > 1e-7:
        return "not nested"
    df = large.cases.terms - small.cases.terms
    return ChiSquare(max(0.0, 2 * (large.log_likelihood - small.log_likelihood)), df) if df else "same"
