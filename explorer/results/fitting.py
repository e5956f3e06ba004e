"""From a DataFrame to a Model."""

import pandas as pd

from explorer.data.design import build_design
from explorer.data.sample import build_sample
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.results.model import Model
from explorer.results.redundancy import omissions
from explorer.results.shrinkage import refuse_no_penalty
from explorer.results.wild_values import refuse_wild_rows
from explorer.stats.blocks import own_threads
from explorer.stats.estimate import Estimate, estimate, shrunk_estimate
from explorer.stats.estimators import ESTIMATORS
from explorer.stats.folds import FOLDS
from explorer.stats.likelihood import Cases
from explorer.stats.scaling import rescale, standardise
from explorer.stats.shrinkage import Tuning, can_tune


def fit_spec(frame: pd.DataFrame, spec: Spec, tuning: Tuning | None = None) -> Model:
    """The `tuning` of a model that differs only in its penalty saves cross-validating again."""
    estimator = ESTIMATORS[spec.method]
    # pandas copies on write, so the caller's later edits stay out of the model.
    frame = frame.copy(deep=False)
    with own_threads(len(frame) * len(spec.predictors)):
        sample = build_sample(frame, spec)
        rows = len(sample.events)
        asked = build_design(sample.predictors, spec.interactions, rows)
        scaling, x = (rescale if estimator.shrinks else standardise)(asked.columns(sample.values), rows)
    cases = Cases(x, sample.events, sample.trials)
    design = asked.keeping(scaling.kept)
    refuse_wild_rows(frame, sample, design, cases)
    fitted = _shrunk(cases, spec, tuning) if estimator.shrinks else estimate(cases, estimator)
    omitted = omissions(asked, scaling.kept, sample.values)
    return Model(frame, spec, sample, design, scaling, cases, fitted, omitted)


def _shrunk(cases: Cases, spec: Spec, tuning: Tuning | None) -> Estimate:
    if spec.penalty == 0:
        refuse_no_penalty(cases)
    if spec.penalty is None and not can_tune(cases):
        raise InputError(
            f"Choosing the penalty by cross-validation takes {FOLDS} cases of each outcome. "
            "Set the penalty yourself, or use another method."
        )
    size = spec.penalty_rule if spec.penalty is None else spec.penalty
    return shrunk_estimate(cases, ESTIMATORS[spec.method], size, tuning)
