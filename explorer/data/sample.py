"""A table and a Spec to the rows that a fit uses, with the reason for each that it does not."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.data.cells.doubts import find_doubt
from explorer.data.columns import Levels, column, kind_of, levels, numbers, refuse
from explorer.data.design import MAX_TERMS, Predictor, Values
from explorer.data.filters import blank_reason, filtered_out
from explorer.data.outcome import read_outcome
from explorer.data.reasons import LeftOut, joined, missing, overlap_words
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.numeric import Floats, Mask
from explorer.text import count_text, listed


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows in use. `used` selects them from the frame by position; `values` and the counts hold only them."""

    index: pd.Index
    used: Mask | slice
    unusable: dict[str, Mask]
    predictors: tuple[Predictor, ...]
    values: Values
    events: Floats
    trials: Floats | None
    event: str
    non_event: str

    @property
    def row_numbers(self) -> pd.Index:
        """The frame's index (the file's row numbers) for the rows in use."""
        return self.index[self.used]

    def reasons(self, positions: NDArray[np.intp] | slice = slice(None)) -> pd.Series:
        """For every row of the frame, or those at `positions`, all its reasons to be left out; missing if used."""
        index = self.index[positions]
        texts = joined({reason: rows[positions] for reason, rows in self.unusable.items()}, len(index))
        return pd.Series(
            texts.remove_categories([""]) if "" in texts.categories else texts, index, name="reason"
        )

    def left_out(self) -> list[LeftOut]:
        """Each reason with its own count, the commonest first. A row counts under every reason that it has."""
        lacked = {missing(one.name): one.name for one in self.predictors}
        several = self._with_several_reasons()
        found = [
            LeftOut(reason, int(rows.sum()), int((rows & ~several).sum()), lacked.get(reason))
            for reason, rows in self.unusable.items()
        ]
        return sorted(found, key=lambda one: -one.rows)

    @property
    def overlap(self) -> int:
        """How many rows are left out for more than one reason."""
        return int(self._with_several_reasons().sum())

    def left_out_words(self) -> str:
        """Such as "9 because age is missing; 4 because sex is missing"; empty if every row is used."""
        words = [f"{count_text(one.rows)} because {one.reason}" for one in self.left_out()]
        if overlap := self.overlap:
            words.append(f"these counts overlap, as {overlap_words(overlap)}")
        return "; ".join(words)

    def _with_several_reasons(self) -> Mask:
        some, several = np.zeros((2, len(self.index)), dtype=bool)
        for rows in self.unusable.values():
            several |= some & rows
            some |= rows
        return several


def build_sample(frame: pd.DataFrame, spec: Spec) -> Sample:
    _check_roles(frame, spec)
    outcome = read_outcome(frame, spec)
    unusable: dict[str, Mask] = {}
    for rule in spec.filters:
        unusable |= filtered_out(column(frame, rule.column), rule)
    if spec.excluded:
        unusable["the row was left out by choice"] = frame.index.isin(spec.excluded)
    unusable |= outcome.unusable

    columns = {name: column(frame, name) for name in spec.predictors}
    read = {name: _read(series, spec) for name, series in columns.items()}
    for name, values in read.items():
        if isinstance(values, Levels):
            unusable[missing(name)] = values.codes < 0
        elif not _tame(values):
            unusable[missing(name)] = np.isnan(values)
            _refuse_in_use(frame[name], np.isinf(values), unusable, "is infinite, which no curve can fit.")
            _refuse_in_use(
                frame[name], np.abs(values) > 1e75, unusable, "is too large to fit. Rescale the column."
            )
    # A filter's reason already says that its blanks are missing.
    repeated = {missing(rule.column) for rule in spec.filters if blank_reason(rule.column) in unusable}
    unusable = {reason: rows for reason, rows in unusable.items() if rows.any() and reason not in repeated}
    used: Mask | slice = ~reduce(np.logical_or, unusable.values()) if unusable else slice(None)

    events = outcome.events[used]
    trials = None if outcome.trials is None else outcome.trials[used]
    if not len(events):
        worst = max(unusable, key=lambda reason: unusable[reason].sum())
        raise InputError(f"No rows are left to fit: in {count_text(unusable[worst].sum())} of them, {worst}.")
    if (count := events.sum()) in (0, len(events) if trials is None else trials.sum()):
        only = outcome.event if count else outcome.non_event
        raise InputError(
            f"In the rows that can be used, “{spec.outcome}” is always “{only}”. A fit needs both kinds."
        )

    predictors, encoded = [], {}
    for name, values in read.items():
        if isinstance(values, Levels):
            predictor, encoded[name] = _category(name, values, used, spec)
            if trials is None and max(12, 0.6 * len(events)) < len(predictor.levels) < MAX_TERMS:
                raise InputError(
                    f"“{name}” has {len(predictor.levels)} different values in {len(events)} rows, like an "
                    "identifier or free text, so it cannot predict. Remove it from the predictors."
                )
        else:
            dated = kind_of(columns[name]) == "date"
            predictor = Predictor(name, transform=dict(spec.transforms).get(name), dated=dated)
            encoded[name] = values[used]
            if (kind := predictor.kind).domain:
                why = f"has no {kind.noun}, as it is not {kind.domain}."
                _refuse_in_use(frame[name], ~kind.allows(values), unusable, why)
        predictors.append(predictor)
    return Sample(
        frame.index,
        used,
        unusable,
        tuple(predictors),
        encoded,
        events,
        trials,
        outcome.event,
        outcome.non_event,
    )


def _check_roles(frame: pd.DataFrame, spec: Spec) -> None:
    if not len(frame):
        raise InputError("The table has no rows.")
    roles = [name for name in (spec.outcome, spec.size_column, *spec.predictors) if name is not None]
    if len(set(roles)) < len(roles):
        twice = next(name for name in roles if roles.count(name) > 1)
        raise InputError(
            f"“{twice}” is used twice. A column can be the outcome, a count or a predictor, once."
        )
    for name in (*spec.categorical, *dict(spec.reference), *dict(spec.transforms)):
        column(frame, name)


def _read(series: pd.Series, spec: Spec) -> Floats | Levels:
    name = series.name
    if name not in spec.categorical:
        if kind_of(series) != "category":
            if name in dict(spec.reference):
                raise InputError(
                    f"“{name}” is a number, so it has no reference level. Make it categorical first."
                )
            return numbers(series)
        if doubt := find_doubt(series):
            raise InputError(doubt.message)
    if name in dict(spec.transforms):
        raise InputError(f"“{name}” is a category, so it has no square or logarithm.")
    return levels(series)


def _tame(values: Floats) -> bool:
    """Whether every value is present, finite and safe to square twice, in one quick pass."""
    with np.errstate(all="ignore"):
        return bool(values @ values < 1e150)


def _refuse_in_use(series: pd.Series, bad: Mask, unusable: dict[str, Mask], why: str) -> None:
    if bad.any():
        refuse(series, bad & ~reduce(np.logical_or, unusable.values(), np.zeros_like(bad)), why)


def _category(name: str, whole: Levels, used: Mask | slice, spec: Spec) -> tuple[Predictor, NDArray[Any]]:
    """The levels that occur in the rows in use, after merging, and each row's position among them.

    A chosen reference whose rows were filtered or left out gives way to the default until they return.
    """
    found = replace(whole, codes=whole.codes[used])
    merged = {one: " + ".join(group) for owner, group in spec.merges if owner == name for one in group}
    present = tuple(dict.fromkeys(merged.get(one, one) for one in found.counts()))
    wanted = dict(spec.reference).get(name)
    if wanted is None or (wanted in whole.counts() and merged.get(wanted, wanted) not in present):
        wanted = str(found.default_reference())
    if (reference := merged.get(wanted, wanted)) not in present:
        raise InputError(f"“{name}” has no level “{wanted}” in the rows used. It has {listed(present)}.")
    position = {level: code for code, level in enumerate(present)}
    codes = np.array([position.get(merged.get(one, one), -1) for one in found.labels], dtype=np.int32)
    return Predictor(name, present, reference, tuple(merged.items())), codes[found.codes]
