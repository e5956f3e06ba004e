"""What a row stands for: one case, or several, as the columns of counts say."""

import re
from dataclasses import replace
from itertools import permutations
from typing import Any, get_args

import numpy as np
import pandas as pd

from explorer.data.columns import kind_of
from explorer.data.spec import Shape, Spec
from explorer.text import name_words

_NAMED = {
    "counts": re.compile(r"n|freq|frequency|counts?|cases|wt|weights"),
    "trials": re.compile(r"n|number|num|(n )?(total|tot|trials|tested|exposed|attempts|at risk)"),
}
_EVENTS = re.compile(
    r"\b(r|y|yes|events?|cases|killed|dead|died?|deaths?|success\w*|surviv\w+|positive|respon\w+|affected)\b"
)
_OPPOSITES = (
    ("yes", "no"),
    ("success", "failure"),
    ("successes", "failures"),
    ("cases", "controls"),
    ("ncases", "ncontrols"),
    ("positive", "negative"),
    ("present", "absent"),
    ("wins", "losses"),
    ("passed", "failed"),
    ("admitted", "rejected"),
    *((end, other) for end in ("dead", "died", "killed", "deaths") for other in ("alive", "survived")),
)


def is_count(series: pd.Series) -> bool:
    if kind_of(series) != "number":
        return False
    if series.dtype.kind != "f":
        return not (series < 0).any()
    # A measurement fails on its first rows.
    return all(not ((part < 0) | (part > np.floor(part))).any() for part in (series.iloc[:100], series))


def shaped(spec: Spec, shape: Shape | None, column: str | None = None) -> Spec:
    """`spec` with `column` in the role that `shape` names. None is one case a row."""
    roles: dict[str, Any] = {role: column if role == shape else None for role in get_args(Shape)}
    return replace(spec, **roles)


def cases_in(frame: pd.DataFrame, spec: Spec) -> int | None:
    """How many cases the whole table stands for; None if its columns cannot be these counts."""
    if spec.shape is None:
        return len(frame)
    size = frame[spec.size_column]
    if not is_count(size) or (spec.counts_events and not is_count(frame[spec.outcome])):
        return None
    if spec.trials is not None and (frame[spec.outcome] > size).any():
        return None
    return int((size + frame[spec.outcome] if spec.non_events is not None else size).sum())


def named_shapes(frame: pd.DataFrame, outcome: str) -> list[Spec]:
    """The shapes that the columns' names suggest and their values allow, the likeliest first."""
    words = {name: name_words(name) for name in frame.columns}
    names = {text: name for name, text in words.items()}
    negated = [(re.sub(r"^(non|not|no|without|un) ?", "", text), text) for text in names]
    found = [
        Spec(names[yes], non_events=names[no])
        for yes, no in (*negated, *_OPPOSITES)
        if yes != no and yes in names and no in names
    ]
    for size in (name for name in words if _NAMED["trials"].fullmatch(words[name])):
        others = sorted(words, key=names_events)[::-1]
        found += [Spec(name, trials=size) for name in others if name != size]
    if "cases" in names:  # the trials, beside a column of events
        found += [
            Spec(name, trials=names["cases"])
            for name in words
            if name != names["cases"] and names_events(name)
        ]
    # A column of 0 and 1 is an outcome as it stands.
    found = [one for one in found if cases_in(frame, one) and frame[one.outcome].max() > 1]
    counts = [name for name in words if name != outcome and _NAMED["counts"].fullmatch(words[name])]
    return found + [one for name in counts if cases_in(frame, one := Spec(outcome, counts=name))]


def is_proved(frame: pd.DataFrame, spec: Spec, has_classes: bool) -> bool:
    """Whether the rows cannot be single cases. `has_classes`: some column could be their outcome."""
    if spec.counts is not None:
        # Real cases that often agree on all but the outcome would sometimes agree on that too.
        rest = frame.drop(columns=spec.counts)
        if rest.shape[1] < 2 or rest.duplicated().any():
            return False
        return bool(rest.drop(columns=spec.outcome).duplicated(keep=False).mean() > 0.5)
    return not has_classes or (spec.non_events is not None and len(frame.columns) <= 3)


def names_events(name: str) -> bool:
    return bool(_EVENTS.search(name_words(name)))


def best_columns(frame: pd.DataFrame, spec: Spec, shape: Shape) -> Spec | None:
    """`spec` in `shape`, with the columns that suit it best; None if too few hold counts."""
    for one in named_shapes(frame, spec.outcome):
        if one.shape == shape:
            return shaped(replace(spec, outcome=one.outcome), shape, one.size_column)
    counts = [name for name in frame.columns[::-1] if is_count(frame[name])][:12]
    counts.sort(key=lambda name: name not in (spec.outcome, spec.size_column))
    pairs = [(spec.outcome, name) for name in counts if name != spec.outcome]
    if shape != "counts":
        pairs += permutations(counts, 2)
    tried = (shaped(replace(spec, outcome=outcome), shape, size) for outcome, size in pairs)
    return next((one for one in tried if cases_in(frame, one)), None)
