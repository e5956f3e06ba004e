"""From a DataFrame to a Model."""

import pandas as pd

from explorer.data.design import build_design
from explorer.data.sample import build_sample
from explorer.data.spec import Spec
from explorer.results.model import Model
from explorer.results.redundancy import omissions
from explorer.results.wild_values import refuse_wild_rows
from explorer.stats.blocks import own_threads
from explorer.stats.estimate import estimate
from explorer.stats.estimators import ESTIMATORS
from explorer.stats.likelihood import Cases
from explorer.stats.scaling import standardise


def fit_spec(frame: pd.DataFrame, spec: Spec) -> Model:
    # pandas copies on write, so the caller's later edits stay out of the model.
    frame = frame.copy(deep=False)
    with own_threads(len(frame) * len(spec.predictors)):
        sample = build_sample(frame, spec)
        rows = len(sample.events)
        asked = build_design(sample.predictors, spec.interactions, rows)
        scaling, x = standardise(asked.columns(sample.values), rows)
    cases = Cases(x, sample.events, sample.trials)
    design = asked.keeping(scaling.kept)
    refuse_wild_rows(frame, sample, design, cases)
    fitted, omitted = estimate(cases, ESTIMATORS[spec.method]), omissions(asked, scaling.kept, sample.values)
    return Model(frame, spec, sample, design, scaling, cases, fitted, omitted)
