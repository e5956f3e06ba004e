"""Calibration: does the curve have the right shape, so that its probabilities match what happened?

A fit's slope and level are right on its own cases by construction. How they carry to new cases is a matter of size.
"""

from dataclasses import dataclass

import numpy as np

from explorer.present.checks.verdict import (
    SPLIT,
    Check,
    all_clear,
    evidence,
    look,
    skipped,
    test_text,
)
from explorer.results.departures import departures, finding_of
from explorer.results.model import Model
from explorer.stats.added_terms import spline
from explorer.stats.grouping import Groups, calibration_group_count, grouped, hosmer_lemeshow
from explorer.stats.likelihood import Cases, scores
from explorer.stats.profile import ChiSquare
from explorer.text import chance, count_text, percent, quoted

# Hosmer-Lemeshow is the second opinion, for a misfit too ragged for the spline.
_SECOND_ALPHA = 0.005
_FEWEST_EXPECTED = 5
_SATURATED = "The model gives each group of cases its own probability, so there is no curve to test."


@dataclass(frozen=True, eq=False)
class Calibration(Check):
    """`groups` are by fitted probability."""

    groups: Groups | None = None


def check_calibration(model: Model, steady: Cases | None) -> Calibration:
    if model.separation == "complete":
        return Calibration(SPLIT)
    cases, p = model.cases, model.probabilities
    # Rounded, so that groups whose log-odds differ only by the solver's last digits stay tied.
    score = scores(cases.x, model.estimate.beta).round(9)
    if np.ptp(score) < 1e-6:
        return Calibration(skipped("Every case gets the same probability, so there is no curve."))
    if not (found := departures(model, {(): spline(score, cases.trials)}, steady)):
        return Calibration(skipped(_SATURATED))
    shape, tenths = found[0], grouped(p, p, cases.events, cases.trials)
    count = calibration_group_count(cases.total)
    groups = tenths if count == 10 else grouped(p, p, cases.events, cases.trials, count)
    ragged, second_note = _second_opinion(model, tenths, shape.finding == "clear")
    note = f"Test of the curve’s shape: {evidence(shape)} {second_note}"
    if shape.finding != "clear" and not ragged:
        return Calibration(all_clear(shape, "a misfit in the curve"), note, groups)
    return Calibration(look(f"The curve misfits. {_where(model, groups)}"), note, groups)


def untested_calibration(model: Model) -> Calibration:
    """The picture alone, for a fit that has no tests."""
    why = skipped(
        "The tests behind these checks take the fit for the most likely curve, and a penalty moves it off that "
        "on purpose. To run them, choose maximum likelihood under Shrinkage."
    )
    cases, p = model.cases, model.probabilities
    if np.ptp(p) < 1e-6:
        return Calibration(why)
    note = "Shrinkage makes the probabilities less extreme than the shares in the cases that were fitted."
    return Calibration(
        why, note, grouped(p, p, cases.events, cases.trials, calibration_group_count(cases.total))
    )


def _where(model: Model, groups: Groups) -> str:
    """The group whose gap is surest and widest, if any is beyond chance by itself."""
    gaps = (
        groups.residuals * (groups.observed / groups.sizes - groups.places) * (np.abs(groups.residuals) > 2)
    )
    if not gaps.any():
        return "It has the wrong shape, though no one group of cases shows that alone."
    worst = int(gaps.argmax())
    size, events = int(groups.sizes[worst]), int(groups.observed[worst])
    return (
        f"In one group of {count_text(size)} it predicts {chance(groups.places[worst])} "
        f"to be {quoted(model.short_event_name)}, but {percent(events / size)} were."
    )


def _second_opinion(model: Model, tenths: Groups, misfit: bool) -> tuple[bool, str]:
    """Whether Hosmer-Lemeshow alarms, and its result in words that square it with the test of shape."""
    test = hosmer_lemeshow(tenths)
    if test.df < 1:
        return False, ""
    finding = finding_of(model, test, _SECOND_ALPHA)
    sparse = np.minimum(tenths.expected, tenths.sizes - tenths.expected) < _FEWEST_EXPECTED
    # A single surprise in a group that expects almost none can make up the whole statistic.
    solid = hosmer_lemeshow(tenths.take(np.flatnonzero(~sparse)))
    alarms = finding_of(model, ChiSquare(solid.statistic, test.df), _SECOND_ALPHA) == "clear"
    if misfit:
        why = "" if test.p_value < 0.05 else " It often misses a smooth bend."
    elif alarms:
        why = " It finds a misfit too ragged for the first test."
    elif test.p_value >= 0.05:
        why = ""
    else:
        why = {
            "clear": f" It rests on groups that expect under {_FEWEST_EXPECTED} of an outcome, so is unreliable.",
            "trifle": " The gaps are too slight to matter.",
            "chance": f" As a second test, it takes p < {_SECOND_ALPHA} to count.",
        }[finding]
    return alarms, f"Hosmer-Lemeshow: {test_text(test)}{why}"
