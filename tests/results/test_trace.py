from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from explorer import InputError, fit, read_table
from tests.cases import data_path, fit_all, random_table, reference_model


@pytest.mark.parametrize("solver", ["search", "gradient", "newton"])
@pytest.mark.parametrize("name", ["challenger", "penguins-sex", "menarche"])
def test_every_solver_climbs_to_the_reported_fit(name, solver):
    model = reference_model(name)
    trace = model.trace(solver)
    assert trace.stop == "arrived"
    assert trace.log_likelihood[-1] == pytest.approx(model.log_likelihood, abs=1e-6)
    assert (np.diff(trace.log_likelihood) > -1e-9).all()
    assert trace.coefficients.iloc[-1].to_numpy() == pytest.approx(
        model.coefficients.estimate.to_numpy(), rel=3e-5
    )


@pytest.mark.parametrize("solver", ["search", "gradient", "newton"])
def test_a_solver_takes_nothing_from_the_answer(solver):
    model = reference_model("challenger")
    other = fit(
        model.frame[:15], model.spec.outcome, model.spec.predictors, positive=model.spec.positive or None
    )
    misled = replace(model, estimate=replace(other.estimate, separation="complete"))
    assert misled.trace(solver).coefficients.equals(model.trace(solver).coefficients)


@pytest.mark.parametrize("solver", ["search", "gradient"])
@pytest.mark.parametrize("seed", range(12))
def test_steep_and_lopsided_drawings_are_climbed(seed, solver):
    rng = np.random.default_rng(seed)
    x = rng.random((60, 1 + seed % 2)) ** 2
    model = fit_all(
        pd.DataFrame(x).add_prefix("x").assign(y=rng.random(60) < expit(15 * (x.mean(axis=1) - 0.55)))
    )
    assert model.trace(solver).stop == ("arrived" if model.separation == "none" else "separated")


def test_the_ten_people_climb_from_the_worked_curve():
    frame = read_table(data_path("offer.csv")).frame
    trace = fit(frame, "purchased", ["age"]).trace("search", start=[-7.44, 0.155])
    assert np.exp(trace.log_likelihood[0]) == pytest.approx(0.000199, abs=5e-7)
    assert trace.log_likelihood[-1] == pytest.approx(-6.003739, abs=1.5e-6)
    for (intercept, slope), value in zip(trace.coefficients.to_numpy(), trace.log_likelihood, strict=True):
        p = expit(intercept + slope * frame.age)
        assert np.log(p.where(frame.purchased == "Yes", 1 - p)).sum() == pytest.approx(value)
    assert all(other.value <= step.point.value for step in trace.path.steps for other in step.rejected)


def test_a_large_learning_rate_overshoots_and_stops_at_the_cap():
    trace = reference_model("challenger").trace("gradient", learning_rate=100)
    assert (np.diff(trace.log_likelihood) < 0).any()
    assert trace.stop == "cap"
    assert np.isfinite(trace.log_likelihood).all()


@pytest.mark.parametrize("solver", ["search", "newton"])
def test_a_hopeless_start_still_arrives(solver):
    model = reference_model("challenger")
    trace = model.trace(solver, start={"Intercept": -3000, "Temperature": 90})
    assert trace.log_likelihood[-1] == pytest.approx(model.log_likelihood, abs=1e-6)


@pytest.mark.parametrize("solver", ["search", "gradient", "newton"])
def test_separated_data_steepen_without_arriving(solver):
    trace = fit_all(pd.DataFrame({"x": range(8), "y": [0] * 4 + [1] * 4})).trace(solver)
    assert trace.stop == "separated"
    assert trace.coefficients.x.iloc[-1] > trace.coefficients.x.iloc[2] > 0


def test_with_firth_chosen_the_solvers_still_find_the_plain_maximum():
    frame = random_table(30, 1)
    trace = fit_all(frame, method="firth").trace("search")
    assert trace.log_likelihood[-1] == pytest.approx(fit_all(frame).log_likelihood, abs=1e-6)


@pytest.mark.parametrize(
    "options",
    [{"solver": "search"}, {"solver": "magic"}, {"start": [1]}, {"start": {"z": 1}}, {"learning_rate": 0}],
)
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError):
        reference_model("titanic").trace(**options)
