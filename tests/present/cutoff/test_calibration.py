import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

from explorer.cutoff.scored_rows import ScoredRows
from explorer.present.cutoff.views.calibration import calibration_figures, calibration_verdict
from explorer.results.calibration import calibration_of
from tests.cases import data_path


def calibration(p, events, trials=None):
    p, events = np.asarray(p, dtype=float), np.asarray(events, dtype=float)
    return calibration_of(ScoredRows(np.arange(len(p)), p, events, trials and np.array(trials, dtype=float)))


def verdict(distort, size=4000, seed=0):
    rng = np.random.default_rng(seed)
    true = expit(rng.normal(-1, 1.2, size))
    return calibration_verdict(calibration(distort(true), rng.random(size) < true), "ill")


def test_slope_intercept_and_brier_match_r():
    births = pd.read_csv(data_path("birthwt.csv"))
    found = calibration(expit(1 - births.lwt / 40 + births.smoke), births.low)
    # confint.default of glm(low ~ qlogis(p), binomial) and glm(low ~ offset(qlogis(p)), binomial); rms::val.prob
    assert list(vars(found.slope).values()) == pytest.approx([0.5860220, 0.2063070, 0.9657370], abs=1e-6)
    assert list(vars(found.intercept).values()) == pytest.approx([0.9141756, 0.5847340, 1.2436173], abs=1e-6)
    assert (found.brier, found.predicted) == pytest.approx((0.226096742069, 0.167345666524))


def test_a_score_of_4_percent_against_16_is_four_times_too_low():
    found = calibration([0.02, 0.06], [45, 115], [500, 500])
    assert calibration_verdict(found, "ill")[1] == (
        "The probabilities average 4.0%, and 16.0% were “ill”: they are 4.0 times too low."
    )


@pytest.mark.parametrize(
    ("distort", "faulty", "words"),
    [
        (lambda p: p, False, "No clear sign of a fault."),
        (lambda p: expit(logit(p) + 0.4), True, "they are too high"),
        (lambda p: expit(2 * logit(p)), True, "too extreme"),
        (lambda p: expit(0.5 * logit(p)), True, "too timid"),
        (lambda p: 1 - p, True, "backwards"),
    ],
)
def test_the_verdict_names_the_fault(distort, faulty, words):
    found = verdict(distort)
    assert found[0] == faulty
    assert words in found[1]


def test_a_bend_that_leaves_the_level_and_the_slope_right_is_found():
    found = calibration([0.2, 0.5, 0.8], [100, 160, 340], [400] * 3)
    assert "in one group of 400 they average 50.0%, and 40.0% were" in calibration_verdict(found, "ill")[1]


def test_true_probabilities_are_seldom_faulted_and_a_trifle_is_called_one():
    assert sum(verdict(lambda p: p, 300, seed)[0] for seed in range(200)) <= 28
    assert "too little to matter" in verdict(lambda p: expit(logit(p) + 0.05), 100_000)[1]


def test_certain_cases_are_counted_apart():
    p, events = [0.2, 0.4, 0.6, 0.8] * 5, [0, 1, 0, 1] * 5
    found = calibration([*p, 0, 1, 1], [*events, 1, 1, 1])
    assert found.slope == calibration(p, events).slope
    assert "1 case with a probability of exactly 0 or 1 had the other" in calibration_verdict(found, "a")[1]
    assert "without the 3 cases at exactly 0 or 1" in calibration_figures(found)


@pytest.mark.parametrize(
    ("p", "events", "faulty"),
    [
        ([0, 1, 0, 1], [0, 1, 0, 1], False),
        ([0] * 40, [0, 1] * 20, True),
        ([0.5] * 4, [0, 1, 0, 1], False),
        ([0.1, 0.2, 0.8, 0.9], [0, 0, 1, 1], False),
        ([1e-300] * 40, [0, 1] * 20, True),
    ],
)
def test_a_slope_that_does_not_exist_is_undefined(p, events, faulty):
    found = calibration(p, events)
    assert calibration_figures(found).startswith("Slope undefined")
    assert calibration_verdict(found, "a")[0] == faulty
