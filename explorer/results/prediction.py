"""Which new rows a model can speak for, and its probability for each of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy.special import expit

from explorer.data.columns import Mask, column, kind_of, levels
from explorer.data.design import Predictor, Term, Values, build_design
from explorer.data.filters import filtered_out, outside_reason, passes
from explorer.data.matching import read_as
from explorer.data.reading.new_rows import headings_for
from explorer.data.reasons import missing
from explorer.data.spec import Filter
from explorer.errors import InputError
from explorer.stats.influence import unexplained
from explorer.stats.likelihood import Floats, scores
from explorer.text import listed

if TYPE_CHECKING:
    from explorer.results.model import Model


@dataclass(frozen=True, eq=False)
class Predictions:
    """By new row. `withheld` gives each reason for no prediction, with its rows.

    In those rows `probabilities` is NaN, and the working matrix `x` (terms, rows) is zero.
    """

    probabilities: Floats
    withheld: dict[str, Mask]
    values: Values
    x: Floats


@dataclass(frozen=True, eq=False)
class Tie:
    """A term that was left out because it equals `mix` @ x, to within `slack`, in every row fitted.

    The data cannot say what happens in a row that breaks the tie. `among` names the predictors in it.
    """

    term: Term
    mix: Floats
    slack: float
    among: tuple[str, ...]

    @property
    def reason(self) -> str:
        what = "value" if len(self.among) == 1 else "combination"
        return f"the data hold no case with this {what} of {listed(self.among, quote=False)}"

    def broken(self, values: Values, x: Floats) -> Mask:
        rounding = 1e-9 * (np.abs(self.mix) @ np.abs(x))
        return np.abs(self.term.of(values) - self.mix @ x) > self.slack + rounding


@dataclass(frozen=True, eq=False)
class Scope:
    model: Model
    ties: tuple[Tie, ...]

    def predict(self, frame: pd.DataFrame) -> Predictions:
        """Columns that only limit the model's scope are checked if the frame has them; the others are needed."""
        model, rows = self.model, len(frame)
        columns = _columns(model, frame)
        predictors = {one.name: one for one in model.sample.predictors if one.name in columns}
        values = {name: one.encode(columns[name]) for name, one in predictors.items()}
        withheld: dict[str, Mask] = {}
        for rule in _filters(model):
            if rule.column in columns:
                withheld |= _outside(model, rule, columns[rule.column], predictors.get(rule.column))
        for name, predictor in predictors.items():
            filtered = withheld.get(outside_reason(name), np.zeros(rows, dtype=bool))
            withheld |= _unusable(predictor, columns[name], values[name], filtered)

        usable = ~np.any([np.zeros(rows, dtype=bool), *withheld.values()], axis=0)
        with np.errstate(all="ignore"):  # wild values, in rows that are already withheld
            x = model.matrix(values, rows)
            for tie in self.ties:
                if set(tie.term.predictors) <= set(values):
                    withheld[tie.reason] = withheld.get(tie.reason, False) | (tie.broken(values, x) & usable)
        empty = np.any([~usable, *withheld.values()], axis=0)
        x[:, empty] = 0
        return Predictions(
            np.where(empty, np.nan, expit(scores(x, model.estimate.beta))), withheld, values, x
        )


def scope_of(model: Model) -> Scope:
    sample, kept = model.sample, model.design.terms
    asked = build_design(sample.predictors, model.spec.interactions, model.cases.rows)
    ties = []
    for term in sorted(set(asked.terms) - set(kept), key=asked.terms.index):
        fitted = np.asarray(term.of(sample.values), dtype=float)
        mix = unexplained(model.cases, fitted[None])[0][0]
        # A millionth of the term's own spread is rounding, and so is whatever the fitted rows differ by.
        slack = 1e-6 * fitted.std() + 2 * np.abs(fitted - mix @ model.cases.x).max()
        shares = np.abs(mix[1:]) > slack + 1e-9 * abs(mix[0])
        partners = [name for one, share in zip(kept, shares, strict=True) if share for name in one.predictors]
        ties.append(Tie(term, mix, float(slack), tuple(dict.fromkeys([*partners, *term.predictors]))))
    return Scope(model, tuple(ties))


def limiting_columns(model: Model) -> list[str]:
    """The columns that have no term, but limit whom the model is for: filters, and predictors left out."""
    names = dict.fromkeys([*model.spec.predictors, *(rule.column for rule in _filters(model))])
    return [name for name in names if name not in {one.name for one in model.design.predictors}]


def _filters(model: Model) -> list[Filter]:
    """A filter on the outcome or on its counts says nothing about a case whose outcome is still unknown."""
    spec = model.spec
    return [rule for rule in spec.filters if rule.column not in (spec.outcome, spec.size_column)]


def _columns(model: Model, frame: pd.DataFrame) -> dict[str, pd.Series]:
    headings = headings_for(model.frame.columns, frame.columns)
    needed = [one.name for one in model.design.predictors]
    if absent := [name for name in needed if name not in headings]:
        raise InputError(f"The new rows need a column for each predictor, and lack {listed(absent)}.")
    named = {one.name: one.levels for one in model.sample.predictors}
    return {
        name: read_as(column(model.frame, name), column(frame, headings[name]), named.get(name, ()))
        for name in (*needed, *limiting_columns(model))
        if name in headings
    }


def _outside(model: Model, rule: Filter, series: pd.Series, predictor: Predictor | None) -> dict[str, Mask]:
    """A predictor's blanks and unseen levels have reasons of their own."""
    if predictor is None:
        return filtered_out(series, rule)
    reason = outside_reason(rule.column)
    if not predictor.levels:
        return {reason: filtered_out(series, rule)[reason]}
    own = column(model.frame, rule.column)
    return {reason: levels(series).among(list(levels(own[~passes(own, rule)]).counts()))}


def _unusable(predictor: Predictor, series: pd.Series, values: np.ndarray, filtered: Mask) -> dict[str, Mask]:
    name, blank = predictor.name, series.isna().to_numpy()
    absent = {missing(name) + ("" if kind_of(series) == "category" else " or unreadable"): blank}
    if predictor.levels:
        return absent | {f"{name} is a category that the model never saw": (values < 0) & ~blank & ~filtered}
    wanted = (
        "a number above zero, as its logarithm needs" if predictor.transform == "log" else "a usable number"
    )
    return absent | {f"{name} is not {wanted}": ~(np.abs(values) < 1e75) & ~blank}
