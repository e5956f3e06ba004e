"""Influence: does one row move a coefficient by most of a standard error, and by more than chance would?"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from explorer.present.checks.sparse import SparseLevel
from explorer.present.checks.verdict import Check, Verdict
from explorer.results.cross_validation import Part, refit
from explorer.results.model import Model
from explorer.stats.influence import as_unlikely, either_tail, pulls
from explorer.stats.likelihood import Cases, Floats
from explorer.text import counted, fixed, number, quoted

# In standard errors: a shift that matters.
LARGE_SHIFT = 0.7
# A large shift is flagged if fewer cases than this would be expected to give one, were the model true.
_RARE = 0.04
# Under this, the one-step estimate is close to the refit's.
_WORTH_A_REFIT = 0.35
_MOST_REFITS = 5
_MOST_SHOWN = 8
# A row of trials is left out whole up to this size and share. Any fit moves without a larger one.
_MOST_TRIALS, _LARGEST_SHARE = 100, 0.02


@dataclass(frozen=True)
class Shift:
    """What leaving out a row, or one case of it, does to the coefficient that it moves most.

    position  the row's place among those in use; `row` is its number in the file
    events    among the `trials` that are left out, which may be the `whole` row
    size      in the coefficient's standard errors (DFBETAS)
    values    the coefficient with and without them, if the model was refitted
    """

    position: int
    row: int
    events: float
    trials: float
    whole: bool
    term: str
    size: float
    values: tuple[float, float] | None = None
    flagged: bool = False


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
        return Influence(Verdict("skipped", text))
    aside = {term for level in sparse for term in level.terms}
    aside |= set(np.flatnonzero(np.isnan(model.by_term.errors)).tolist())
    if not (terms := [j for j in range(1, model.cases.terms) if j not in aside]):
        return Influence(
            Verdict("skipped", "Every term rests on a handful of cases, each of which sways it.")
        )
    shifts = sorted(_largest_shifts(model, terms), key=lambda one: (not one.flagged, -one.size))
    flagged, top = [one for one in shifts if one.flagged], shifts[0]
    named = f"row {top.row}" if top.whole else f"one case of row {top.row}"
    note = "How far leaving out each moves the coefficient that it moves most (DFBETAS)."
    if aside:
        note += " Terms of rare levels are left aside: any of their cases sways them."
    return Influence(
        _verdict(shifts, named, bool(aside)),
        note,
        tuple(shifts),
        _without(model.cases, flagged) if flagged else None,
        _verdict(shifts, "one row" if top.whole else "one case", bool(aside)),
    )


def shift_text(size: float) -> str:
    return fixed(size, 2) if 0.1 <= size < 10 else number(size, 2)


def _verdict(shifts: list[Shift], case: str, rare_levels: bool) -> Verdict:
    top, more = shifts[0], sum(one.flagged for one in shifts[1:])
    size = f"{shift_text(top.size)} standard errors"
    if top.flagged and top.values:
        before, after = map(number, top.values)
        text = f"Leaving out {case} moves the coefficient of {quoted(top.term)} by {size}, from {before} to {after}."
        return Verdict(
            "look", text + (f" The fit leans on {counted(more, 'other row')} too." if more else "")
        )
    moves = f"{case} moves {quoted(top.term)} by {size}"
    if top.size >= LARGE_SHIFT:
        return Verdict("fine", f"Leaving out {moves}, which chance alone can do in a table like this.")
    opening = "Rare levels aside, no" if rare_levels else "No"
    return Verdict(
        "fine", f"{opening} single {'row' if top.whole else 'case'} sways the fit. At most, {moves}."
    )


def _largest_shifts(model: Model, terms: list[int]) -> list[Shift]:
    """One-step estimates rank the rows, and the model is refitted without each leader."""
    cases, beta, units = model.cases, model.estimate.beta, _units(model)
    values, errors = model.by_term.estimates[terms], model.by_term.errors[terms]
    contrasts = model.scaling.to_user[terms] / errors[:, None]
    pull, which = pulls(cases, model.estimate, contrasts, units)
    score = beta @ cases.x
    p, q, whole = expit(score), expit(-score), units == cases.sizes
    # Where one case of a row is left out, it is of the more surprising outcome that the row has.
    events = np.where(whole, cases.events, np.where(cases.sides == 0, q > p, cases.sides > 0))
    residuals = np.abs(events * q - (units - events) * p)
    sizes = pull * residuals
    leaders = np.sort(np.argpartition(-sizes, min(_MOST_SHOWN, cases.rows) - 1)[:_MOST_SHOWN])
    leaders = leaders[np.argsort(-sizes[leaders], kind="stable")]
    names = [model.design.names[j] for j in terms]
    found: list[Shift] = []
    for i, row in zip(leaders.tolist(), model.sample.row_numbers[leaders].tolist(), strict=True):
        shift = Shift(i, row, events[i], units[i], bool(whole[i]), names[which[i]], float(sizes[i]))
        if len(found) < _MOST_REFITS and shift.size > _WORTH_A_REFIT:
            refitted = _refit_without(model, shift)
            moves = np.abs(contrasts @ (refitted - beta))
            j = int(moves.argmax())
            # How many would shift the fit as far, were the model true. This row cannot vouch for itself.
            rivals = np.flatnonzero((pull * units >= shift.size) & (np.arange(cases.rows) != i))
            chances = either_tail(units[rivals], p[rivals], shift.size / pull[rivals])
            own = as_unlikely(shift.events, shift.trials, float(refitted @ cases.x[:, i]))
            expected = chances @ (cases.sizes / units)[rivals] + own * cases.sizes[i] / units[i]
            flagged = bool(moves[j] >= (LARGE_SHIFT if expected < _RARE else _huge_shift(cases)))
            both = float(values[j]), float(model.scaling.user(refitted)[terms[j]])
            shift = replace(shift, term=names[j], size=float(moves[j]), values=both, flagged=flagged)
        found.append(shift)
    return found


def _huge_shift(cases: Cases) -> float:
    """A shift that deserves a look even if chance could give it. Chance gives more with many terms or few rows."""
    return float(np.clip(min(4 * np.sqrt(200 / cases.rows), 0.8 + 0.32 * (cases.terms - 1)), 1.5, 4))


def _units(model: Model) -> Floats:
    """How many of each row's cases are left out together. A slip in a row of trials affects them all."""
    sizes = model.cases.sizes
    small = sizes <= min(_MOST_TRIALS, _LARGEST_SHARE * model.cases.total)
    return np.where(small & model.spec.counts_events, sizes, 1)


def _without(cases: Cases, shifts: list[Shift]) -> Cases:
    """The same rows, less these cases. A row may be left with no trials."""
    events, trials = cases.events.astype(float), cases.sizes.astype(float)
    for shift in shifts:
        events[shift.position] -= shift.events
        trials[shift.position] -= shift.trials
    return replace(cases, events=events, trials=trials)


def _refit_without(model: Model, shift: Shift) -> Floats:
    rest = _without(model.cases, [shift])
    rows = np.flatnonzero(rest.sizes)
    trials = None if model.cases.trials is None else rest.sizes[rows]
    return refit(model, Part(rows, rest.events[rows], trials))
