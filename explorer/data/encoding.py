"""One column to the predictor that a Spec asks for, with its values in the rows in use."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.data.cells.doubts import find_doubt
from explorer.data.columns import MISSING_LEVEL, Levels, kind_of, levels, numbers
from explorer.data.design import Predictor
from explorer.data.spec import Spec
from explorer.data.terms import LINE, MISSING_INDICATOR, Category, TermKind, transform_named
from explorer.errors import InputError
from explorer.numeric import Floats, Mask
from explorer.numeric.quantiles import quantiles
from explorer.text import listed

Encoded = tuple[Predictor, NDArray[Any]]


def read_predictor(series: pd.Series, spec: Spec) -> Floats | Levels:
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
        raise InputError(f"“{name}” is a category, so it has no {kind_chosen(str(name), spec).noun}.")
    return levels(series)


def kind_chosen(column: str, spec: Spec) -> TermKind:
    """For a number."""
    chosen = dict(spec.transforms)
    return transform_named(chosen[column]) if column in chosen else LINE


def number(column: str, values: Floats, trials: Floats | None, spec: Spec, dated: bool) -> list[Encoded]:
    """Blanks that are kept stand at the median, and an indicator of them follows the number."""
    name, label, kind = spec.name_of(column), spec.label(column), kind_chosen(column, spec)
    own = Predictor(name, column, dated=dated, unit="" if dated else label.unit, step=label.step)
    if column not in spec.keep_missing or not (blank := np.isnan(values)).any():
        return [(replace(own, kind=kind.placed_on(values, trials)), values)]
    if blank.all():
        raise InputError(f"“{name}” is missing in every row used. Remove it from the predictors.")
    known = values[~blank], None if trials is None else trials[~blank]
    median = float(quantiles(*known, 0.5))
    return [
        (replace(own, kind=kind.placed_on(*known), filled=median), np.where(blank, median, values)),
        (Predictor(f"{name} missing", column, MISSING_INDICATOR), blank.astype(np.int32)),
    ]


def category(column: str, whole: Levels, used: Mask | slice, spec: Spec) -> Encoded:
    """The levels that occur in the rows in use, after merging, and each row's position among them.

    A chosen reference whose rows were filtered or left out gives way to the default until they return.
    """
    whole = whole.with_missing_level() if column in spec.keep_missing else whole
    name, found = spec.name_of(column), replace(whole, codes=whole.codes[used])
    merged = {one: " + ".join(group) for owner, group in spec.merges if owner == column for one in group}
    merged = {one: level for one, level in merged.items() if one != MISSING_LEVEL or one in whole.labels}
    present = tuple(dict.fromkeys(merged.get(one, one) for one in found.counts()))
    wanted = dict(spec.reference).get(column)
    if wanted is None or (
        merged.get(wanted, wanted) not in present and wanted in (*whole.counts(), MISSING_LEVEL)
    ):
        wanted = str(found.default_reference())
    if (reference := merged.get(wanted, wanted)) not in present:
        raise InputError(f"“{name}” has no level “{wanted}” in the rows used. It has {listed(present)}.")
    position = {level: code for code, level in enumerate(present)}
    codes = np.array([position.get(merged.get(one, one), -1) for one in found.labels], dtype=np.int32)
    return Predictor(name, column, Category(present, reference), tuple(merged.items())), codes[found.codes]
