"""The lasso and ridge: against glmnet's figures, their own optimality conditions, and a slow cross-validation."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from explorer import InputError, fit, read_table
from explorer.results.cross_validation import cross_validate
from explorer.results.fitting import fit_spec
from explorer.stats.folds import split
from tests.cases import data_path, fit_all, random_table

METHODS = ["lasso", "ridge"]
# x <- model.matrix(~ age + lwt + factor(race) + smoke + ftv, birthwt)[, -1]
# coef(glmnet(x, birthwt$low, "binomial", alpha = 1 or 0, lambda = 0.03, thresh = 1e-14))
GLMNET = {
    "lasso": [-0.068981804, -0.0070360397, -0.0073411194, 0.4512107, 0.30969806, 0.50744089, 0],
    "ridge": [0.34335109, -0.022639053, -0.010422598, 0.93219087, 0.68638346, 0.82081383, -0.024515781],
}


def awkward(kind):
    if kind == "wide":
        return random_table(40, 90, strength=4)
    frame = random_table(200, 4, strength=2)
    return {
        "collinear": frame.assign(total=frame.x0 + frame.x1, near=frame.x2 + 1e-6 * frame.x3),
        "repeated": frame.assign(again=frame.x0 * -3, same=7),
        "separated": frame.assign(y=(frame.x0 > 0).astype(int)),
        "scales": frame.assign(x0=frame.x0 * 1e-6, x1=frame.x1 + 2000),
    }[kind]


@pytest.mark.parametrize("method", METHODS)
def test_it_matches_glmnet(method):
    frame, names = read_table(data_path("birthwt.csv")).frame, ["age", "lwt", "race", "smoke", "ftv"]
    model = fit(frame, "low", names, categorical=["race"], method=method, penalty=0.03)
    for found in (model.coefficients.estimate, model.path([0.5, 0.03, 0.1]).iloc[1]):
        assert found.tolist() == pytest.approx(GLMNET[method], abs=1e-6)
        assert (found == 0).tolist() == [one == 0 for one in GLMNET[method]]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kind", ["wide", "collinear", "repeated", "separated", "scales"])
def test_every_fit_on_the_path_is_the_optimum(kind, method):
    frame = awkward(kind)
    model = fit_all(frame, method=method, penalty=0.02)
    path = model.path()
    assert (model.method, len(path)) == (method, 50)
    x = frame[path.columns[1:]].to_numpy()
    assert x.shape[1] == (frame.nunique() > 1).sum() - 1
    for penalty, (first, *rest) in [*path.iterrows(), (0.02, model.coefficients.estimate)]:
        residuals, b = frame.y.to_numpy() - expit(first + x @ rest), rest * x.std(axis=0)
        slopes = residuals @ (x - x.mean(axis=0)) / x.std(axis=0) / len(x)
        if method == "lasso":
            wanted = np.where(b == 0, slopes.clip(-penalty, penalty), penalty * np.sign(b))
        assert slopes == pytest.approx(wanted if method == "lasso" else penalty * b, abs=1e-8)
        assert residuals.mean() == pytest.approx(0, abs=1e-8)
    assert path.iloc[0, 1:].any() == (method == "ridge")


@pytest.mark.parametrize("method", METHODS)
def test_grouped_rows_count_as_their_cases(method):
    frame = random_table(60, 3).assign(n=np.arange(60) % 4 + 1)
    names, options = ["x0", "x1", "x2"], {"method": method, "penalty": 0.02}
    single = fit(frame.loc[frame.index.repeat(frame.n)].reset_index(), "y", names, **options)
    pd.testing.assert_frame_equal(fit(frame, "y", names, counts="n", **options).path(), single.path())


@pytest.mark.parametrize("method", METHODS)
def test_no_penalty_is_maximum_likelihood_where_that_exists(method):
    frame = awkward("repeated")
    assert fit_all(frame, method=method, penalty=0).predict(frame).tolist() == pytest.approx(
        fit_all(frame).predict(frame).tolist()
    )
    with pytest.raises(InputError, match="separated"):
        fit_all(awkward("separated"), method=method, penalty=0)


def test_there_is_no_ordinary_inference():
    model = fit_all(random_table(200, 3), method="ridge", penalty=0.1)
    assert model.coefficients[["std_error", "z", "p_value"]].isna().all(axis=None)
    assert model.intervals().isna().all(axis=None)
    assert np.isnan([model.summary["aic"], model.summary["bic"]]).all()
    assert set(model.checks().verdict.drop("size")) == {"skipped"}


def test_the_rules_choose_as_separate_fits_of_each_fold_would():
    frame = random_table(150, 8, strength=1.5)
    model = fit_all(frame, method="lasso")
    sizes, folds = model.path().index, []
    for training, held in split(model.cases):
        path = fit_all(frame.iloc[training.rows], method="lasso", penalty=1).path(sizes).to_numpy()
        p = expit(path[:, :1] + path[:, 1:] @ frame.iloc[held.rows, :-1].to_numpy().T)
        folds.append(np.log(np.where(held.events, p, 1 - p)))
    means, counts = np.array([one.mean(axis=1) for one in folds]), [one.shape[1] for one in folds]
    mean = np.hstack(folds).mean(axis=1)
    error = np.sqrt(np.average((means - mean) ** 2, axis=0, weights=counts) / 4)[mean.argmax()]
    simpler = fit_spec(frame, replace(model.spec, penalty_rule="one_se"))
    assert model.penalty == sizes[mean.argmax()] < simpler.penalty == sizes[mean >= mean.max() - error].max()


@pytest.mark.parametrize("choice", [{}, {"penalty_rule": "one_se"}, {"penalty": 0.03}])
def test_each_fold_is_fitted_as_if_it_were_the_whole_table(choice):
    frame = random_table(150, 8, strength=1.5)
    spec = replace(fit_all(frame, method="lasso").spec, **choice)
    model = fit_spec(frame, spec)
    alone = [fit_spec(frame.iloc[training.rows], spec) for training, _ in split(model.cases)]
    wanted = np.array([one.coefficients.estimate for one in alone])
    assert model.scaling.user(cross_validate(model).betas) == pytest.approx(wanted, abs=1e-7)
    assert (len({one.penalty for one in alone}) == 1) == ("penalty" in choice)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("solver", ["search", "gradient", "newton"])
def test_each_solver_climbs_to_the_reported_fit(solver, method):
    frame = random_table(80, 2, strength=2)
    model = fit_all(frame.assign(x1=frame.x1 * 0.3 + frame.x0 + 5), method=method, penalty=0.05)
    trace = model.trace(solver)
    assert trace.stop == "arrived"
    assert (np.diff(trace.objective) > -1e-9).all()
    assert trace.coefficients.iloc[-1].tolist() == pytest.approx(
        model.coefficients.estimate.tolist(), abs=1e-3
    )
    assert trace.log_likelihood[-1] == pytest.approx(model.log_likelihood, abs=1e-3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"penalty": 0.1}, "needs the method"),
        *(({"method": "lasso", "penalty": bad}, "A penalty is a number") for bad in (-1, np.nan, "a", True)),
        ({"method": "lasso"}, "takes 5 cases"),
    ],
)
def test_bad_choices_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        fit_all(random_table(8, 1), **options)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("awkward_units", [False, True])
def test_a_large_table_s_quicker_path_is_close_enough(method, awkward_units):
    frame = random_table(8000, 30, strength=3)
    if awkward_units:
        frame = frame.assign(x0=frame.x0 / 100, x1=frame.x1 + 300, x2=frame.x2 * 0.1 + frame.x3)
    model = fit_all(frame, method=method, penalty=1)
    for penalty, row in pd.concat([model.path()[::7], model.path([0.1, 1e-5])]).iterrows():
        alone = fit_all(frame, method=method, penalty=penalty).coefficients.estimate
        assert row.tolist() == pytest.approx(alone.tolist(), abs=1e-4)
