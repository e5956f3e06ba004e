"""A numeric column that is thresholded as it is, with no fit."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.cells.doubts import find_doubt
from explorer.data.columns import column, kind_of
from explorer.data.design import Predictor
from explorer.data.sample import Sample, build_sample
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.numeric import Floats


@dataclass(frozen=True, eq=False)
class Marker:
    """The sole predictor of `spec`, on the rows that a model of it would be fitted to.

    lower           its low values mean the event
    is_probability  its values are taken as the probability of the event: in percent, if any is over 1
    """

    frame: pd.DataFrame
    spec: Spec
    sample: Sample
    lower: bool
    is_probability: bool

    @property
    def predictor(self) -> Predictor:
        return self.sample.predictors[0]

    @property
    def sign(self) -> int:
        """Its values times this are scores, and the reverse."""
        return -1 if self.lower else 1

    @cached_property
    def in_percent(self) -> bool:
        return self.is_probability and not could_be_probabilities(self.sample.values[self.predictor.name])

    @cached_property
    def scored(self) -> ScoredRows:
        sample = self.sample
        scores = self.sign * sample.values[self.predictor.name] + 0.0  # and never a negative zero
        raw = self.in_percent or not self.is_probability  # percentages are thresholded as they are written
        return ScoredRows(sample.positions, scores, sample.events, sample.trials, raw)


def marker_of(
    frame: pd.DataFrame, spec: Spec, name: str, lower: bool | None = None, is_probability: bool | None = None
) -> Marker:
    """`spec` gives the outcome and the rows. The direction is guessed by rank, so no wild value can turn it."""
    series = column(frame, name)
    if kind_of(series) != "number":
        doubt = find_doubt(series)
        raise InputError(doubt.message if doubt else f"“{name}” is not a number, so it has no cutoff.")
    alone = replace(
        spec,
        predictors=(name,),
        categorical=(),
        interactions=(),
        transforms=(),
        reference=(),
        keep_missing=(),
    )
    marker = Marker(frame.copy(deep=False), alone, build_sample(frame, alone), False, False)
    if lower is None:
        lower = Cutoffs(marker.scored.counts).auc < 0.5
    values = marker.scored.scores
    if is_probability is None:
        is_probability = could_be_probabilities(values) and bool(((values > 0) & (values < 1)).any())
    possible = could_be_probabilities(values / 100) and not lower
    return replace(marker, lower=lower, is_probability=possible and is_probability)


def could_be_probabilities(values: Floats) -> bool:
    return bool(np.all((values >= 0) & (values <= 1)))
