"""A first model for a table that nobody has described: its outcome, event and one predictor."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.data.columns import kind_of, numbers
from explorer.data.outcome import MOST_OUTCOME_CODES, listed_values, usual_event
from explorer.data.reading import find_doubt
from explorer.data.sample import Sample
from explorer.data.spec import Spec

_OUTCOME = re.compile(
    r"\b(outcome|target|label|response|result|event|y|surviv\w*|died|dead|death|purchased?|bought|default\w*|churn\w*"
    r"|admit\w*|pass(ed)?|fail\w*|success|diagnosis|disease|fraud|converted|clicked)\b"
)
_IDENTIFIER = re.compile(
    r"\b(id|uid|uuid|key|index|row|rownames?|serial|mrn|zip|postcode|phone|unnamed)\b"
    r"|\b(no|nr|num|number|code)$|^(obs|case|record|subject|patient|participant|respondent)(id)?$|^\W*$"
)
_NEGATED = re.compile(r"(no|not|non|neg|negative|control|absent|healthy)\b")
_COUNT = re.compile(r"^(n|freq|frequency|count|counts|cases)$")
_TRIALS = re.compile(r"^(n|total|trials|tested|exposed|attempts)$")
_SAMPLE = 20_000


def guess_spec(frame: pd.DataFrame, codes: Collection[str] = ()) -> Spec:
    """`codes` are columns that are never guessed as the predictor."""
    some = frame.iloc[:: max(1, len(frame) // _SAMPLE) | 1]
    names = list(frame.columns)
    # A rare event can be missing from the sample, so only a column that looks short-listed is read whole.
    found = {
        name: list(listed_values(frame[name])) for name in names if some[name].nunique() <= MOST_OUTCOME_CODES
    }

    def promise(name: str) -> tuple[bool, ...]:
        values = found.get(name, [])
        yes_no = usual_event(values) is not None and len(values) <= (
            2 if kind_of(frame[name]) == "number" else 4
        )
        telling = [name, *(value for value in values if len(value) > 1 and len(values) <= 4)]
        named = bool(values) and any(_OUTCOME.search(_words(text)) for text in telling)
        named &= len(values) > 1 or all(len(other) != 2 for other in found.values())
        two = yes_no or len(values) == 2
        return two and named, yes_no, named, two, len(values) > 1, name == names[-1], name == names[0]

    outcome = max(names, key=promise)
    spec = with_outcome(frame, Spec(outcome), outcome)
    if len(frame) <= _SAMPLE:
        # "Died" with another number in nearly every row counts deaths.
        counts_events = _is_count(frame[outcome]) and frame[outcome].nunique() > max(2, len(frame) / 2)
        is_class = any(promise(outcome)[:4]) and not counts_events
        spec = (_with_counts(frame, spec) if is_class else _with_trials(frame)) or spec
    free = [name for name in names if name not in (spec.outcome, spec.counts, spec.trials, *codes)]
    usable = (
        name for kinds in (("number",), ("category", "date")) for name in free if _predicts(some[name], kinds)
    )
    first = next(usable, None)
    return replace(spec, predictors=() if first is None else (first,))


def with_outcome(frame: pd.DataFrame, spec: Spec, outcome: str) -> Spec:
    """`spec` with a new outcome. Of two values, the event is the one that sounds it, or else the rarer."""
    counts = listed_values(frame[outcome])
    spec = replace(spec, outcome=outcome, positive=(), negative=())
    if len(counts) != 2 or spec.trials is not None:
        return spec

    def promise(value: str) -> tuple[bool, bool, int]:
        words = _words(value)
        return not _NEGATED.match(words), bool(_OUTCOME.search(words)), -counts[value]

    event = usual_event(list(counts)) or max(reversed(counts), key=promise)
    return replace(spec, positive=(event,), negative=tuple(value for value in counts if value != event))


def with_shape(frame: pd.DataFrame, spec: Spec, trials: str | None, counts: str | None) -> Spec:
    """`spec` for another table shape, with another outcome if its own cannot serve in that shape."""
    outcome, rest = spec.outcome, frame.drop(columns=[name for name in (trials, counts) if name is not None])
    if trials is not None:
        events = [
            name
            for name in rest.columns
            if _is_count(rest[name].dropna()) and not (rest[name] > frame[trials]).any()
        ]
        outcome = outcome if outcome in events or not events else events[-1]
    elif spec.trials is not None:
        outcome = guess_spec(rest).outcome
    shaped = replace(spec, trials=trials, counts=counts)
    return (
        shaped if (outcome, trials) == (spec.outcome, spec.trials) else with_outcome(frame, shaped, outcome)
    )


def numbered_groups(sample: Sample) -> dict[str, list[int]]:
    """The numeric predictors that hold just 0 or 1 and the next two to five whole numbers, with those values."""
    found = {}
    for one in sample.predictors:
        values = sample.values[one.name]
        if not one.levels and not one.transform and values.min() in (0, 1) and np.ptp(values) <= 5:
            distinct = np.unique(values)
            if 2 < len(distinct) <= len(values) / 5 and (np.diff(distinct) == 1).all():
                found[one.name] = distinct.astype(int).tolist()
    return found


def _words(name: str) -> str:
    """PassengerId and passenger_id both become "passenger id"."""
    return re.sub(r"[_.\s]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).strip().lower()


def _is_count(series: pd.Series) -> bool:
    return kind_of(series) == "number" and bool(((series >= 0) & (series % 1 == 0)).all())


def _with_counts(frame: pd.DataFrame, spec: Spec) -> Spec | None:
    """A frequency table: a column named like a count, beside categories that each combine only once."""
    for name in frame.columns.drop(spec.outcome):
        if _COUNT.match(_words(name)) and _is_count(frame[name]):
            rest = frame.drop(columns=name)
            if not rest.duplicated().any() and (rest.nunique() <= 0.6 * len(rest)).all():
                return replace(spec, counts=name)
    return None


def _with_trials(frame: pd.DataFrame) -> Spec | None:
    counts = [
        name for name in frame.columns if _is_count(frame[name]) and not _IDENTIFIER.search(_words(name))
    ]
    for trials in (name for name in counts if _TRIALS.match(_words(name))):
        for events in [name for name in counts if _OUTCOME.search(_words(name))] + counts[::-1]:
            if events != trials and (frame[events] <= frame[trials]).all():
                return Spec(events, trials=trials)
    return None


def _predicts(series: pd.Series, kinds: tuple[str, ...]) -> bool:
    """Whether the column is of these kinds, varies, is mostly filled in, and is no identifier."""
    if kind_of(series) not in kinds or _IDENTIFIER.search(_words(str(series.name))):
        return False
    distinct, filled = series.nunique(), series.count()
    if distinct < 2 or filled < len(series) / 2:
        return False
    if kind_of(series) == "category":
        return distinct <= min(20, filled / 2) and find_doubt(series) is None
    values = numbers(series.dropna())
    if not np.isfinite(values).all():
        return False
    if distinct < filled or (values % 1).any():
        return True
    gaps = np.diff(values)
    numbered = np.ptp(values) < 1.25 * filled or (filled > 30 and ((gaps > 0).all() or (gaps < 0).all()))
    coded = values.min() >= 1e5 and len(str(int(values.min()))) == len(str(int(values.max())))
    return not (numbered or coded)
