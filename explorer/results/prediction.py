"""Which new rows a model can speak for, and its probability for each of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import expit

from explorer.data.columns import column, kind_of, levels
from explorer.data.design import LARGEST, Predictor, Values
from explorer.data.filters import passes
from explorer.data.matching import headings_for, read_as
from explorer.data.sample import Sampled
from explorer.data.spec import Filter, Spec
from explorer.errors import InputError
from explorer.numeric import Floats, Mask
from explorer.results.model import Model
from explorer.results.redundancy import Tie
from explorer.stats.likelihood import scores
from explorer.text import listed

Obstacle = Literal["filtered", "filtered blank", "missing", "unreadable", "unseen", "unusable", "tie"]


@dataclass(frozen=True)
class Reason:
    """Why a row gets no prediction, and the names at fault: one, unless it breaks a tie."""

    obstacle: Obstacle
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Predictions:
    """By new row. `withheld` gives each reason for no prediction, with its rows.

    In those rows `probabilities` is NaN, and the working matrix `x` (terms, rows) is zero.
    """

    probabilities: Floats
    withheld: dict[Reason, Mask]
    values: Values
    x: Floats


def encode(
    model: Sampled, frame: pd.DataFrame, needed: Sequence[Predictor]
) -> tuple[Values, dict[Reason, Mask]]:
    """The new rows' values, and the reasons to withhold a score. Other columns are checked if the frame has them."""
    columns, nowhere = _columns(model, frame, needed), np.zeros(len(frame), dtype=bool)
    present = [one for one in model.sample.predictors if one.column in columns]
    values = {one.name: one.encode(columns[one.column]) for one in present}
    predictors = {one.column: one for one in present if not one.is_indicator}
    withheld: dict[Reason, Mask] = {}
    for rule in case_filters(model.spec):
        if rule.column in columns:
            withheld |= _outside(model, rule, columns[rule.column], predictors.get(rule.column))
    for one in predictors.values():
        filtered = withheld.get(Reason("filtered", (one.name,)), nowhere)
        withheld |= _unusable(one, columns[one.column], values[one.name], filtered)
    return values, withheld


def predict(model: Model, frame: pd.DataFrame) -> Predictions:
    values, withheld = encode(model, frame, model.design.predictors)
    nowhere = np.zeros(len(frame), dtype=bool)
    usable = ~any_reason(withheld, len(frame))
    with np.errstate(all="ignore"):  # wild values, in rows that are already withheld
        x = model.matrix(values, len(frame))
        for tie in model.ties:
            reason = tie_reason(tie)
            withheld[reason] = withheld.get(reason, nowhere) | (tie.broken(values, x) & usable)
    empty = any_reason(withheld, len(frame))
    x[:, empty] = 0
    return Predictions(np.where(empty, np.nan, expit(scores(x, model.estimate.beta))), withheld, values, x)


def blanks(model: Model, frame: pd.DataFrame, predictor: Predictor) -> Mask:
    """The new rows that lack it."""
    return _columns(model, frame, [predictor])[predictor.column].isna().to_numpy()


def tie_reason(tie: Tie) -> Reason:
    return Reason("tie", tuple(dict.fromkeys([*tie.sources, *tie.term.predictors])))


def any_reason(withheld: dict[Reason, Mask], rows: int) -> Mask:
    return np.any([np.zeros(rows, dtype=bool), *withheld.values()], axis=0)


def limiting_columns(model: Model) -> list[str]:
    """The columns that have no term, but limit whom the model is for: filters, and predictors left out."""
    with_terms = {one.column for one in model.design.predictors}
    return [name for name in _scope(model.spec) if name not in with_terms]


def _scope(spec: Spec) -> list[str]:
    return list(dict.fromkeys([*spec.predictors, *(rule.column for rule in case_filters(spec))]))


def case_filters(spec: Spec) -> list[Filter]:
    """A filter on the outcome or on its counts says nothing about a case whose outcome is still unknown."""
    return [rule for rule in spec.filters if rule.column not in (spec.outcome, spec.size_column)]


def _columns(model: Sampled, frame: pd.DataFrame, needed: Sequence[Predictor]) -> dict[str, pd.Series]:
    headings = headings_for(model.frame.columns, frame.columns)
    if absent := list(dict.fromkeys(one.column for one in needed if one.column not in headings)):
        raise InputError(f"The new rows need a column for each predictor, and lack {listed(absent)}.")
    named = {one.column: one.levels for one in model.sample.predictors if not one.is_indicator}
    return {
        name: read_as(column(model.frame, name), column(frame, headings[name]), named.get(name, ()))
        for name in _scope(model.spec)
        if name in headings
    }


def _outside(
    model: Sampled, rule: Filter, series: pd.Series, predictor: Predictor | None
) -> dict[Reason, Mask]:
    """A predictor's blanks and unseen levels have reasons of their own."""
    names, blank = (model.spec.name_of(rule.column),), series.isna().to_numpy()
    if predictor and predictor.levels:
        own = column(model.frame, rule.column)
        outside = levels(series).among(list(levels(own[~passes(own, rule)]).counts()))
    else:
        outside = ~(passes(series, rule) | blank)
    found = {Reason("filtered", names): outside}
    return found if predictor or rule.blank else found | {Reason("filtered blank", names): blank}


def _unusable(
    predictor: Predictor, series: pd.Series, values: np.ndarray, filtered: Mask
) -> dict[Reason, Mask]:
    names, blank = (predictor.name,), series.isna().to_numpy()
    bad = values < 0 if predictor.levels else ~(np.abs(values) < LARGEST)
    absent = {Reason("missing" if kind_of(series) == "category" else "unreadable", names): bad & blank}
    if predictor.levels:
        return absent | {Reason("unseen", names): bad & ~blank & ~filtered}
    return absent | {Reason("unusable", names): bad & ~blank}
