"""A column of new rows in the terms of the column that a model was fitted to."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.data.cells import missing, numerals
from explorer.data.cells.categories import by_spelling, folded
from explorer.data.cells.columns import Draft
from explorer.data.cells.doubts import Doubt
from explorer.data.cells.known_kind import read_column
from explorer.data.columns import Kind, kind_of, levels
from explorer.data.table import Reading, ReadOptions
from explorer.errors import InputError


def read_as(own: pd.Series, new: pd.Series, named: Sequence[str] = ()) -> pd.Series:
    """`new` as numbers, dates or categories, whichever `own` holds. An unreadable cell becomes missing.

    `named` are a model's own names for its levels, such as "1 + 2". A column of only those stays as it is.
    """
    kind, given = kind_of(own), kind_of(new)
    if kind == "category":
        return _as_levels(tuple(dict.fromkeys([*levels(own).counts(), *named])), new)
    if given == kind or (named and given == "category" and set(levels(new).counts()) <= set(named)):
        return new
    if given != "category" and new.notna().any():
        raise InputError(f"“{own.name}” must hold {kind}s in the new rows, as it does in the model’s data.")
    return _from_text(new, kind, str(own.name))


def _from_text(new: pd.Series, kind: Kind, name: str) -> pd.Series:
    codes, distinct = pd.factorize(new)
    values = [int(one) if isinstance(one, bool | np.bool_) else one for one in distinct]
    exact = np.array([isinstance(one, int | float | np.number) for one in values] + [False])[codes]
    cells = pa.chunked_array([pa.array([*map(str, values), ""]).take(codes % (len(values) + 1))])
    draft = Draft(name, cells, None, exact=exact)
    read = read_column(draft, kind, new.index.to_numpy(), ReadOptions(), Reading("text"))
    if isinstance(read, Doubt):
        raise InputError(read.message)
    return pd.Series(read.values, new.index)


def _as_levels(known: tuple[str, ...], new: pd.Series) -> pd.Series:
    """Text matches a level whatever its case or spaces, and a number the level that spells it, such as 01.

    Where two levels fit, neither does.
    """
    found = levels(new)
    if kind_of(new) == "number":
        labels = _spelling(known, found.labels)
    else:
        exact, spelt = set(known), by_spelling(known)
        labels = [
            one if one in exact else spelt.get(key := folded(one), None if key in missing.IN_TEXT else one)
            for one in found.labels
        ]
    codes, distinct = pd.factorize(pd.Index(labels, dtype=object))
    return pd.Series(pd.Categorical.from_codes(np.append(codes, -1)[found.codes], distinct), new.index)


def _spelling(known: tuple[str, ...], labels: tuple[str, ...]) -> list[str | None]:
    values = numerals.parse(pa.array(known, pa.string())).values.tolist()
    uses = Counter(values)
    spelt = {value: level for value, level in zip(values, known, strict=True) if uses[value] == 1}
    # The bare label could be one of two levels that fit, such as 250.1 beside 250.10.
    return [spelt.get(float(one), f"the number {one}") for one in labels]


def headings_for(names: Iterable[str], headings: Iterable[str]) -> dict[str, str]:
    """By name, its heading: the same, or else the only one that differs from it alone, in case or spaces."""
    own, theirs = dict.fromkeys(names), dict.fromkeys(headings)
    spare = by_spelling(one for one in theirs if one not in own)
    unmet = by_spelling(one for one in own if one not in theirs)
    same = {one: one for one in own if one in theirs}
    return same | {one: spare[key] for key, one in unmet.items() if key in spare}
