"""A table and a Spec to the rows that a fit uses, with the reason for each that it does not."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.data.columns import Levels, column, kind_of, refuse
from explorer.data.design import LARGEST, MAX_TERMS, Predictor, Values
from explorer.data.encoding import Encoded, category, kind_chosen, number, read_predictor
from explorer.data.filters import blank_reason, filtered_out
from explorer.data.holdout import CHANGE_IT, held_out_rows
from explorer.data.outcome import read_outcome
from explorer.data.reasons import LeftOut, joined, missing, overlap_words
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.numeric import Floats, Ints, Mask
from explorer.text import count_text


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows in use. `used` selects them from the frame by position; `values` and the counts hold only them.

    Each other row is `unusable`, and so left out, or else `held_out`. Those are the test rows' positions: they
    pass the filters and have an outcome, and their predictors have not been looked at.
    """

    index: pd.Index
    used: Mask | slice
    unusable: dict[str, Mask]
    predictors: tuple[Predictor, ...]
    values: Values
    events: Floats
    trials: Floats | None
    event: str
    non_event: str
    held_out: Ints

    def indicator_of(self, predictor: Predictor) -> Predictor | None:
        """Of the rows in which this number was missing, if they were kept."""
        found = (one for one in self.predictors if one.is_indicator and one.column == predictor.column)
        return next(found, None)

    def known(self, predictor: Predictor) -> Mask | slice:
        """Selects, of the rows in use, those in which a number is not filled in."""
        return self.values[found.name] == 0 if (found := self.indicator_of(predictor)) else slice(None)

    @property
    def row_numbers(self) -> pd.Index:
        """The frame's index (the file's row numbers) for the rows in use."""
        return self.index[self.used]

    @property
    def positions(self) -> Ints:
        """Of the rows in use, in the frame."""
        return np.arange(len(self.index))[self.used]

    @property
    def rows_dropped(self) -> int:
        """How many are neither used nor held out."""
        return len(self.index) - len(self.events) - len(self.held_out)

    @property
    def dropped(self) -> Ints:
        """The positions of those rows."""
        return np.flatnonzero(_in_any(self.unusable.values(), len(self.index)))

    def reasons(self, positions: NDArray[np.intp] | slice = slice(None)) -> pd.Series:
        """For every row of the frame, or those at `positions`, all its reasons to be left out, if it has any."""
        index = self.index[positions]
        texts = joined({reason: rows[positions] for reason, rows in self.unusable.items()}, len(index))
        return pd.Series(
            texts.remove_categories([""]) if "" in texts.categories else texts, index, name="reason"
        )

    def left_out(self) -> list[LeftOut]:
        """Each reason with its own count, the commonest first. A row counts under every reason that it has."""
        lacked = {missing(one.name): one for one in self.predictors}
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


class Sampled(Protocol):
    """A table with its rows in use: all that it takes to read other rows the same way."""

    @property
    def frame(self) -> pd.DataFrame: ...
    @property
    def spec(self) -> Spec: ...
    @property
    def sample(self) -> Sample: ...


def short_event_name(spec: Spec, sample: Sample) -> str:
    """The event's name, with its column's where it would say nothing alone: "Yes", but "fraud = 1"."""
    event = sample.event
    bare = event.casefold() in ("true", "false") or not any(map(str.isalpha, event.replace(" or ", "")))
    return f"{spec.name_of(spec.outcome)} = {event}" if bare and not spec.counts_events else event


def build_sample(frame: pd.DataFrame, spec: Spec) -> Sample:
    _check_roles(frame, spec)
    outcome = read_outcome(frame, spec)
    unusable: dict[str, Mask] = {}
    for rule in spec.filters:
        unusable |= filtered_out(column(frame, rule.column), rule, spec.name_of(rule.column))
    if spec.excluded:
        unusable["the row was left out by choice"] = frame.index.isin(spec.excluded)
    unusable |= outcome.unusable
    held = np.zeros(len(frame), dtype=bool)
    if spec.holdout:
        held = held_out_rows(frame, spec, outcome) & ~_in_any(unusable.values(), len(frame))

    def refuse_in_use(name: str, bad: Mask, why: str) -> None:
        if bad.any():
            refuse(frame[name], bad & ~_in_any([held, *unusable.values()], len(frame)), why)

    read = {name: read_predictor(column(frame, name), spec) for name in spec.predictors}
    for name, values in read.items():
        if (blank := _blanks(values)) is not None and name not in spec.keep_missing:
            unusable[missing(spec.name_of(name))] = blank & ~held
        if blank is not None and not isinstance(values, Levels):
            refuse_in_use(name, np.isinf(values), "is infinite, which no curve can fit.")
            refuse_in_use(name, np.abs(values) > LARGEST, "is too large to fit. Rescale the column.")
    # A filter's reason already says that its blanks are missing.
    filtered = (spec.name_of(rule.column) for rule in spec.filters)
    repeated = {missing(name) for name in filtered if blank_reason(name) in unusable}
    unusable = {reason: rows for reason, rows in unusable.items() if rows.any() and reason not in repeated}
    held_out = np.flatnonzero(held)
    used = ~_in_any([held, *unusable.values()], len(frame)) if unusable or len(held_out) else slice(None)

    events = outcome.events[used]
    trials = None if outcome.trials is None else outcome.trials[used]
    if not len(events) and len(held_out):
        raise InputError(
            f"Every row that could be used is held out, so none is left to train on. {CHANGE_IT}"
        )
    if not len(events):
        worst = max(unusable, key=lambda reason: unusable[reason].sum())
        raise InputError(f"No rows are left to fit: in {count_text(unusable[worst].sum())} of them, {worst}.")
    if (count := events.sum()) in (0, len(events) if trials is None else trials.sum()):
        only = outcome.event if count else outcome.non_event
        always = f"“{spec.name_of(spec.outcome)}” is always “{only}”."
        if len(held_out):
            raise InputError(f"In the training rows, {always} They need both outcomes. {CHANGE_IT}")
        raise InputError(f"In the rows that can be used, {always} A fit needs both kinds.")

    made: list[Encoded] = []
    for name, values in read.items():
        if isinstance(values, Levels):
            made.append(category(name, values, used, spec))
            count = len(made[-1][0].levels)
            if trials is None and max(12, 0.6 * len(events)) < count < MAX_TERMS:
                raise InputError(
                    f"“{spec.name_of(name)}” has {count} different values in {len(events)} rows, like an "
                    "identifier or free text, so it cannot predict. Remove it from the predictors."
                )
        else:
            if (kind := kind_chosen(name, spec)).domain:
                why = f"has no {kind.noun}, as it is not {kind.domain}."
                refuse_in_use(name, ~(kind.allows(values) | np.isnan(values)), why)
            made += number(name, values[used], trials, spec, kind_of(column(frame, name)) == "date")
    predictors, encoded = tuple(one for one, _ in made), {one.name: values for one, values in made}
    _refuse_repeats([one.name for one in predictors], "names two predictors. Rename one on the Data page.")
    names = outcome.event, outcome.non_event
    return Sample(frame.index, used, unusable, predictors, encoded, events, trials, *names, held_out)


def _check_roles(frame: pd.DataFrame, spec: Spec) -> None:
    if not len(frame):
        raise InputError("The table has no rows.")
    roles = [name for name in (spec.outcome, spec.size_column, *spec.predictors) if name is not None]
    _refuse_repeats(roles, "is used twice. A column can be the outcome, a count or a predictor, once.")
    for name in (*spec.categorical, *dict(spec.reference), *dict(spec.transforms), *spec.keep_missing):
        column(frame, name)


def _refuse_repeats(names: list[str], why: str) -> None:
    if len(set(names)) < len(names):
        raise InputError(f"“{next(name for name in names if names.count(name) > 1)}” {why}")


def _blanks(values: Floats | Levels) -> Mask | None:
    """None where every value is present, finite and safe to square twice, which takes one quick pass."""
    if isinstance(values, Levels):
        return values.codes < 0
    with np.errstate(all="ignore"):
        return None if values @ values < 1e150 else np.isnan(values)


def _in_any(masks: Iterable[Mask], rows: int) -> Mask:
    return reduce(np.logical_or, masks, np.zeros(rows, dtype=bool))
