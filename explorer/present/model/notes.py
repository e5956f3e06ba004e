"""What a reader must be told about some of a model's terms."""

from explorer.numeric.splines import spline_cubes
from explorer.present.estimators import estimator_words
from explorer.present.phrases import value_text
from explorer.results.model import Model
from explorer.results.wild_values import furthest_value
from explorer.text import decimals_for, listed


def model_notes(model: Model) -> tuple[str, ...]:
    return *omission_notes(model), *coefficient_notes(model)


def omission_notes(model: Model) -> list[str]:
    constant = "it is the same in every row used"
    redundant = "it is redundant, as the terms before it already determine it"
    return [f"“{one.name}” is left out: {constant if one.constant else redundant}." for one in model.omitted]


def knot_notes(model: Model) -> list[str]:
    return [
        f"“{one.name}” is a restricted cubic spline, with knots at "
        f"{listed([value_text(one, knot) for knot in one.kind.knots], quote=False)}."
        for one in model.design.predictors
        if one.kind.knots
    ]


def spline_notes(model: Model) -> list[str]:
    """The knots, and each added term written out, so that the equation can be worked by hand."""
    splines, notes = [one for one in model.design.predictors if one.kind.knots], []
    for one, where in zip(splines, knot_notes(model), strict=True):
        added = enumerate(one.kind.bases(one.name)[1:])
        formulas = "; ".join(
            f"{basis.name} = {_spline_formula(one.name, one.kind.knots, at)}" for at, basis in added
        )
        notes.append(f"{where} With (z)₊ for z where it is above 0, and otherwise 0: {formulas}.")
    return notes


def _spline_formula(name: str, knots: tuple[float, ...], position: int) -> str:
    """See `spline_column`."""
    (_, own), (second, before), (third, last) = spline_cubes(knots, position)
    span = knots[-1] - knots[0]

    def cube(knot: float) -> str:
        return f"({name} {'+' if knot < 0 else '−'} {abs(round(knot, decimals_for(span) + 3)):.15g})₊³"

    return f"({cube(own)} − {-second:.7g} × {cube(before)} + {third:.7g} × {cube(last)}) / {span:.7g}²"


def coefficient_notes(model: Model, name_rows: bool = True) -> tuple[str, ...]:
    return *_silence(model), *_certainty(model, name_rows)


def _silence(model: Model) -> list[str]:
    if not model.silent_terms:
        return []
    return [
        f"The data say nothing about {listed(model.silent_terms)}, since other terms can set those cases apart. "
        f"The figures for such a term come from {estimator_words(model).whose} penalty alone, "
        "and no effect is stated for it."
    ]


def _certainty(model: Model, name_rows: bool) -> list[str]:
    """A sentence for each row that costs some terms their standard errors."""
    rows, names = model.by_term.rows_at_0_or_1, model.design.names

    def cause(row: int) -> str:
        if not name_rows:
            return "one value lies far from the rest"
        return furthest_value(model.frame, model.sample, model.design, model.cases, row)

    return [
        f"No standard error can be computed for {listed([names[j] for j in rows if rows[j] == row])}, since "
        f"{cause(row)}, a case that the curve fits with certainty. Many estimates then fit equally well: "
        "go by the interval, and check that value."
        for row in dict.fromkeys(rows.values())
    ]
