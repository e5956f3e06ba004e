import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import logit
from sklearn.metrics import brier_score_loss, roc_auc_score

from explorer import fit
from explorer.results.optimism import optimism_of, refits, validate
from tests.cases import data_path, fit_all, random_table


def birthwt(**options):
    frame = pd.read_csv(data_path("birthwt.csv"))
    return fit(frame, "low", ["age", "lwt", "race", "smoke", "ptl"], categorical=["race"], **options)


def given(model, draws):
    """The refits to resamples that are lists of rows."""
    trials = np.array([np.bincount(rows, minlength=model.cases.rows) for rows in draws], dtype=float)
    return refits(model, trials * model.cases.events, trials)


def slow_gaps(frame, rows, **options):
    """Fit the resample as a table of its own, and judge it with other libraries."""
    p, y = fit_all(frame.iloc[rows], **options).predict(frame), frame["y"].to_numpy()
    p = np.asarray(p, dtype=float)
    slope = sm.Logit(y, sm.add_constant(logit(p))).fit(disp=0).params[1]
    auc, squares = (one(y[rows], p[rows]) - one(y, p) for one in (roc_auc_score, brier_score_loss))
    return [auc, 1 - slope, squares]


def test_the_same_resamples_give_what_rms_gives():
    # validate(lrm(low ~ age + lwt + race + smoke + ptl), B = 25), with `sample` replaced by these rows
    model, i = birthwt(), np.arange(189)
    found = optimism_of(model, [given(model, [(i**3 * b + 7 * i + b) % 1009 % 189 for b in range(1, 26)])])
    expected = {"auc": 0.664990612, "calibration_slope": 0.765179511, "brier": 0.214390001}
    assert dict(found) == pytest.approx(expected, abs=1e-6)
    assert found.apparent["calibration_slope"] == pytest.approx(1)


def test_its_own_resamples_agree_with_those_of_rms():
    found = validate(birthwt(), 2000)
    for name, value in {"auc": 0.67349, "calibration_slope": 0.78356, "brier": 0.20608}.items():  # B = 5000
        assert abs(found[name] - value) < 3.5 * found.errors[name] < 0.02 * value


@pytest.mark.parametrize(
    ("method", "penalty"), [("auto", None), ("firth", None), ("lasso", 0.03), ("ridge", 0.1)]
)
def test_each_resample_is_fitted_as_the_model_was(method, penalty):
    frame = random_table(120, 4, strength=2).round(0)
    draws = np.random.default_rng(0).integers(120, size=(3, 120))
    found = given(fit_all(frame, method=method, penalty=penalty), draws)
    np.testing.assert_allclose(
        found.gaps, [slow_gaps(frame, rows, method=method, penalty=penalty) for rows in draws], atol=1e-6
    )


def test_a_penalty_that_came_from_a_rule_is_chosen_again():
    frame, rows = random_table(120, 8, strength=2), np.random.default_rng(0).integers(120, size=120)
    model, times = fit_all(frame, method="lasso"), np.bincount(rows, minlength=120)
    again = fit(frame.assign(n=times), "y", list(frame)[:-1], counts="n", method="lasso").penalty
    assert again != pytest.approx(model.penalty)
    expected = slow_gaps(frame, rows, method="lasso", penalty=again)
    assert given(model, [rows]).gaps[0] == pytest.approx(expected, abs=1e-6)


def test_troubled_resamples_are_fitted_as_a_table_would_be_and_counted():
    frame = random_table(60, 1).assign(rare=np.arange(60) < 2).astype({"rare": int})
    frame.loc[:1, "y"] = [0, 1]
    model, rest = fit_all(frame), list(range(2, 60))
    draws = [[0, 1, *rest], [1, 1, *rest], [2, 3, *rest], np.resize(np.flatnonzero(frame["y"]), 60)]
    found = given(model, draws)
    assert found.separated.tolist() == [False, True, False, False]
    assert found.incomplete.tolist() == [False, False, True, False]
    expected = [
        [0, 0, 0],
        slow_gaps(frame, draws[1], method="firth"),
        slow_gaps(frame.drop(columns="rare"), draws[2]),
        [np.nan] * 3,
    ]
    np.testing.assert_allclose(found.gaps, expected, atol=1e-6)
    summary = optimism_of(model, [found])
    assert (summary.repeats, summary.separated, summary.incomplete, summary.of_one_class) == (4, 1, 1, 1)


def test_a_grouped_rows_cases_are_drawn_one_by_one():
    frame = random_table(150, 2, strength=2).round(0)
    groups = frame.groupby(["x0", "x1"])["y"].agg(y="sum", n="size").reset_index()
    each, grouped = validate(fit_all(frame), 1500), validate(fit(groups, "y", ["x0", "x1"], trials="n"), 1500)
    assert grouped.apparent == pytest.approx(each.apparent)
    for name in each:
        assert abs(grouped[name] - each[name]) < 5 * each.errors[name]
        assert grouped.errors[name] == pytest.approx(each.errors[name], rel=0.15)


def test_billions_of_cases_leave_no_optimism():
    frame = pd.DataFrame({"x": [0, 1, 2], "y": [1e9, 3e9, 6e9], "n": 8e9})
    found = validate(fit(frame, "y", ["x"], trials="n"))
    assert dict(found) == pytest.approx(found.apparent, abs=1e-5)


def test_a_model_that_separates_its_cases_has_no_slope():
    found = validate(fit(pd.DataFrame({"x": range(12), "y": [0] * 6 + [1] * 6}), "y", ["x"]), 10)
    assert (found["auc"], found.separated, found.used["calibration_slope"]) == (1, 10, 0)
    assert np.isnan(found["calibration_slope"]) and 0 < found["brier"] < 0.1


def test_a_flat_refit_has_no_slope():
    model = fit(pd.DataFrame({"x": [0, 0, 0, 1, 1, 1], "y": [0, 0, 1, 0, 1, 1]}), "y", ["x"])
    gaps = given(model, [[0, 2, 3, 3, 4, 5]]).gaps[0]
    assert gaps[0] == 0 and np.isnan(gaps[1])
    assert np.isnan(
        validate(fit_all(pd.DataFrame({"x": range(4), "y": [0, 1, 1, 0]}).loc[[0, 1, 2, 3] * 9]))[
            "calibration_slope"
        ]
    )


def test_only_the_seed_decides(monkeypatch):
    model = birthwt()
    found = dict(validate(model, 40))
    assert dict(validate(model, 40, seed=1)) != pytest.approx(found)
    monkeypatch.setattr("explorer.numeric.resampling._CACHED", 1000)
    assert dict(validate(model, 40)) == pytest.approx(found, abs=1e-8)
