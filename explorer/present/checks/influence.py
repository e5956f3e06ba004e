"""Influence: does one row move a coefficient by most of a standard error, and by more than chance would?"""

from dataclasses import dataclass

import numpy as np

from explorer.present.checks.verdict import Check, Verdict, fine, look, skipped
from explorer.results.influence import LARGE_SHIFT, Shift, cases_without, largest_shifts
from explorer.results.levels import SparseLevel, terms_resting_on
from explorer.results.model import Model
from explorer.stats.likelihood import Cases
from explorer.text import counted, number, quoted, shift_text


@dataclass(frozen=True, eq=False)
class Influence(Check):
    """The largest `shifts`, flagged ones first. `steady` is the cases less those, if any are flagged.

    `unnamed` is the verdict in words that name no row.
    """

    shifts: tuple[Shift, ...] = ()
    steady: Cases | None = None
    unnamed: Verdict | None = None


def check_influence(model: Model, sparse: list[SparseLevel]) -> Influence:
    if model.separation == "complete":
        text = "The classes are split perfectly, so the few rows at the boundary set the whole curve."
        return Influence(skipped(text))
    aside = {term for level in sparse for term in terms_resting_on(model, level)}
    aside |= set(np.flatnonzero(np.isnan(model.by_term.errors)).tolist())
    if not (terms := [j for j in range(1, model.cases.terms) if j not in aside]):
        return Influence(skipped("Every term rests on a handful of cases, each of which sways it."))
    shifts = sorted(largest_shifts(model, terms), key=lambda one: (not one.flagged, -one.size))
    flagged, top = [one for one in shifts if one.flagged], shifts[0]
    named = f"row {top.row}" if top.whole else f"one case of row {top.row}"
    note = "How far leaving out each moves the coefficient that it moves most (DFBETAS)."
    if aside:
        note += " Terms of rare levels are left aside: any of their cases sways them."
    return Influence(
        _verdict(shifts, named, bool(aside)),
        note,
        tuple(shifts),
        cases_without(model.cases, flagged) if flagged else None,
        _verdict(shifts, "one row" if top.whole else "one case", bool(aside)),
    )


def _verdict(shifts: list[Shift], case: str, rare_levels: bool) -> Verdict:
    top, more = shifts[0], sum(one.flagged for one in shifts[1:])
    size = f"{shift_text(top.size)} standard errors"
    if top.flagged and top.values:
        before, after = map(number, top.values)
        text = f"Leaving out {case} moves the coefficient of {quoted(top.term)} by {size}, from {before} to {after}."
        return look(text + (f" The fit leans on {counted(more, 'other row')} too." if more else ""))
    moves = f"{case} moves {quoted(top.term)} by {size}"
    if top.size >= LARGE_SHIFT:
        return fine(f"Leaving out {moves}, which chance alone can do in a table like this.")
    opening = "Rare levels aside, no" if rare_levels else "No"
    return fine(f"{opening} single {'row' if top.whole else 'case'} sways the fit. At most, {moves}.")
