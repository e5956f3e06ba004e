"""The kinds of term that a predictor can enter a model as. All that differs between them is here."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.numeric import Floats, Mask
from explorer.numeric.splines import spline_column, spline_formula, spline_knots
from explorer.numeric.stretches import Stretches, solve_line, solve_parabola, solve_spline

# What an odds ratio compares: a level with the reference, any rise by a step, any rise by a ratio, or two values.
EffectForm = Literal["level", "step", "ratio", "values"]
Function = Callable[..., NDArray[Any]]


@dataclass(frozen=True)
class Basis:
    """One column made from a predictor's values. `python`, `r` and a `sheet` make it from {x} and {level}."""

    name: str
    predictor: str
    of: Function = field(default=np.asarray, compare=False)
    python: str = "{x}"
    r: str = "{x}"
    sheet: str = "{x}"
    level: int | None = None


class TermKind:
    """A straight line in a number. Each other kind overrides what it does differently.

    noun     its name, as in "its square"
    domain   which values it `allows`, if not all; `sheet_allows` is a spreadsheet's test of {x}
    scaled   puts values on the scale of its first column
    spaced   (low, high, count) gives values that are evenly spaced on that scale
    script   the template that defines a function which its columns call in a script, if any
    knots    where its pieces join, if it has pieces
    """

    noun = "line"
    domain = sheet_allows = ""
    script = ""
    knots: tuple[float, ...] = ()
    effect_form: EffectForm = "step"
    scaled: Function = staticmethod(np.asarray)
    spaced: Function = staticmethod(np.linspace)

    def placed_on(self, values: Floats, trials: Floats | None) -> "TermKind":
        """With whatever it takes from the cases that are fitted."""
        return self

    def bases(self, name: str) -> list[Basis]:
        return [Basis(str(name), name)]

    def label(self, name: str) -> str:
        """Its place in a list of the model's predictors."""
        return ", ".join(basis.name for basis in self.bases(name))

    def allows(self, values: Floats) -> Mask:
        return np.ones(np.shape(values), dtype=bool)

    def slope(self, at: Function, x: Floats, values: Floats, step: float) -> Floats:
        """The derivative, per `step`, of the model's matrix `x`, which is at(values)."""
        return at(values + step) - x

    def solve(self, coefficients: Floats, heights: Floats) -> Stretches:
        """The values at which its columns, times these coefficients, add up to each height."""
        return solve_line(coefficients[0], heights)


class Square(TermKind):
    """A line with its square beside it. A bend has no one odds ratio per step."""

    noun = "square"
    effect_form = "values"

    def bases(self, name: str) -> list[Basis]:
        return [*super().bases(name), Basis(f"{name}^2", name, np.square, "{x} ** 2", "{x}^2", "{x}^2")]

    def slope(self, at: Function, x: Floats, values: Floats, step: float) -> Floats:
        return at(values + step / 2) - at(values - step / 2)

    def solve(self, coefficients: Floats, heights: Floats) -> Stretches:
        return solve_parabola(coefficients[0], coefficients[1], heights)


class Logarithm(TermKind):
    noun = "logarithm"
    domain = "above zero"
    sheet_allows = "{x}>0"
    effect_form = "ratio"
    scaled = staticmethod(np.log)
    spaced = staticmethod(np.geomspace)

    def bases(self, name: str) -> list[Basis]:
        return [Basis(f"log({name})", name, np.log, "np.log({x})", "log({x})", "LN({x})")]

    def allows(self, values: Floats) -> Mask:
        return values > 0

    def slope(self, at: Function, x: Floats, values: Floats, step: float) -> Floats:
        return (at(values * np.e) - x) * (step / values)

    def solve(self, coefficients: Floats, heights: Floats) -> Stretches:
        line = super().solve(coefficients, heights)
        return replace(line, roots=np.where(np.isinf(line.roots), line.roots, np.exp(line.roots)))


@dataclass(frozen=True)
class Spline(TermKind):
    """A line, and a restricted cubic column for each knot but the last two: age, age' and age'', as in R's rms."""

    knots: tuple[float, ...] = ()
    noun = "spline"
    script = "spline"
    effect_form = "values"

    def placed_on(self, values: Floats, trials: Floats | None) -> TermKind:
        return Spline(spline_knots(values, trials))

    def bases(self, name: str) -> list[Basis]:
        knots = ", ".join(map(repr, self.knots))

        def bend(at: int) -> Basis:
            scripts = f"spline({{x}}, [{knots}], {at})", f"spline({{x}}, c({knots}), {at + 1})"
            column, formula = partial(spline_column, self.knots, at), spline_formula(self.knots, at)
            return Basis(str(name) + "'" * (at + 1), name, column, *scripts, formula)

        return [*super().bases(name), *map(bend, range(len(self.knots) - 2))]

    def label(self, name: str) -> str:
        return f"spline({name})"

    def slope(self, at: Function, x: Floats, values: Floats, step: float) -> Floats:
        # A central difference is off by a sixth of h² times the third derivative: far less than is printed.
        h = 1e-4 * np.diff(self.knots).min() if self.knots else step
        return (at(values + h) - at(values - h)) * (step / h / 2)

    def solve(self, coefficients: Floats, heights: Floats) -> Stretches:
        if not coefficients[1:].any():
            return super().solve(coefficients, heights)
        slope, first = coefficients[0], self.knots[0]

        def curve(values: Floats) -> Floats:
            """From the first knot, so that values far from zero keep their digits."""
            bends = (one * spline_column(self.knots, at, values) for at, one in enumerate(coefficients[1:]))
            return sum(bends, slope * (values - first))

        return solve_spline(curve, np.array(self.knots), heights - slope * first)


@dataclass(frozen=True)
class Category(TermKind):
    """An indicator for each level but the reference. Its values are positions among the `levels`."""

    levels: tuple[str, ...]
    reference: str | None
    noun = "category"
    effect_form = "level"

    def bases(self, name: str) -> list[Basis]:
        def indicator(code: int, level: str) -> Basis:
            test = "({x} == {level})"
            return Basis(
                f"{name}[{level}]", name, lambda values: values == code, test, test, "({x}={level})", code
            )

        return [indicator(code, level) for code, level in enumerate(self.levels) if level != self.reference]

    def label(self, name: str) -> str:
        return name


@dataclass(frozen=True)
class MissingIndicator(Category):
    """Whether a number was missing, and so stands at its median."""

    levels: tuple[str, ...] = ("no", "yes")
    reference: str | None = "no"

    def bases(self, name: str) -> list[Basis]:
        return [replace(basis, name=name) for basis in super().bases(name)]


LINE, MISSING_INDICATOR = TermKind(), MissingIndicator()
# By the names that `Spec.transforms` holds.
TRANSFORMS = {"square": Square(), "log": Logarithm(), "spline": Spline()}


def transform_named(name: object) -> TermKind:
    if not isinstance(name, str) or name not in TRANSFORMS:
        known = " or ".join(f"“{one}”" for one in sorted(TRANSFORMS))
        raise InputError(f"A transform is {known}, not “{name}”.")
    return TRANSFORMS[name]


def transforms_for(values: Floats) -> dict[str, TermKind]:
    """Those that allow all these values."""
    return {name: kind for name, kind in TRANSFORMS.items() if kind.allows(values).all()}
