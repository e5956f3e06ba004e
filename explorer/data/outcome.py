"""Events and trials per row, from any of the table shapes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.data.cells.doubts import find_doubt
from explorer.data.columns import column, kind_of, levels, numbers, refuse
from explorer.data.reasons import missing
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.numeric import Floats, Mask
from explorer.text import count_text, listed

# With more distinct numbers than this, a column is a measurement and not a set of codes.
MOST_OUTCOME_CODES = 12
_MOST_OUTCOME_WORDS = 40

_YES = {"1", "1.0", "true", "yes", "y"}
_NO = {"0", "0.0", "false", "no", "n"}


@dataclass(frozen=True, eq=False)
class Outcome:
    """Per row of the frame. `unusable` gives each reason to leave rows out, with those rows."""

    events: Floats
    trials: Floats | None
    event: str
    non_event: str
    unusable: dict[str, Mask]


def read_outcome(frame: pd.DataFrame, spec: Spec) -> Outcome:
    if sum(name is not None for name in (spec.trials, spec.non_events, spec.counts)) > 1:
        raise InputError("Give only one of a column of trials, of non-events and of counts, not both or all.")
    series, name = column(frame, spec.outcome), spec.name_of(spec.outcome)
    if spec.counts_events:
        assert spec.size_column is not None
        other, other_name = column(frame, spec.size_column), spec.name_of(spec.size_column)
        events, trials = _whole_numbers(series), _whole_numbers(other)
        unusable = {missing(name): np.isnan(events)} | _empty(other_name, trials)
        if spec.trials is None:
            trials = events + trials
            del unusable[f"{other_name} is 0"]
            unusable[f"{name} and {other_name} are both 0"] = trials == 0
        refuse(series, events > trials, f"is more events than the row has trials in “{spec.trials}”.")
        non_event = f"not {name}" if spec.non_events is None else str(other_name)
        return Outcome(events, trials, str(name), non_event, unusable)
    single = _two_classes(series, spec)
    if spec.counts is None:
        return single
    counts = _whole_numbers(column(frame, spec.counts))
    unusable = single.unusable | _empty(spec.name_of(spec.counts), counts)
    return Outcome(single.events * counts, counts, single.event, single.non_event, unusable)


def usual_event(labels: Sequence[str]) -> str | None:
    """The event of a 0/1, true/false or yes/no outcome."""
    yes = [name for name in labels if name.strip().casefold() in _YES]
    no = [name for name in labels if name.strip().casefold() in _NO]
    return yes[0] if len(yes) == len(no) == 1 else None


def listed_values(series: pd.Series) -> dict[str, int]:
    """Rows per value, for a person to mark; empty for a measurement or more categories than can be listed."""
    most = _MOST_OUTCOME_WORDS if kind_of(series) == "category" else MOST_OUTCOME_CODES
    counts = levels(series).counts() if series.iloc[:2000].nunique() <= most else {}
    return counts if len(counts) <= most else {}


def _two_classes(series: pd.Series, spec: Spec) -> Outcome:
    if kind_of(series) == "number" and spec.positive in ((), ("1",)) and spec.negative in ((), ("0",)):
        # The commonest outcome of all needs no table of levels.
        values = np.asarray(series.values) if isinstance(series.dtype, np.dtype) else numbers(series)
        ones, zeros = np.count_nonzero(values == 1), np.count_nonzero(values == 0)
        if ones and zeros and ones + zeros == len(values):
            return Outcome(values.astype(float), None, "1", "0", {})
    found = levels(series)
    labels = list(found.counts())
    positive, negative = _sides(series, labels, spec)
    others = [value for value in labels if value not in positive and value not in negative]
    events, name = found.among(positive), spec.name_of(spec.outcome)
    unusable = {
        missing(name): found.codes < 0,
        f"{name} is marked as left out ({listed(others)})": found.among(others),
    }
    return Outcome(events.astype(float), None, " or ".join(positive), " or ".join(negative), unusable)


def _sides(series: pd.Series, labels: list[str], spec: Spec) -> tuple[list[str], list[str]]:
    name = spec.outcome
    if len(labels) < 2:
        held = f"only the value {listed(labels)}" if labels else "no values"
        raise InputError(f"The outcome “{name}” has {held}. A fit needs cases of two kinds.")
    marked = spec.positive and spec.negative
    if not marked and len(labels) > MOST_OUTCOME_CODES and kind_of(series) != "category":
        raise InputError(
            f"“{name}” is a measurement with {count_text(len(labels))} different values, and logistic regression "
            "needs a yes/no outcome. Choose another column or, if this one counts events, its column of trials."
        )
    if not marked and len(labels) > 2:
        raise InputError(
            f"The outcome “{name}” has {count_text(len(labels))} values: {listed(labels)}. "
            "Say which is the event (positive) and which are non-events (negative); the rest are left out."
        )
    positive = [_find(value, labels, name) for value in spec.positive]
    negative = [_find(value, labels, name) for value in spec.negative]
    if not positive and not negative:
        if (event := usual_event(labels)) is None:
            raise InputError(f"Say which value of “{name}” is the event (positive): it has {listed(labels)}.")
        positive = [event]
    positive = positive or [value for value in labels if value not in negative]
    negative = negative or [value for value in labels if value not in positive]
    if not positive or not negative or set(positive) & set(negative):
        raise InputError(f"The event and the non-event must be different values of “{name}”.")
    return positive, negative


def _find(value: str, labels: list[str], name: str) -> str:
    """The label that `value` means: itself, another spelling of it, or True for 1."""
    key = value.strip().casefold()
    twin = {"1": "true", "true": "1", "0": "false", "false": "0"}.get(key)
    matches = [value] if value in labels else [one for one in labels if one.strip().casefold() in (key, twin)]
    if len(matches) != 1:
        raise InputError(f"The outcome “{name}” has no value “{value}”. It has {listed(labels)}.")
    return matches[0]


def _whole_numbers(series: pd.Series) -> Floats:
    if kind_of(series) != "number":
        doubt = find_doubt(series)
        raise InputError(
            doubt.message if doubt else f"“{series.name}” must hold counts, but it is not numeric."
        )
    values = numbers(series)
    refuse(series, values < 0, "is negative, and a count cannot be.")
    refuse(series, values > 1e15, "is too large to be a count.")
    refuse(series, values > np.floor(values), "is not a whole number, and a count must be.")
    return values


def _empty(name: str, sizes: Floats) -> dict[str, Mask]:
    return {missing(name): np.isnan(sizes), f"{name} is 0": sizes == 0}
