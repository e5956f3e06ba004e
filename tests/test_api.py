import gc
import weakref

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from explorer import InputError, fit
from tests.cases import REFERENCE, fit_all, random_table, reference_model


def statsmodels_fit(frame):
    return sm.Logit(frame.y, sm.add_constant(frame.drop(columns="y"))).fit(disp=0, tol=1e-12)


@pytest.mark.parametrize("name", REFERENCE)
def test_matches_r(name):
    model, expected = reference_model(name), REFERENCE[name]["expected"]
    for field in ("observations", "rows_dropped", "separation", "method"):
        assert getattr(model, field) == expected[field]
    table = model.coefficients
    assert table.estimate.to_dict() == pytest.approx(expected["estimate"], rel=1e-6)
    if model.method == "mle":
        assert table.std_error.to_dict() == pytest.approx(expected["std_error"], rel=1e-6)
        assert model.log_likelihood == pytest.approx(expected["log_likelihood"], rel=1e-10)
        for cell in expected["confusion"]:
            assert vars(model.counts.at(cell["cutoff"])) == cell


@pytest.mark.parametrize("shape", ["plain", "sorted", "rare events", "rare level", "alternating"])
def test_large_tables_match_statsmodels(shape):
    frame = random_table(120_000, 4, intercept=-8 if shape == "rare events" else 0)
    if shape == "sorted":
        frame = frame.sort_values(["y", "x0"])
    elif shape == "rare level":
        frame["x3"] = np.isin(np.arange(len(frame)), range(1, 12)).astype(float)
    elif shape == "alternating":
        frame["y"] = (np.arange(len(frame)) % 13 == 0).astype(int)
    model, expected = fit_all(frame), statsmodels_fit(frame)
    assert model.coefficients.estimate.to_numpy() == pytest.approx(expected.params.to_numpy(), rel=1e-8)
    assert model.coefficients.std_error.to_numpy() == pytest.approx(expected.bse.to_numpy(), rel=1e-6)
    assert model.coefficients.p_value.to_numpy() == pytest.approx(expected.pvalues.to_numpy(), abs=1e-6)
    assert model.log_likelihood == pytest.approx(expected.llf, rel=1e-12)


@pytest.mark.parametrize(("scale", "shift"), [(1e9, 0), (1e-9, 0), (1, 1e9), (1, 2000), (-1e-30, 0)])
def test_units_change_nothing_but_the_slope(scale, shift):
    frame = random_table(300, 2).round(2).assign(g=lambda f: np.where(f.x1 > 0.3, "a", "b"))
    plain = fit_all(frame, interactions=[("x0", "g")])
    moved = fit_all(frame.assign(x0=frame.x0 * scale + shift), interactions=[("x0", "g")])
    assert moved.log_likelihood == pytest.approx(plain.log_likelihood, rel=1e-7)
    for term in ("x0", "x0:g[b]"):
        assert moved.coefficients.estimate[term] * scale == pytest.approx(
            plain.coefficients.estimate[term], rel=1e-5
        )
        assert abs(moved.coefficients.z[term]) == pytest.approx(abs(plain.coefficients.z[term]), rel=1e-5)


@pytest.mark.parametrize("wild", [1e4, 1e9, 1e13])
def test_a_wild_value_on_its_own_side_changes_nothing(wild):
    frame = random_table(200, 1, seed=3, strength=2)
    plain = fit_all(frame)
    far = pd.DataFrame({"x0": [wild], "y": [int(plain.coefficients.estimate["x0"] > 0)]})
    model = fit_all(pd.concat([frame, far]))
    assert model.separation == "none"
    assert model.coefficients.to_numpy() == pytest.approx(plain.coefficients.to_numpy(), rel=1e-6)


def test_constant_and_redundant_columns_are_named_and_left_out():
    frame = random_table(200, 2)
    extra = frame.assign(one=0.1, same="a", total=frame.x0 * 1.8 + frame.x1 + 32)
    model = fit_all(extra)
    assert model.coefficients.to_numpy() == pytest.approx(fit_all(frame).coefficients.to_numpy())
    assert [note.split("”")[0][1:] for note in model.notes] == ["same", "one", "total"]
    assert "redundant" in model.notes[2]
    assert model.predict(frame).to_numpy() == pytest.approx(model.probabilities)


def test_squares_of_years_and_logarithms_match_statsmodels():
    frame = random_table(500, 2).assign(x0=lambda f: (f.x0 * 2).round() + 2010, x1=lambda f: np.exp(f.x1))
    model = fit_all(frame, transforms={"x0": "square", "x1": "log"})
    centred = pd.DataFrame(
        {"a": frame.x0 - 2010, "b": (frame.x0 - 2010) ** 2, "c": np.log(frame.x1), "y": frame.y}
    )
    expected = statsmodels_fit(centred)
    assert list(model.coefficients.index) == ["Intercept", "x0", "x0^2", "log(x1)"]
    assert model.coefficients.estimate[2:].to_numpy() == pytest.approx(
        expected.params[2:].to_numpy(), rel=1e-7
    )
    assert model.coefficients.std_error[2:].to_numpy() == pytest.approx(expected.bse[2:].to_numpy(), rel=1e-6)


def test_predict_repeats_the_fitted_values_exactly_and_never_guesses():
    model = reference_model("titanic")
    predicted = model.predict(model.frame)
    assert (predicted.dropna().to_numpy() == model.probabilities).all()
    assert predicted.isna().sum() == 263
    new = pd.DataFrame({"age": [30, 30, np.inf], "sex": ["male", "other", "male"], "passengerClass": "1st"})
    assert model.predict(new).isna().tolist() == [False, True, True]


def test_later_edits_to_the_frame_stay_out_of_the_model():
    frame = random_table(50, 1)
    model = fit_all(frame)
    before = model.sample.values["x0"].copy()
    frame.loc[0, "x0"] = 99.0
    assert (model.sample.values["x0"] == before).all()


def test_a_third_outcome_value_is_never_a_no_by_default():
    frame = random_table(90, 1).assign(y=["Yes", "No", "Unknown"] * 30)
    for options in ({}, {"positive": "Yes"}):
        with pytest.raises(InputError, match="Unknown"):
            fit_all(frame, **options)
    model = fit_all(frame, positive="Yes", negative="No")
    assert (model.observations, model.rows_dropped) == (60, 30)
    assert model.sample.reasons().iloc[2] == "y is marked as left out (“Unknown”)"


@pytest.mark.parametrize("values", [(False, True), ("no", "yes"), ("N", "Y"), (0.0, 1.0)])
def test_the_usual_event_needs_no_naming(values):
    frame = random_table(60, 1)
    spelled = frame.assign(y=[values[y] for y in frame.y])
    assert fit_all(spelled).coefficients.to_numpy() == pytest.approx(fit_all(frame).coefficients.to_numpy())


def test_grouped_rows_give_the_expanded_tables_fit():
    frame = random_table(40, 2).assign(n=np.arange(40) % 5)
    grouped = fit(frame, "y", ["x0", "x1"], counts="n")
    expanded = fit(frame.loc[frame.index.repeat(frame.n)], "y", ["x0", "x1"])
    assert grouped.coefficients.to_numpy() == pytest.approx(expanded.coefficients.to_numpy(), rel=1e-6)
    assert (grouped.observations, grouped.log_likelihood) == pytest.approx((80, expanded.log_likelihood))


def test_a_date_is_one_term_in_years():
    frame = random_table(200, 1).round(2)
    dated = frame.assign(x0=pd.Timestamp("2020-01-01") + pd.to_timedelta(frame.x0 * 365.2425, unit="D"))
    assert fit_all(dated).coefficients.estimate["x0"] == pytest.approx(
        fit_all(frame).coefficients.estimate["x0"]
    )


BAD = {
    "like an identifier": lambda f: fit_all(f[:50].assign(x0=[f"P{i}" for i in range(50)])),
    "no column named “z”": lambda f: fit(f, "y", ["z"]),
    "measurement": lambda f: fit(f, "x0", ["x1"]),
    "only the value “1”": lambda f: fit_all(f.assign(y=1)),
    "no value “2”": lambda f: fit_all(f, positive=2),
    "which value": lambda f: fit_all(f.assign(y=np.where(f.y, "red", "blue"))),
    "used twice": lambda f: fit(f, "y", ["y"]),
    "row 3: inf is infinite": lambda f: fit_all(f.assign(x0=f.x0.mask(f.index == 3, np.inf))),
    "row 3: -1 is negative": lambda f: fit(
        f.assign(n=np.where(f.index == 3, -1, 1)), "y", ["x0"], counts="n"
    ),
    "not a whole number": lambda f: fit(f.assign(n=1.5), "y", ["x0"], counts="n"),
    "more events than": lambda f: fit(f.assign(y=f.y * 3, n=2), "y", ["x0"], trials="n"),
    "no logarithm": lambda f: fit_all(f, transforms={"x0": "log"}),
    "No rows are left.*x0 is missing": lambda f: fit_all(f.assign(x0=np.nan)),
    "always “1”": lambda f: fit_all(f.assign(x0=f.x0.where(f.y == 1))),
    "limit is 500.*“x0” has 600 categories": lambda f: fit_all(f, categorical=["x0"]),
    "no level “c”": lambda f: fit_all(f.assign(x0=["a", "b"] * 300), reference={"x0": "c"}),
    "two different predictors": lambda f: fit_all(f, interactions=[("x0", "x0")]),
    "4o": lambda f: fit_all(f.assign(x0=f.x0.round(2).astype(str).mask(f.index == 3, "4o"))),
}


@pytest.mark.parametrize("message", BAD)
def test_bad_input_names_its_cause(message):
    with pytest.raises(InputError, match=message):
        BAD[message](random_table(600, 2))


def test_too_many_rows_times_terms_are_refused():
    frame = pd.DataFrame({"g": np.arange(300_000) % 400, "y": np.arange(300_000) % 3 == 0})
    with pytest.raises(InputError, match="100 million"):
        fit_all(frame, categorical=["g"])


def test_a_model_is_freed_without_waiting_for_the_garbage_collector():
    frame = random_table(200, 2)
    gc.disable()
    try:
        model = fit_all(frame)
        assert len(model.notes) == 0 < len(model.coefficients) == len(model.intervals()) < len(model.checks())
        assert model.predict(frame).notna().all()
        held = weakref.ref(model)
        del model
        assert held() is None
    finally:
        gc.enable()
