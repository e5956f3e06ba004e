"""Predictors to model terms, in a form that also applies to new rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.data.columns import kind_of, levels, numbers
from explorer.data.spec import Transform
from explorer.data.terms import LINE, Basis, Category, TermKind, transform_named
from explorer.errors import InputError
from explorer.text import count_text

MAX_TERMS = 500
MAX_TERM_CELLS = 100_000_000

# Per predictor: floats in the user's units, or positions in its `levels`.
Values = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Predictor:
    """A number (`levels` is empty) or a category. `merged` maps a value in the file to its merged level.

    A `dated` number is a date, in years.
    """

    name: str
    levels: tuple[str, ...] = ()
    reference: str | None = None
    merged: tuple[tuple[str, str], ...] = ()
    transform: Transform | None = None
    dated: bool = False

    @property
    def kind(self) -> TermKind:
        if self.levels:
            return Category(self.levels, self.reference)
        return LINE if self.transform is None else transform_named(self.transform)

    def encode(self, series: pd.Series) -> NDArray[Any]:
        """New values in the form of `Values`: NaN or -1 where missing, unseen or unusable."""
        if self.levels:
            found, merged = levels(series), dict(self.merged)
            position = {level: code for code, level in enumerate(self.levels)}
            return np.array([position.get(merged.get(one, one), -1) for one in found.labels] + [-1])[
                found.codes
            ]
        if kind_of(series) == "category":
            series = pd.to_numeric(series.astype(object), errors="coerce")
        value = numbers(series)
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

    def predictor(self, name: str) -> Predictor:
        return next(one for one in self.predictors if one.name == name)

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
    """Main effects in the order given, then interactions. Refuses a matrix that is past the limits."""
    bases = {one.name: one.kind.bases(one.name) for one in predictors}
    pairs = list({frozenset(pair): pair for pair in interactions}.values())
    for first, second in pairs:
        if first == second or first not in bases or second not in bases:
            raise InputError(
                f"An interaction needs two different predictors of the model, not “{first}” and “{second}”."
            )
    count = 1 + sum(map(len, bases.values())) + sum(len(bases[a]) * len(bases[b]) for a, b in pairs)
    if count > MAX_TERMS:
        widest = max(predictors, key=lambda one: len(one.levels))
        cause = (
            f" “{widest.name}” has {count_text(len(widest.levels))} categories."
            if len(widest.levels) > 20
            else ""
        )
        raise InputError(
            f"The model would have {count_text(count)} terms, and the limit is {MAX_TERMS}.{cause}"
        )
    if count * rows > MAX_TERM_CELLS:
        raise InputError(
            f"{count_text(rows)} rows times {count} terms is past the limit of 100 million. "
            "Use fewer predictors or rows."
        )
    main = [Term((basis,)) for group in bases.values() for basis in group]
    joint = [Term(both) for first, second in pairs for both in product(bases[first], bases[second])]
    return Design(predictors, (*main, *joint))
