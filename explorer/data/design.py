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
from explorer.errors import InputError

MAX_TERMS = 500
MAX_TERM_CELLS = 100_000_000

# Per predictor: floats in the user's units, or positions in its `levels`.
Values = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Part:
    """One predictor's share of a term: its value, square or logarithm, or whether it is at a level."""

    name: str
    predictor: str
    level: int | None = None
    transform: Transform | None = None

    def of(self, values: Values) -> NDArray[Any]:
        value = values[self.predictor]
        if self.level is not None:
            return value == self.level
        if self.transform == "log":
            return np.log(value)
        return value**2 if self.transform == "square" else value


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
    def parts(self) -> list[Part]:
        """A logarithm replaces the predictor; a square is added beside it."""
        name = self.name
        if self.levels:
            others = [(code, level) for code, level in enumerate(self.levels) if level != self.reference]
            return [Part(f"{name}[{level}]", name, code) for code, level in others]
        if self.transform == "log":
            return [Part(f"log({name})", name, transform="log")]
        square = [Part(f"{name}^2", name, transform="square")] if self.transform else []
        return [Part(str(name), name), *square]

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
        return np.where(np.isfinite(value) & ((value > 0) | (self.transform != "log")), value, np.nan)


@dataclass(frozen=True)
class Term:
    """A column of the design matrix: the product of its one or two parts."""

    parts: tuple[Part, ...]

    @property
    def name(self) -> str:
        return ":".join(part.name for part in self.parts)

    @property
    def predictors(self) -> tuple[str, ...]:
        return tuple(part.predictor for part in self.parts)

    def of(self, values: Values) -> NDArray[Any]:
        first = self.parts[0].of(values)
        return first if len(self.parts) == 1 else first * self.parts[1].of(values)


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
    parts = {one.name: one.parts for one in predictors}
    pairs = list({frozenset(pair): pair for pair in interactions}.values())
    for first, second in pairs:
        if first == second or first not in parts or second not in parts:
            raise InputError(
                f"An interaction needs two different predictors of the model, not “{first}” and “{second}”."
            )
    count = 1 + sum(map(len, parts.values())) + sum(len(parts[a]) * len(parts[b]) for a, b in pairs)
    if count > MAX_TERMS:
        widest = max(predictors, key=lambda one: len(one.levels))
        cause = f" “{widest.name}” has {len(widest.levels):,} categories." if len(widest.levels) > 20 else ""
        raise InputError(f"The model would have {count:,} terms, and the limit is {MAX_TERMS}.{cause}")
    if count * rows > MAX_TERM_CELLS:
        raise InputError(
            f"{rows:,} rows times {count} terms is past the limit of 100 million. Use fewer predictors or rows."
        )
    main = [Term((part,)) for group in parts.values() for part in group]
    joint = [Term(both) for first, second in pairs for both in product(parts[first], parts[second])]
    return Design(predictors, (*main, *joint))
