"""The numbers behind the checks are R's, or those of a slow obvious version."""

import numpy as np
import pytest
from scipy.stats import binom

from explorer import fit
from explorer.present.checks import run_checks
from explorer.stats.added_terms import likelihood_ratio, score_tests, spline
from explorer.stats.diagnostics import overfitting
from explorer.stats.grouping import grouped, hosmer_lemeshow
from explorer.stats.influence import either_tail
from tests.cases import REFERENCE, fit_all, random_table, reference_model

BIRTHS = reference_model("birthwt")


def test_added_terms_are_tested_as_by_rs_anova():
    """Splines are ns() with the same knots, whose straight line the model already has."""
    cases, beta, values = BIRTHS.cases, BIRTHS.estimate.beta, BIRTHS.sample.values
    by_race = np.array([values["age"] * (values["race"] == level) for level in range(3)])
    additions = [spline(one, None) for one in (values["age"], values["lwt"], beta @ cases.x)]
    found = score_tests(cases, beta, [*additions, lambda rows: by_race[:, rows]])
    assert [one.test.df for one in found] == [2] * 4
    rao, deviance = [4.754326, 1.345754, 1.372820, 0.510266], [5.650461, 1.377070, 1.558504, 0.516226]
    assert [one.test.statistic for one in found] == pytest.approx(rao, rel=1e-5)
    assert [likelihood_ratio(cases, beta, one).statistic for one in found] == pytest.approx(
        deviance, abs=1e-4
    )


def test_many_additions_over_many_blocks_are_tested_as_each_is_alone():
    model = fit_all(random_table(20_000, 2))
    noise = np.random.default_rng(1).normal(size=(70, 2, 20_000))
    additions = [lambda rows, one=one: one[:, rows] for one in noise]
    together = score_tests(model.cases, model.estimate.beta, additions)
    alone = [score_tests(model.cases, model.estimate.beta, [one])[0] for one in additions]
    assert [one.test.statistic for one in together] == pytest.approx([one.test.statistic for one in alone])


def test_inflation_and_hosmer_lemeshow_are_rs():
    # The generalised VIF from vcov(), to the power 1 / df.
    factors = [1.038007597, 1.276917223, 1.222677548, 1.3156046, 1.150729487, 1.028438982]
    assert run_checks(BIRTHS).collinearity.factors.tolist() == pytest.approx(factors, rel=1e-6)
    # Pearson's statistic over cut(fitted, quantile(fitted, 0:10 / 10)).
    test = hosmer_lemeshow(grouped(BIRTHS.probabilities, BIRTHS.probabilities, BIRTHS.cases.events, None))
    assert (test.statistic, test.df) == (pytest.approx(10.90722041), 8)


def test_shifts_are_those_of_rs_refits_without_each_row():
    shifts = run_checks(BIRTHS).influence.shifts[:3]
    assert [(one.row, one.term) for one in shifts] == [(14, "ht"), (184, "lwt"), (148, "lwt")]
    assert [one.size for one in shifts] == pytest.approx([0.6278665, 0.4400621, 0.3748253], rel=1e-4)


@pytest.mark.parametrize("trials", [None, "n"])
def test_a_one_step_shift_is_close_to_the_refits(trials):
    frame = random_table(1500, 2).assign(n=3)
    model = fit(frame, "y", ["x0", "x1"], trials=trials)
    top = run_checks(model).influence.shifts[0]
    without = fit(frame.drop(top.row), "y", ["x0", "x1"], trials=trials).coefficients
    moved = (without["estimate"] - model.coefficients["estimate"]) / model.coefficients["std_error"]
    assert top.values is None and top.size == pytest.approx(abs(moved[top.term]), rel=0.02)


def test_binomial_tails_are_sums_of_probabilities():
    events = np.arange(13)
    for gap in (0.5, 2.2, 5.0, 9.0):
        expected = binom.pmf(events, 12, 0.3)[np.abs(events - 3.6) >= gap].sum()
        assert either_tail(*np.array([[12], [0.3], [gap]])) == pytest.approx([expected])


def test_overfitting_is_terms_over_the_models_chi_square():
    known = REFERENCE["birthwt"]["expected"]
    assert overfitting(BIRTHS.cases, BIRTHS.log_likelihood) == pytest.approx(
        7 / (2 * (known["log_likelihood"] - known["null_log_likelihood"]))
    )
