"""The changes made to a model by point and click, in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from explorer.data.columns import as_date, kind_of, levels
from explorer.data.spec import Filter, Share, Spec
from explorer.data.terms import transform_named
from explorer.present.estimators import WORDS
from explorer.present.model.shrinkage.words import choice_text
from explorer.results.shrinkage import without_penalty
from explorer.stats.estimators import ESTIMATORS
from explorer.text import amount, listed, quoted, rows_named, typed_percent

_MOST_ROWS_APART = 5
_MOST_NAMED = 5


@dataclass(frozen=True)
class Edit:
    """One change in words, and the model without it."""

    text: str
    without: Spec


def edits(frame: pd.DataFrame, spec: Spec) -> list[Edit]:
    def less(field: str, item: object) -> Spec:
        return replace(spec, **{field: tuple(one for one in getattr(spec, field) if one != item)})  # type: ignore[arg-type]

    named = spec.name_of
    found = [
        Edit(f"Interaction of {named(a)} and {named(b)}", less("interactions", (a, b)))
        for a, b in spec.interactions
    ]
    for name, kind in (pair for pair in spec.transforms if pair[0] in spec.predictors):
        noun = transform_named(kind).noun.capitalize()
        found.append(Edit(f"{noun} of {named(name)}", less("transforms", (name, kind))))
    for name, group in (merge for merge in spec.merges if merge[0] in spec.predictors):
        found.append(Edit(f"Merged {listed(group)} of {named(name)}", less("merges", (name, group))))
    if kept := [name for name in spec.keep_missing if name in spec.predictors]:
        lacked = listed(list(map(named, kept)), quote=False, most=3)
        found.append(Edit(f"Kept rows that lack {lacked}", replace(spec, keep_missing=())))
    found += [
        Edit(filter_text(frame, rule, named(rule.column)), less("filters", rule)) for rule in spec.filters
    ]
    if spec.holdout:
        found.append(Edit(f"Held out {holdout_text(frame, spec)}", replace(spec, holdout=None)))
    if len(spec.excluded) > _MOST_ROWS_APART:
        found.append(Edit(f"Left out {rows_named(spec.excluded)}", replace(spec, excluded=())))
    else:
        found += [Edit(f"Left out row {row}", less("excluded", row)) for row in spec.excluded]
    if ESTIMATORS[spec.method].shrinks:
        return [*found, Edit(choice_text(spec), replace(without_penalty(spec), method="auto"))]
    chosen = WORDS[ESTIMATORS[spec.method].name].whose
    return found + [Edit(f"{chosen} method", replace(spec, method="auto"))] * bool(chosen)


def holdout_text(frame: pd.DataFrame, spec: Spec) -> str:
    """ "a random 30% of the rows", or "the rows with site “North”"."""
    rule = spec.holdout
    if isinstance(rule, Share):
        return f"a random {typed_percent(rule.share)} of the rows"
    assert rule is not None
    if rule.levels is None:
        return f"the rows with {spec.name_of(rule.column)} {_range_text(frame, rule)}"
    return f"the rows with {spec.name_of(rule.column)} {_with_blanks(rule.levels, rule.blank)}"


def filter_text(frame: pd.DataFrame, rule: Filter, name: str) -> str:
    known = rule.column in frame
    blanks = known and bool(frame[rule.column].isna().any())
    if rule.levels is not None:
        gone = [one for one in levels(frame[rule.column]).counts() if one not in rule.levels] if known else []
        if len(gone) < len(rule.levels) and (gone or (blanks and not rule.blank)):
            return f"Without {name} {_with_blanks(gone, blanks and not rule.blank)}"
        return f"Only {name} {_with_blanks(rule.levels, blanks and rule.blank)}"
    return f"Only {name} {_range_text(frame, rule)}{', and blanks' if blanks and rule.blank else ''}"


def _range_text(frame: pd.DataFrame, rule: Filter) -> str:
    dated = rule.column in frame and kind_of(frame[rule.column]) == "date"
    ends = (("from", rule.low, 0.0), ("up to", rule.high, -0.5 / 365))  # a last day is kept to its end
    words = [
        f"{word} {as_date(end + shift) if dated else amount(end)}"
        for word, end, shift in ends
        if end is not None
    ]
    return " ".join(words)


def _with_blanks(named: Sequence[str], blanks: bool) -> str:
    """Blanks come first in a list that is cut short, so that they are always named."""
    words = [quoted(one) for one in named]
    if blanks:
        words.insert(len(words) if len(words) < _MOST_NAMED else 0, "blanks")
    return listed(words, quote=False, most=_MOST_NAMED)
