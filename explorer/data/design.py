"""Predictors to model terms, in a form that also applies to new rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.data.columns import MISSING_LEVEL, kind_of, levels, numbers
from explorer.data.limits import Limits, in_force
from explorer.data.terms import LINE, MISSING_INDICATOR, Basis, Category, TermKind
from explorer.errors import InputError
from explorer.text import count_text

MAX_TERMS = Limits().terms
# Of a value: past this, it cannot be squared twice.
LARGEST = 1e75

# Per predictor: floats in the user's units, or positions in its `levels`.
Values = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Predictor:
    """A number or a category. Results know it by its `name`, while a Spec and a frame know its `column`.

    merged  maps a value in the file to its merged level
    dated   the number is a date, in years
    step    the rise that the user wants its odds ratio for
    filled  the median that stands in for a number's blanks. An indicator of them is then a predictor too,
            made from the same column
    """

    name: str
    column: str
    kind: TermKind = LINE
    merged: tuple[tuple[str, str], ...] = ()
    dated: bool = False
    unit: str = ""
    step: float | None = None
    filled: float | None = None

    @property
    def levels(self) -> tuple[str, ...]:
        """Empty for a number."""
        return self.kind.levels if isinstance(self.kind, Category) else ()

    @property
    def reference(self) -> str | None:
        return self.kind.reference if isinstance(self.kind, Category) else None

    @property
    def is_bent(self) -> bool:
        return not self.levels and self.kind is not LINE

    @property
    def is_indicator(self) -> bool:
        return self.kind is MISSING_INDICATOR

    @property
    def heading(self) -> str:
        """For an axis or a table: "Age (years)"."""
        return f"{self.name} ({self.unit})" if self.unit else self.name

    def encode(self, series: pd.Series) -> NDArray[Any]:
        """New values in the form of `Values`: NaN or -1 where unseen, unusable, or missing and not kept."""
        if self.is_indicator:
            return series.isna().to_numpy(np.int32)
        if self.levels:
            found, merged = levels(series), dict(self.merged)
            position = {level: code for code, level in enumerate(self.levels)}
            codes = [position.get(merged.get(one, one), -1) for one in (*found.labels, MISSING_LEVEL)]
            return np.array(codes)[found.codes]
        blank = series.isna().to_numpy()
        if kind_of(series) == "category":
            series = pd.to_numeric(series.astype(object), errors="coerce")
        value = numbers(series) if self.filled is None else np.where(blank, self.filled, numbers(series))
        return np.where(np.isfinite(value) & self.kind.allows(value), value, np.nan)


@dataclass(frozen=True)
class Term:
    """A column of the design matrix: the product of its one or two bases."""

    bases: tuple[Basis, ...]

    @property
    def name(self) -> str:
        return ":".join(basis.name for basis in self.bases)

    @property
    def predictors(self) -> tuple[str, ...]:
        return tuple(basis.predictor for basis in self.bases)

    def of(self, values: Values) -> NDArray[Any]:
        first, *second = (basis.of(values[basis.predictor]) for basis in self.bases)
        return first * second[0] if second else first


@dataclass(frozen=True)
class Design:
    """The predictors, and the terms beside the intercept."""

    predictors: tuple[Predictor, ...]
    terms: tuple[Term, ...]

    @property
    def names(self) -> list[str]:
        return ["Intercept", *(term.name for term in self.terms)]

    @property
    def categories(self) -> list[Predictor]:
        return [one for one in self.predictors if one.levels and not one.is_indicator]

    def predictor(self, name: str) -> Predictor:
        return next(one for one in self.predictors if one.name == name)

    def columns_of(self, names: Iterable[str]) -> tuple[str, ...]:
        """These predictors as a Spec knows them."""
        return tuple(self.predictor(name).column for name in names)

    def groups(self) -> dict[tuple[str, ...], list[int]]:
        """The coefficients' positions by predictor, or pair of them."""
        groups: dict[tuple[str, ...], list[int]] = {}
        for position, term in enumerate(self.terms, 1):
            groups.setdefault(term.predictors, []).append(position)
        return groups

    def main_effects(self) -> dict[str, list[int]]:
        return {names[0]: terms for names, terms in self.groups().items() if len(names) == 1}

    def columns(self, values: Values) -> list[NDArray[Any]]:
        return [term.of(values) for term in self.terms]

    def keeping(self, positions: tuple[int, ...]) -> "Design":
        """Only these terms, and only the predictors that they use."""
        terms = tuple(self.terms[position] for position in positions)
        used = {name for term in terms for name in term.predictors}
        return replace(
            self, terms=terms, predictors=tuple(one for one in self.predictors if one.name in used)
        )


def build_design(
    predictors: tuple[Predictor, ...], interactions: tuple[tuple[str, str], ...], rows: int
) -> Design:
    """Main effects in the order given, then `interactions`, which are by column. Refuses a matrix past the limits."""
    main = [Term((basis,)) for one in predictors for basis in one.kind.bases(one.name)]
    bases = {one.column: one.kind.bases(one.name) for one in predictors if not one.is_indicator}
    pairs = list({frozenset(pair): pair for pair in interactions}.values())
    for first, second in pairs:
        if first == second or first not in bases or second not in bases:
            raise InputError(
                f"An interaction needs two different predictors of the model, not “{first}” and “{second}”."
            )
    count = 1 + len(main) + sum(len(bases[a]) * len(bases[b]) for a, b in pairs)
    most = in_force()
    if count > most.terms:
        widest = max(predictors, key=lambda one: len(one.levels))
        cause = (
            f" “{widest.name}” has {count_text(len(widest.levels))} categories."
            if len(widest.levels) > 20
            else ""
        )
        raise InputError(
            f"The model would have {count_text(count)} terms, and {most.name} is {most.terms}.{cause}"
        )
    if count * rows > most.term_cells:
        raise InputError(
            f"{count_text(rows)} rows times {count} terms is past {most.name} of {most.term_cells / 1e6:g} million. "
            "Use fewer predictors or rows."
        )
    joint = [Term(both) for first, second in pairs for both in product(bases[first], bases[second])]
    return Design(predictors, (*main, *joint))
