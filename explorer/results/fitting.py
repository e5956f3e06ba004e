"""From a DataFrame to a Model."""

import pandas as pd

from explorer.data.design import Design, build_design
from explorer.data.sample import Sample, build_sample
from explorer.data.spec import Spec
from explorer.results.model import Model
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
    notes = _left_out(sample, asked, scaling.kept)
    return Model(frame, spec, sample, design, scaling, cases, estimate(cases, ESTIMATORS[spec.method]), notes)


def _left_out(sample: Sample, asked: Design, kept: tuple[int, ...]) -> tuple[str, ...]:
    constant = "“{}” is left out: it is the same in every row used."
    redundant = "“{}” is left out: it is redundant, as the terms before it already determine it."
    notes = [constant.format(one.name) for one in asked.predictors if len(one.levels) == 1]
    for position in sorted(set(range(len(asked.terms))) - set(kept)):
        term = asked.terms[position]
        values = term.of(sample.values)
        notes.append((constant if (values == values[0]).all() else redundant).format(term.name))
    return tuple(notes)
