"""What a choice of test set would give, found without a fit."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.data.columns import levels
from explorer.data.sample import Sample, build_sample
from explorer.data.spec import Spec
from explorer.results.judging import NewCases, cases_of
from explorer.results.markers import marker_of
from explorer.results.prediction import Reason, any_reason, encode


@dataclass(frozen=True, eq=False)
class Training:
    """The rows that a model or a marker would be made from."""

    frame: pd.DataFrame
    spec: Spec
    sample: Sample
    fitted: bool


@dataclass(frozen=True)
class Side:
    rows: int
    cases: int
    events: int


@dataclass(frozen=True, eq=False)
class Split:
    """Each side counts the rows that can be used. `new` says which test rows would get a score.

    Its scores are all 0. `repeats`: they are the table itself.
    """

    training: Side
    test: Side
    new: NewCases
    repeats: bool


def training_of(frame: pd.DataFrame, spec: Spec, marker: str | None) -> Training:
    """Raises InputError where there would be nothing to train on."""
    if marker is None:
        return Training(frame, spec, build_sample(frame, spec), fitted=True)
    found = marker_of(frame, spec, marker, lower=False)
    return Training(frame, found.spec, found.sample, fitted=False)


def split_of(own: Training, second: pd.DataFrame | None = None) -> Split:
    """Against the rows of a `second` table, or else those that are held out."""
    sample = own.sample
    frame = own.frame.iloc[sample.held_out] if second is None else second
    values, withheld = encode(own, frame, sample.predictors)
    usable = ~any_reason(withheld, len(frame))
    for name, seen in sample.values.items():
        if own.fitted and not np.ptp(seen):  # a fit would say nothing of any other value
            withheld[Reason("tie", (name,))] = usable & (values[name] != seen[0])
    new = cases_of(own, frame, np.where(any_reason(withheld, len(frame)), np.nan, 0.0), withheld, raw=True)
    test, rows = new.scored, len(sample.events)
    return Split(
        Side(rows, rows if sample.trials is None else int(sample.trials.sum()), int(sample.events.sum())),
        Side(len(test.events), int(test.sizes.sum()), int(test.events.sum())),
        new if second is not None else replace(new, frame=own.frame, rows=sample.held_out),
        second is not None and all(_same(own.frame[name], second[name]) for name in second),
    )


def _same(one: pd.Series, other: pd.Series) -> bool:
    return len(one) == len(other) and np.array_equal(levels(one).codes, levels(other).codes)
