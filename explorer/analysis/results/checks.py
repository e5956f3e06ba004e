"""Five checks of a model. Each gives a one-line verdict and the numbers behind its picture."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import expit

from explorer.analysis.folds import Validation
from explorer.analysis.model import Model
from explorer.analysis.results.landmarks import Landmarks
from explorer.analysis.results.phrases import p_phrase
from explorer.analysis.results.tables import term_groups
from explorer.analysis.words import fixed, number
from explorer.cutoff.metrics import wilson
from explorer.data.wording import counted, listed, rows_named
from explorer.model.agreement import Groups, bend, calibration_line, grouped, hosmer_lemeshow
from explorer.model.influence import cooks_distances, inflation_factors
from explorer.model.likelihood import Floats, evaluate
from explorer.model.profile import ChiSquare

GOOD_SLOPES = (0.8, 1.25)
GOOD_INTERCEPT = 0.2
HIGH_VIF = 5
HIGH_COOK = 0.5
EVENTS_PER_TERM = 10
# A group of cases whose share is surely further than this from its prediction is miscalibrated.
_GAP = 0.05
# On many rows any bend is significant; one smaller than this, in log-odds, does not matter.
_SMALL_BEND = 0.1
_MOST_ROWS_KEPT = 200

STATUS_WORDS = {"fine": "Fine", "look": "Take a look", "skipped": "Not checked"}


@dataclass(frozen=True)
class Verdict:
    status: Literal["fine", "look", "skipped"]
    text: str


@dataclass(frozen=True, eq=False)
class Calibration:
    """Of the cross-validated probabilities. `limits` are those of each group's share of events."""

    verdict: Verdict
    groups: Groups
    limits: tuple[Floats, Floats]
    intercept: float
    slope: float


@dataclass(frozen=True, eq=False)
class Bend:
    predictor: str
    test: ChiSquare
    size: float
    groups: Groups
    dated: bool


def calibration(validation: Validation) -> Calibration:
    events, trials, p = validation.events, validation.trials, expit(validation.scores)
    intercept, slope = calibration_line(validation.scores, events, trials)
    total = len(p) if trials is None else trials.sum()
    groups = grouped(p, p, events, trials, int(np.clip(total // 25, 3, 10)))
    low, high = wilson(groups.observed, groups.sizes)
    sizes = f"slope {fixed(slope, 2)}, intercept {fixed(intercept, 2)}"
    if np.isnan(slope):
        verdict = Verdict(
            "skipped", "No slope exists: held-out cases are split perfectly, or all score alike."
        )
    elif not GOOD_SLOPES[0] <= slope <= GOOD_SLOPES[1]:
        how = "no guide to the outcome" if slope <= 0 else "too extreme" if slope < 1 else "too cautious"
        verdict = Verdict("look", f"On new cases the probabilities are {how} ({sizes}).")
    elif abs(intercept) > GOOD_INTERCEPT:
        verdict = Verdict(
            "look", f"On new cases the probabilities run {'low' if intercept > 0 else 'high'} ({sizes})."
        )
    elif np.maximum(low - groups.places, groups.places - high).max() > _GAP:
        verdict = Verdict("look", f"Right on the whole ({sizes}), but off for part of the range.")
    else:
        verdict = Verdict("fine", f"The probabilities hold up on new cases ({sizes}).")
    return Calibration(verdict, groups, (low, high), intercept, slope)


def hosmer_lemeshow_note(model: Model) -> str:
    test = hosmer_lemeshow(model.probabilities, model.cases.events, model.cases.trials)
    if test.df < 1:
        return "Hosmer-Lemeshow is undefined: the fitted probabilities form fewer than three groups."
    return (
        f"Hosmer-Lemeshow, on the fitted probabilities: χ² = {fixed(test.statistic, 2)}, df = {test.df}, "
        f"{p_phrase(test.p_value)}. It decides no verdict."
    )


def bendable(landmarks: Landmarks) -> list[str]:
    """The predictors whose line can be checked. Completely separated cases fit any steep enough line."""
    spreads = {} if landmarks.model.separation == "complete" else landmarks.spreads
    return [name for name, one in spreads.items() if not one.discrete]


def bend_of(model: Model, name: str) -> Bend:
    values, cases = model.sample.values[name], model.cases
    scaled = np.log(values) if dict(model.spec.transforms).get(name) == "log" else values
    count = int(np.clip(cases.total // 20, 4, 10))
    groups = grouped(values, model.probabilities, cases.events, cases.trials, count)
    return Bend(name, *bend(cases, model.estimate.beta, scaled), groups, model.design.predictor(name).dated)


def _bent(bends: list[Bend]) -> list[Bend]:
    """Those with a bend that matters and is beyond chance, allowing for how many were tested. Worst first."""
    found = [one for one in bends if one.test.p_value < 0.05 / len(bends) and one.size > _SMALL_BEND]
    return sorted(found, key=lambda one: one.test.p_value)


def worst_bend(bends: list[Bend]) -> Bend | None:
    return next(iter(_bent(bends) or bends), None)


def linearity_verdict(model: Model, bends: list[Bend]) -> Verdict:
    if model.separation == "complete":
        return Verdict("skipped", "The classes are split perfectly, so no bend can show.")
    if not bends:
        return Verdict("skipped", "No predictor is a number with over two values, so nothing can bend.")
    if not (found := _bent(bends)):
        return Verdict("fine", "No clear sign that the log-odds bend away from the model.")
    advice = "" if found[0].predictor in dict(model.spec.transforms) else " Try a square or a logarithm."
    return Verdict(
        "look",
        f"The log-odds bend away from the model along {listed([one.predictor for one in found])}.{advice}",
    )


def inflation(model: Model) -> pd.Series:
    """VIF by predictor, among the main effects: an interaction or a square repeats its parts by design."""
    groups = {names[0]: terms for names, terms in term_groups(model).items() if len(names) == 1}
    end = 1 + sum(map(len, groups.values()))
    information = model.estimate.information
    if model.separation != "none":  # the fit's weights rest on the few rows at the boundary
        information = evaluate(model.cases, np.zeros(model.cases.terms)).information
    factors = inflation_factors(
        information[:end, :end], model.scaling.to_user[:end, :end], list(groups.values())
    )
    return pd.Series(factors, list(groups), name="vif")


def collinearity_verdict(factors: pd.Series) -> Verdict:
    if len(factors) < 2:
        return Verdict("skipped", "With one predictor there is nothing for it to repeat.")
    largest = f"largest VIF {number(factors.max())}"
    if high := list(factors.index[factors > HIGH_VIF]):
        return Verdict("look", f"The effect of {listed(high)} is hard to tell from the others’ ({largest}).")
    return Verdict("fine", f"The predictors do not repeat each other much ({largest}).")


def influence(model: Model) -> pd.Series:
    """The largest Cook's distances, descending, by the file's row number."""
    distances = cooks_distances(model.cases, model.estimate)
    top = np.sort(np.argpartition(-distances, min(_MOST_ROWS_KEPT, len(distances)) - 1)[:_MOST_ROWS_KEPT])
    return pd.Series(distances[top], model.sample.row_numbers[top]).sort_values(
        ascending=False, kind="stable"
    )


def influence_verdict(distances: pd.Series, name_rows: bool = True) -> Verdict:
    largest = f"largest Cook’s distance {number(distances.iloc[0], 2)}"
    if high := list(distances.index[distances > HIGH_COOK]):
        rows = rows_named(high) if name_rows else counted(len(high), "row")
        return Verdict("look", f"The fit leans heavily on {rows} ({largest}).")
    where = f", in row {distances.index[0]}" if name_rows else ""
    return Verdict("fine", f"No single case sways the fit ({largest}{where}).")


def class_sizes(model: Model) -> tuple[int, int, int]:
    """The events, the non-events, and how many of each the model's terms call for."""
    events = int(model.cases.events.sum())
    return events, model.observations - events, EVENTS_PER_TERM * len(model.design.terms)


def size_verdict(model: Model) -> Verdict:
    events, others, needed = class_sizes(model)
    fewer, name = min((events, model.sample.event), (others, model.sample.non_event))
    have = f"{counted(fewer, 'case')} of “{name}” for {counted(len(model.design.terms), 'term')}"
    if fewer >= needed:
        return Verdict("fine", f"Enough: {have}.")
    advice = "" if model.method == "firth" else " Firth’s method lessens the bias."
    return Verdict("look", f"Only {have}, so the estimates are unsteady.{advice}")
