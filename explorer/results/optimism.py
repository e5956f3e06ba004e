"""Harrell's bootstrap, as in rms's `validate`: how much better a model looks on its own cases than on new ones.

The model is refitted to each resample, which stands in for the sample, and judged on the sample, which stands
in for the population. Knots, medians and levels stay as they are. Where rms drops a resample or keeps runaway
coefficients, this does what fitting that table would do:

separated     it gets Firth's fit
incomplete    it lacks a level, or cannot tell two terms apart; that term gets 0
of one class  nothing can be fitted, so it is left out
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.reweighted import Rankings
from explorer.numeric import Floats, Mask
from explorer.numeric.resampling import batch_sizes, draw_cases, draw_groups, generators
from explorer.results.cross_validation import refit
from explorer.results.model import Model
from explorer.stats.blocks import own_threads
from explorer.stats.folds import Subset
from explorer.stats.goodness import brier
from explorer.stats.likelihood import Cases, evaluate, scores
from explorer.stats.maximum_likelihood import plain_fit
from explorer.stats.scaling import standardise
from explorer.stats.separation import proves_overlap
from explorer.stats.stacks import stacked_tops

REPEATS = 200
MEASURES = ("auc", "calibration_slope", "brier")
# Log-odds that differ by no more than this are the same but for the solver's rounding.
_FLAT = 1e-6
# In rows times terms squared. A larger table is refitted as quickly one resample at a time.
_MOST_STACKED = 3_000_000
# Any resample may turn out separated and slow, and progress shows only between batches.
_MOST_AT_ONCE = 25


@dataclass(frozen=True, eq=False)
class Refits:
    """By resample. `gaps` (resamples, MEASURES) is the refit's figure on its own cases less that on the sample."""

    gaps: Floats
    separated: Mask
    incomplete: Mask

    def singly(self) -> Iterator["Refits"]:
        return map(Refits, self.gaps[:, None], self.separated[:, None], self.incomplete[:, None])


@dataclass(frozen=True, eq=False, repr=False)
class Optimism(Mapping[str, float]):
    """The corrected MEASURES. One is NaN where most resamples give it no value, and so is a flat model's slope.

    apparent  the same on the model's own cases
    errors    the standard error that comes of stopping at `repeats` resamples
    used      how many resamples gave each a value. A refit that is flat, or separates the sample, has no slope
    """

    corrected: dict[str, float]
    apparent: dict[str, float]
    errors: dict[str, float]
    used: dict[str, int]
    repeats: int
    separated: int
    incomplete: int

    @property
    def of_one_class(self) -> int:
        return self.repeats - self.used["auc"]

    def __getitem__(self, name: str) -> float:
        return self.corrected[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.corrected)

    def __len__(self) -> int:
        return len(self.corrected)

    def __repr__(self) -> str:
        return repr(self.corrected)


def validate(model: Model, repeats: int = REPEATS, seed: int = 0) -> Optimism:
    return optimism_of(model, batches(model, repeats, seed))


def batches(model: Model, repeats: int = REPEATS, seed: int = 0) -> Iterator[Refits]:
    """The resamples, a few at a time. A grouped row's cases are drawn one by one."""
    cases, [rng] = model.cases, generators(seed, 1)
    for size in batch_sizes(repeats, cases.rows, _MOST_AT_ONCE if _can_stack(model) else 1):
        if cases.trials is None:
            trials = draw_cases(rng, cases.rows, size).astype(float)
            yield refits(model, trials * cases.events, trials)
        else:
            drawn = draw_groups(rng, np.append(cases.events, cases.trials - cases.events), size)
            events, others = np.split(drawn.astype(float), 2, axis=1)
            yield refits(model, events, events + others)


def is_small(model: Model) -> bool:
    return model.cases.rows * model.cases.terms**2 <= _MOST_STACKED


def _can_stack(model: Model) -> bool:
    return is_small(model) and not (model.estimator.penalised or model.estimate.ill_conditioned)


def apparent_of(model: Model) -> dict[str, float]:
    cases = model.cases
    return {
        "auc": Cutoffs(model.counts).auc,
        "calibration_slope": calibration_slope(cases, scores(cases.x, model.estimate.beta)),
        "brier": brier(model.probabilities, cases.events, cases.sizes),
    }


def optimism_of(model: Model, parts: Iterable[Refits], apparent: dict[str, float] | None = None) -> Optimism:
    """The `apparent` figures, which only save time, less the mean gaps.

    As in rms, a fit's own slope is taken for 1 even if it is penalised.
    """
    found, apparent = list(parts), apparent or apparent_of(model)
    gaps = np.concatenate([one.gaps for one in found])
    sloped = np.ptp(logit(model.counts.scores[[0, -1]])) > _FLAT
    starts = apparent | {"calibration_slope": 1.0 if sloped else np.nan}
    corrected, errors, used = {}, {}, {}
    for name, column in zip(MEASURES, gaps.T, strict=True):
        known = column[~np.isnan(column)]
        used[name], enough = len(known), 2 * len(known) > len(column)
        corrected[name] = starts[name] - float(known.mean()) if enough else np.nan
        errors[name] = float(known.std(ddof=1) / np.sqrt(len(known))) if len(known) > 1 else np.nan
    return Optimism(
        corrected,
        apparent,
        errors,
        used,
        len(gaps),
        sum(int(one.separated.sum()) for one in found),
        sum(int(one.incomplete.sum()) for one in found),
    )


def refits(model: Model, events: Floats, trials: Floats) -> Refits:
    """Of the resamples that have these events and cases (resamples, rows)."""
    cases, repeats = model.cases, len(events)
    found = Refits(np.full((repeats, 3), np.nan), np.zeros(repeats, bool), np.zeros(repeats, bool))
    fitted = np.flatnonzero(events.any(axis=1) & (trials > events).any(axis=1))
    if not len(fitted):
        return found
    events, trials = events[fitted], trials[fitted]
    with own_threads(trials.size * cases.terms**2):
        betas, slopes = _plain_refits(model, events, trials)
        for at in np.flatnonzero(np.isnan(betas[:, 0])):
            rows = np.flatnonzero(trials[at])
            drawn = Subset(rows, events[at, rows], trials[at, rows])
            betas[at] = refit(model, drawn)
            found.separated[fitted[at]], found.incomplete[fitted[at]] = _trouble(model, drawn, betas[at])
        log_odds = np.array([scores(cases.x, beta) for beta in betas])
        for at in np.flatnonzero(np.isnan(slopes)):
            slopes[at] = calibration_slope(cases, log_odds[at])
        found.gaps[fitted] = _gaps(cases, events, trials, expit(log_odds), slopes)
    return found


def _gaps(cases: Cases, events: Floats, trials: Floats, p: Floats, slopes: Floats) -> Floats:
    ranked, sizes = Rankings(p), cases.sizes
    squares = [
        brier(*own) - brier(own[0], cases.events, sizes) for own in zip(p, events, trials, strict=True)
    ]
    return np.column_stack(
        [ranked.aucs(events, trials) - ranked.aucs(cases.events, sizes), 1 - slopes, squares]
    )


def _plain_refits(model: Model, events: Floats, trials: Floats) -> tuple[Floats, Floats]:
    """The coefficients and calibration slopes that can be found all at once. They are NaN where care is needed."""
    cases, fitted = model.cases, model.estimate
    betas, slopes = np.full((len(events), cases.terms), np.nan), np.full(len(events), np.nan)
    if not _can_stack(model):
        return betas, slopes
    # Newton's first move needs no new pass over the rows, if it borrows the model's curvature.
    starts = fitted.beta + (events - trials * model.probabilities) @ cases.x.T @ fitted.covariance
    tops = stacked_tops(cases.x, events, trials, starts)
    found = np.flatnonzero(tops.arrived & [proves_overlap(cases, one) for one in tops.points()])
    betas[found] = (tops.beta + tops.move)[found]
    log_odds = betas[found] @ cases.x
    if (sloped := np.ptp(log_odds, axis=1) > _FLAT).any():
        x = np.stack(np.broadcast_arrays(1.0, log_odds[sloped]), axis=1)
        tops = stacked_tops(x, cases.events, cases.trials, np.tile([0.0, 1.0], (len(x), 1)))
        slopes[found[sloped]] = np.where(tops.arrived, (tops.beta + tops.move)[:, 1], np.nan)
    return betas, slopes


def _trouble(model: Model, drawn: Subset, beta: Floats) -> tuple[bool, bool]:
    """Whether the resample is separated, and whether it is incomplete."""
    cases = Cases(model.cases.x.take(drawn.rows, axis=1), drawn.events, drawn.trials)
    if model.shrunk:  # the lasso and ridge are troubled by nothing but a constant term
        return False, bool((np.ptp(cases.x, axis=1) == 0)[np.ptp(model.cases.x, axis=1) > 0].any())
    if proves_overlap(cases, evaluate(cases, beta)):
        return False, False
    x = standardise(list(cases.x[1:]), cases.rows)[1]
    return plain_fit(Cases(x, cases.events, cases.trials), None).separation != "none", len(x) < cases.terms


def calibration_slope(cases: Cases, score: Floats) -> float:
    """Of the outcome on these log-odds. NaN if they are all alike, or separate the classes."""
    if np.ptp(score) <= _FLAT:
        return np.nan
    scaling, x = standardise([score], cases.rows)
    fitted = plain_fit(Cases(x, cases.events, cases.trials), scaling.working(np.array([0.0, 1.0])))
    if fitted.separation != "none":
        return np.nan
    top = fitted.point
    return float(scaling.user(top.beta if fitted.ill_conditioned else top.beta + top.move)[1])
