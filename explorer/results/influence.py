"""The rows whose removal moves a coefficient furthest, and whether chance would move it as far."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from explorer.numeric import Floats
from explorer.results.cross_validation import refit
from explorer.results.model import Model
from explorer.stats.folds import Subset
from explorer.stats.influence import as_unlikely, deletion_sensitivities, either_tail
from explorer.stats.likelihood import Cases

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


def largest_shifts(model: Model, terms: list[int]) -> list[Shift]:
    """One-step estimates rank the rows, and the model is refitted without each leader."""
    cases, beta, units = model.cases, model.estimate.beta, _units(model)
    values, errors = model.by_term.estimates[terms], model.by_term.errors[terms]
    contrasts = model.scaling.to_user[terms] / errors[:, None]
    sensitivity, which = deletion_sensitivities(cases, model.estimate, contrasts, units)
    score = beta @ cases.x
    p, q, whole = expit(score), expit(-score), units == cases.sizes
    # Where one case of a row is left out, it is of the more surprising outcome that the row has.
    events = np.where(whole, cases.events, np.where(cases.sides == 0, q > p, cases.sides > 0))
    residuals = np.abs(events * q - (units - events) * p)
    sizes = sensitivity * residuals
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
            capable = np.flatnonzero((sensitivity * units >= shift.size) & (np.arange(cases.rows) != i))
            chances = either_tail(units[capable], p[capable], shift.size / sensitivity[capable])
            own = as_unlikely(shift.events, shift.trials, float(refitted @ cases.x[:, i]))
            expected = chances @ (cases.sizes / units)[capable] + own * cases.sizes[i] / units[i]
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


def cases_without(cases: Cases, shifts: list[Shift]) -> Cases:
    """The same rows, less these cases. A row may be left with no trials."""
    events, trials = cases.events.astype(float), cases.sizes.astype(float)
    for shift in shifts:
        events[shift.position] -= shift.events
        trials[shift.position] -= shift.trials
    return replace(cases, events=events, trials=trials)


def _refit_without(model: Model, shift: Shift) -> Floats:
    rest = cases_without(model.cases, [shift])
    rows = np.flatnonzero(rest.sizes)
    trials = None if model.cases.trials is None else rest.sizes[rows]
    return refit(model, Subset(rows, rest.events[rows], trials))
