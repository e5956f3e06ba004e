"""Intervals, tests and measures against R's figures, statsmodels and slow, obvious versions."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import brier_score_loss

from explorer import fit
from explorer.present.model import tables
from explorer.results.inference import hypotheses, infer
from tests.cases import REFERENCE, fit_all, random_table, reference_model

ORDINARY = [name for name, case in REFERENCE.items() if "ci_low" in case["expected"]]


def statistics(model):
    return {tables.hypothesis_name(model, one): one.test(model).statistic for one in hypotheses(model)}


@pytest.mark.parametrize("name", ORDINARY)
def test_intervals_tests_and_measures_are_rs(name):
    model, expected = reference_model(name), REFERENCE[name]["expected"]
    limits, found = model.intervals(), statistics(model)
    assert limits["low"].to_dict() == pytest.approx(expected["ci_low"], rel=1e-6)
    assert limits["high"].to_dict() == pytest.approx(expected["ci_high"], rel=1e-6)
    whole = 2 * (expected["log_likelihood"] - expected["null_log_likelihood"])
    assert found.pop(tables.WHOLE_MODEL) == pytest.approx(whole, rel=1e-6)
    assert found == pytest.approx(expected["likelihood_ratio"], rel=1e-6)
    for key in ("aic", "brier", "null_log_likelihood"):
        assert model.summary[key] == pytest.approx(expected[key], rel=1e-6)


def test_drop1_with_a_square_a_logarithm_and_an_interaction():
    model = fit(
        reference_model("birthwt").frame,
        "low",
        ["age", "lwt", "race", "smoke"],
        categorical=["race"],
        transforms={"age": "square", "lwt": "log"},
        interactions=[("lwt", "race")],
    )
    # drop1(glm(low ~ age + I(age^2) + log(lwt) * race + smoke)), and the deviance without either age term.
    expected = {"age": 1.701082882, "age^2 alone": 1.347399676, "smoke": 7.962243245, "lwt:race": 1.21235083}
    found = statistics(model)
    del found[tables.WHOLE_MODEL]
    assert found == pytest.approx(expected, rel=1e-6)


def test_measures_match_statsmodels():
    frame = random_table(300, 3)
    theirs, ours = smf.logit("y ~ x0 + x1 + x2", frame).fit(disp=0), fit_all(frame).summary
    p, y = theirs.predict(), frame["y"].to_numpy()
    cox_snell = 1 - (np.exp(theirs.llnull) / np.exp(theirs.llf)) ** (2 / 300)
    expected = {
        "deviance": -2 * theirs.llf,
        "bic": theirs.bic,
        "brier": brier_score_loss(y, p),
        "mcfadden_r2": theirs.prsquared,
        "nagelkerke_r2": cox_snell / (1 - np.exp(theirs.llnull) ** (2 / 300)),
        "tjur_r2": p[y == 1].mean() - p[y == 0].mean(),
    }
    assert {key: ours[key] for key in expected} == pytest.approx(expected, rel=1e-6)


def test_measures_stay_right_on_millions_of_cases():
    frame = random_table(200, 2)
    few, many = fit_all(frame), fit(frame.assign(n=100_000), "y", ["x0", "x1"], counts="n")
    for key in ("brier", "mcfadden_r2", "nagelkerke_r2", "tjur_r2"):
        assert many.summary[key] == pytest.approx(few.summary[key])
    wald = 1.959964 * many.coefficients["std_error"]
    assert np.allclose(many.intervals().diff(axis=1)["high"] / 2, wald, rtol=1e-5)


def penalised_fall(model, position, value):
    """Twice the fall in Firth's likelihood with one coefficient held, by a general optimiser in user units."""
    x = np.column_stack([np.ones(model.cases.rows), *model.design.columns(model.sample.values)])
    y, (top, errors) = model.cases.events, model.coefficients[["estimate", "std_error"]].to_numpy().T

    def loss(beta):
        score = x @ beta
        weights = expit(score) * expit(-score)
        return np.logaddexp(0, score).sum() - y @ score - np.linalg.slogdet(x.T * weights @ x)[1] / 2

    best = np.zeros(len(top) - 1)
    for held in np.linspace(top[position], value, 6):
        found = minimize(
            lambda rest, at: loss(
                np.insert(np.delete(top, position) + rest * np.delete(errors, position), position, at)
            ),
            best,
            (held,),
            method="Nelder-Mead",
            options={"xatol": 1e-6, "fatol": 1e-9},
        )
        best = found.x
    return 2 * (found.fun - loss(top))


@pytest.mark.parametrize("name", ["endometrial", "penguins-gentoo"])
def test_firth_intervals_and_tests_are_on_the_penalised_likelihood(name):
    model = reference_model(name)
    found = infer(model, 1)
    for limit in found.limits:
        assert penalised_fall(model, 1, limit) == pytest.approx(3.841459, abs=1e-4)
    assert found.test.statistic == pytest.approx(penalised_fall(model, 1, 0), abs=1e-4)


def test_separation_shows_no_wald_test_and_no_aic():
    model = reference_model("endometrial")
    waiting = tables.coefficient_table(model, []).text
    assert "z" not in waiting and set(waiting["p"]) == {"…"}
    done = tables.coefficient_table(model, [infer(model, j) for j in range(4)]).text.set_index("Term")
    assert done.loc["NV", ["Estimate", "95% interval", "p"]].tolist() == ["2.929", "0.6097 to 7.855", "0.009"]
    assert np.isnan([model.summary["aic"], model.summary["bic"]]).all()
    assert tables.measure_table(model).text.set_index("Measure").loc["AIC"].tolist() == [
        "undefined",
        tables.NO_MAXIMUM,
    ]


def test_a_test_far_from_a_very_steep_firth_curve_keeps_its_constraint():
    frame = random_table(30_000, 3)
    frame["y"] = (frame["x0"] + frame["x1"] + frame["x2"] > 0).astype(int)
    without = fit(frame, "y", ["x1", "x2"]).log_likelihood
    # The separated fit's log-likelihood is near 0, and the two penalties differ by a few dozen.
    assert statistics(fit_all(frame))["x0"] == pytest.approx(-2 * without, rel=0.01)


def test_a_model_with_no_term_left_has_an_interval_for_its_intercept():
    limits = fit(pd.DataFrame({"x": 1.0, "y": [0, 0, 0, 1]}), "y", ["x"]).intervals()
    for p in expit(limits.loc["Intercept"]):
        assert 2 * np.log(0.25 * 0.75**3 / (p * (1 - p) ** 3)) == pytest.approx(3.841459)


def test_importing_the_package_leaves_slow_modules_alone():
    code = "import sys, explorer; print({'scipy.stats', 'scipy.optimize'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
