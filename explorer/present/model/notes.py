"""What a reader of the coefficients must be told about some of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer.results.wild_values import furthest_value
from explorer.text import listed

if TYPE_CHECKING:
    from explorer.results.model import Model


def coefficient_notes(model: Model, name_rows: bool = True) -> tuple[str, ...]:
    return *_silence(model), *_certainty(model, name_rows)


def _silence(model: Model) -> list[str]:
    terms = zip(model.design.names[1:], model.scaling.to_user[1:], strict=True)
    if not (silent := [name for name, contrast in terms if model.is_silent_on(contrast)]):
        return []
    return [
        f"The data say nothing about {listed(silent)}, since other terms can set those cases apart. "
        "The figures for such a term come from Firth’s penalty alone, and no effect is stated for it."
    ]


def _certainty(model: Model, name_rows: bool) -> list[str]:
    """A sentence for each row that costs some terms their standard errors."""
    rows, names = model.by_term.certain_rows, model.design.names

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
