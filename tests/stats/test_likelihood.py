import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.special import expit, log_expit

from explorer.stats.estimate import estimate
from explorer.stats.estimators import Estimator
from explorer.stats.firth import penalised
from explorer.stats.likelihood import Cases, Point, evaluate, scores
from explorer.stats.maximiser import Maximiser, Maximum


def make_cases(rows, grouped, seed=0):
    rng = np.random.default_rng(seed)
    x = np.vstack([np.ones(rows), rng.normal(size=(2, rows))])
    trials = rng.integers(1, 6, rows) if grouped else np.ones(rows, int)
    events = rng.binomial(trials, expit(x[1])).astype(float)
    return Cases(
        x, events, trials.astype(float) if grouped else None, rng.normal(size=rows) if grouped else None
    )


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize(("rows", "size"), [(7, 1), (300, 1), (300, 1e4), (130_001, 1)])
def test_agrees_with_the_textbook_formulas(rows, size, grouped):
    cases, beta = make_cases(rows, grouped), np.array([0.3, -1.0, 0.5]) * size
    score = beta @ cases.x + (cases.offset if grouped else 0)
    point = evaluate(cases, beta)
    misses = cases.sizes - cases.events
    assert point.value == pytest.approx(
        cases.events @ log_expit(score) + misses @ log_expit(-score), rel=1e-12
    )
    assert point.gradient == pytest.approx(cases.x @ (cases.events - cases.sizes * expit(score)))
    assert point.information == pytest.approx(
        (cases.x * cases.sizes * expit(score) * expit(-score)) @ cases.x.T
    )


@pytest.mark.parametrize("objective", [evaluate, penalised])
def test_gradients_agree_with_numerical_derivatives(objective):
    cases, beta = make_cases(25, grouped=True), np.array([0.3, -1.0, 0.5])
    numerical = approx_fprime(beta, lambda b: objective(cases, b).value)
    assert objective(cases, beta).gradient == pytest.approx(numerical, rel=1e-4)


def test_equal_rows_get_equal_scores():
    x = np.tile(np.random.default_rng(1).normal(size=(9, 1)), 1003)
    assert len(set(scores(x, np.linspace(-1, 2, 9)))) == 1


def test_firth_adds_a_half_to_each_cell_of_a_two_by_two_table():
    cases = Cases(np.array([[1.0, 1], [0, 1]]), np.array([0.0, 7]), np.array([5.0, 9]))
    assert expit(estimate(cases).beta @ cases.x) == pytest.approx([0.5 / 6, 7.5 / 10])


@pytest.mark.parametrize("rows", [12, 400, 60_000])
def test_firth_finds_what_a_general_optimiser_cannot_improve(rows):
    x = make_cases(rows, grouped=False).x
    cases = Cases(x, (x[1] + x[2] > 0.2).astype(float))

    def loss(beta):
        score = beta @ x
        information = (x * expit(score) * expit(-score)) @ x.T
        return -log_expit(score * (2 * cases.events - 1)).sum() - np.linalg.slogdet(information)[1] / 2

    found = estimate(cases).beta
    assert minimize(loss, found, method="Nelder-Mead").fun == pytest.approx(loss(found), abs=1e-7)


def test_another_estimator_needs_only_its_objective_and_its_maximum():
    def ridge(cases, beta):
        plain = evaluate(cases, beta)
        return Point(beta, plain.value - beta @ beta / 2, plain.gradient - beta, plain.information)

    def maximise(cases, _):
        maximiser = Maximiser(ridge, cases)
        top = maximiser.peak(maximiser.at(np.zeros(cases.terms)))
        return Maximum(top.beta, evaluate(cases, top.beta).value, top.information, maximiser.axes(top))

    x = make_cases(40, grouped=False).x
    cases = Cases(x, (x[1] > 0).astype(float))
    fit = estimate(cases, Estimator("ridge", ridge, maximise, penalised=True, concave=True))
    assert (fit.estimator.name, fit.separation) == ("ridge", "complete")
    assert evaluate(cases, fit.beta).gradient == pytest.approx(fit.beta, abs=1e-4)
