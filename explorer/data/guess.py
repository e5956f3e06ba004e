"""What the columns of a table that nobody has described are for: its outcome, its event and its shape."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.data.columns import kind_of
from explorer.data.events import is_yes_no, likely_event
from explorer.data.outcome import MOST_OUTCOME_CODES, listed_values
from explorer.data.sample import Sample
from explorer.data.shapes import best_columns, is_count, is_proved, named_shapes, names_events, shaped
from explorer.data.spec import Shape, Spec
from explorer.data.terms import LINE
from explorer.text import name_words

_OUTCOME = re.compile(
    r"\b(outcome|target|label|response|result|event|y|surviv\w*|died|dead|death|purchased?|bought|default\w*|churn\w*"
    r"|admit\w*|pass(ed)?|fail\w*|success|diagnosis|disease|fraud|converted|clicked)\b"
)
_SAMPLE = 20_000


def some_rows(frame: pd.DataFrame) -> pd.DataFrame:
    """Enough to guess from."""
    return frame.iloc[:: max(1, len(frame) // _SAMPLE) | 1]


def guess_outcome(frame: pd.DataFrame, weight: str | None = None) -> Spec:
    """With no predictors. `weight` is the file's own count of cases."""
    some = some_rows(frame)
    names = [name for name in frame.columns if name != weight]
    # A rare event can be missing from the sample, so only a column that looks short-listed is read whole.
    found = {
        name: list(listed_values(frame[name])) for name in names if some[name].nunique() <= MOST_OUTCOME_CODES
    }

    def promise(name: str) -> tuple[bool, ...]:
        values = [one for one in found.get(name, []) if not re.fullmatch(r"-?9{2,}", one)]
        yes_no = is_yes_no(values) and len(values) <= (2 if kind_of(frame[name]) == "number" else 4)
        telling = [name, *(value for value in values if len(value) > 1 and len(values) <= 4)]
        named = bool(values) and any(_OUTCOME.search(name_words(text)) for text in telling)
        named &= len(values) > 1 or all(len(other) != 2 for other in found.values())
        two = yes_no or len(values) == 2
        return two and named, yes_no, named, two, len(values) > 1, name == names[-1], name == names[0]

    outcome = max(names, key=promise)
    spec = with_outcome(frame, Spec(outcome), outcome)
    if weight is not None and is_count(frame[weight]):
        spec = replace(spec, counts=weight)
    elif len(frame) <= _SAMPLE:
        # "Died" with another number in nearly every row counts deaths.
        tallies = is_count(frame[outcome]) and frame[outcome].max() > 2
        tallies = tallies and frame[outcome].nunique() > len(frame) / 2
        has_classes = any(promise(outcome)[:4]) and not tallies
        for one in named_shapes(frame, outcome):
            # Beside counted deaths, a column such as sex has two values but is no outcome.
            is_rival = has_classes and (any(promise(outcome)[:2]) or not names_events(one.outcome))
            if is_proved(frame, one, is_rival):
                spec = one if one.counts_events else replace(spec, counts=one.counts)
                break
    return spec


def with_outcome(frame: pd.DataFrame, spec: Spec, outcome: str) -> Spec:
    """`spec` with this outcome. The same outcome keeps its event; one that held the counts swaps roles."""
    if outcome == spec.size_column:
        spec = shaped(spec, spec.shape, spec.outcome)
    rows = {} if spec.counts_events else listed_values(frame[outcome])
    positive, negative = (
        tuple(value for value in side if value in rows and outcome == spec.outcome)
        for side in (spec.positive, spec.negative)
    )
    if len(rows) == 2:
        unmarked = [value for value in rows if value not in negative]
        choices = positive or unmarked
        event = choices[0] if len(choices) == 1 else likely_event(frame[outcome], rows)
        positive, negative = (event,), tuple(value for value in rows if value != event)
    return replace(spec, outcome=outcome, positive=positive, negative=negative)


def with_size_column(frame: pd.DataFrame, spec: Spec, column: str) -> Spec:
    """`spec` with another column of trials, non-events or counts. The outcome swaps roles with it."""
    if column == spec.outcome and spec.size_column is not None:
        return with_outcome(frame, spec, spec.size_column)
    return shaped(spec, spec.shape, column)


def with_shape(frame: pd.DataFrame, spec: Spec, shape: Shape | None) -> Spec | None:
    """`spec` in another shape, with another outcome if its own cannot serve; None if no columns can."""
    if shape == spec.shape:
        return spec
    if spec.counts_events and shape in (None, "counts"):
        others = frame.drop(columns=[spec.outcome, spec.size_column])
        classes = [name for name in others.columns if len(listed_values(others[name])) == 2]
        outcome = guess_outcome(others[classes]).outcome if classes else spec.outcome
        spec = with_outcome(frame, shaped(spec, None), outcome)
    found = best_columns(frame, spec, shape) if shape else shaped(spec, None)
    return found and with_outcome(frame, found, found.outcome)


def numbered_groups(sample: Sample) -> dict[str, list[int]]:
    """By column, the values of each number that is just 0 or 1 and the next two to five whole numbers."""
    found = {}
    for one in sample.predictors:
        values = sample.values[one.name]
        if one.kind is LINE and values.min() in (0, 1) and np.ptp(values) <= 5:
            distinct = np.unique(values)
            if 2 < len(distinct) <= len(values) / 5 and (np.diff(distinct) == 1).all():
                found[one.column] = distinct.astype(int).tolist()
    return found
