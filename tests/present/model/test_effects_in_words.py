"""Sentences, odds ratios, curves and marginal effects say what the model predicts."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.special import logit

from explorer import fit
from explorer.present.model.curves import band_name
from explorer.present.model.effects import change_words, doubt, effects_of, equation
from explorer.results.effects import curve_of, marginal_changes, marginal_effect
from explorer.results.typical_values import typical_values_of
from explorer.text import odds_ratio_text
from tests.cases import dated_table, random_table, reference_model


def effects(model):
    return {
        one.change + (one.where and f", where {one.where}"): one
        for one in effects_of(typical_values_of(model))
    }


def sentence(effect, limits=None):
    return f"{effect.opening} {effect.size}. {doubt(limits)}".strip()


def marginals(model):
    marks = typical_values_of(model)
    return {
        change_words(model, change)[0]: marginal_effect(marks, change) for change in marginal_changes(marks)
    }


def births(predictors, **options):
    return fit(reference_model("birthwt").frame, "low", predictors, categorical=["race"], **options)


def test_sentences_use_sensible_steps_and_the_users_levels():
    model = reference_model("titanic")
    assert [sentence(one) for one in effects(model).values()][:2] == [
        "Each rise of 10 in age goes with 0.71 times the odds (29% lower).",
        "Cases with sex “male” rather than “female” have 0.082 times the odds (92% lower).",
    ]
    assert " ".join(equation(model).split()).startswith("3.522 − 0.03439 × age − 2.498 × sex[male]")
    assert list(effects(reference_model("penguins-sex"))) == ["body_mass_g: +1000", "bill_depth_mm: +1"]


def test_an_interval_that_holds_1_is_called_possible_chance():
    model = reference_model("birthwt")
    told = {
        label: sentence(one, model.profile.interval(one.ratio.contrast))
        for label, one in effects(model).items()
    }
    assert told["age: +10"].endswith("This could be chance.")
    assert told["smoke: 1 against 0"] == "Cases with smoke 1 rather than 0 have 2.79 times the odds."


def test_under_an_interaction_each_effect_names_where_it_holds():
    model = reference_model("titanic-interaction")
    found, b = effects(model), model.coefficients["estimate"]
    assert {label: one.ratio.log_ratio for label, one in found.items()} == pytest.approx(
        {
            "age: +10, where sex is female": 10 * b["age"],
            "age: +10, where sex is male": 10 * (b["age"] + b["age:sex[male]"]),
            "sex: male against female, where age is 21": b["sex[male]"] + 21 * b["age:sex[male]"],
            "sex: male against female, where age is 39": b["sex[male]"] + 39 * b["age:sex[male]"],
        }
    )
    men = fit(
        model.frame, "survived", ["age", "sex"], interactions=[("age", "sex")], reference={"sex": "male"}
    )
    limits = model.profile.interval(found["age: +10, where sex is male"].ratio.contrast)
    assert limits == pytest.approx(10 * men.intervals().loc["age"].to_numpy())


def test_a_square_is_told_between_values_and_a_logarithm_by_ratio():
    model = births(["age", "lwt"], transforms={"age": "square", "lwt": "log"})
    cases = pd.DataFrame({"age": [17, 23, 31, 31], "lwt": [120, 120, 120, 132]})
    expected = dict(
        zip(
            ["age: 23 against 17", "age: 31 against 23", "lwt: × 1.1"],
            np.diff(logit(model.predict(cases))),
            strict=True,
        )
    )
    assert {label: one.ratio.log_ratio for label, one in effects(model).items()} == pytest.approx(expected)


def test_a_date_is_told_in_years():
    frame = random_table(200, 1)
    frame["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta((frame["x0"] * 400).round(), "D")
    assert effects(fit(frame, "y", ["day"]))["day: +1 year"].opening == "Each 1 year later in day goes with"


def test_levels_that_never_occur_together_get_no_effect_and_no_point():
    frame = reference_model("titanic").frame.query("not (sex == 'male' and passengerClass == '2nd')")
    model = fit(frame, "survived", ["sex", "passengerClass"], interactions=[("sex", "passengerClass")])
    assert [label for label in effects(model) if "2nd" in label] == [
        "passengerClass: 2nd against 1st, where sex is female"
    ]
    women, men = curve_of(typical_values_of(model), "passengerClass").bands
    assert np.isnan(men.p).tolist() == [False, True, False] and not np.isnan(women.p).any()
    assert np.isnan(marginals(model)["sex: male against female"].value)


def test_curves_and_bands_match_statsmodels():
    model = reference_model("titanic-interaction")
    theirs = smf.logit("y ~ age * sex", model.frame.assign(y=(model.frame["survived"] == "yes") * 1)).fit(
        disp=0
    )
    curve = curve_of(typical_values_of(model), "age")
    assert [band_name(model, band) for band in curve.bands] == ["sex female", "sex male"]
    expected = theirs.get_prediction(pd.DataFrame({"age": curve.places, "sex": "male"})).summary_frame()
    men = curve.bands[1]
    np.testing.assert_allclose(np.array([men.p, men.low, men.high]).T, expected.drop(columns="se"), rtol=1e-5)


def test_marginal_effects_match_statsmodels():
    model = births(["age", "lwt", "smoke"])
    theirs = smf.logit("low ~ age + lwt + smoke", model.frame).fit(disp=0).get_margeff(dummy=True)
    expected = np.column_stack([theirs.margeff, theirs.conf_int()]) * [[10], [10], [1]]
    np.testing.assert_allclose(
        [(one.value, one.low, one.high) for one in marginals(model).values()], expected, rtol=1e-5
    )


def test_marginal_effects_follow_interactions_squares_and_logarithms():
    shapes, pairs = {"age": "square", "lwt": "log"}, [("age", "lwt"), ("lwt", "race")]
    model = births(["age", "lwt", "race"], transforms=shapes, interactions=pairs)
    frame, found = model.frame, marginals(model)

    def mean(**columns):
        return model.predict(frame.assign(**columns)).mean()

    for name in shapes:
        slope = (mean(**{name: frame[name] + 1e-3}) - mean(**{name: frame[name] - 1e-3})) / 2e-3
        assert found[f"{name}: +10"].value == pytest.approx(10 * slope, rel=1e-5)
    assert found["race: 3 against 1"].value == pytest.approx(mean(race=3) - mean(race=1))


@pytest.mark.parametrize(("log_ratio", "text"), [(1e-5, "1.000010"), (-0.034, "0.967"), (800, "10³⁴⁷")])
def test_an_odds_ratio_neither_rounds_to_1_nor_overflows(log_ratio, text):
    assert odds_ratio_text(log_ratio) == text


def test_the_equation_has_the_digits_that_a_year_and_its_square_need():
    frame = random_table(500, 1).assign(x0=lambda f: (2016 + 3 * f.x0).round())
    model = fit(frame, "y", ["x0"], transforms={"x0": "square"})
    text = re.sub(r"([−+])\s", r"\1", equation(model)).replace("−", "-").replace(",", "")
    b = [float(piece.split("\u00a0")[0]) for piece in text.split(" ")]
    assert np.polyval(b[::-1], frame.x0) == pytest.approx(logit(model.predict(frame)), abs=0.005)


def test_a_date_steps_by_days_where_it_spans_weeks():
    model = fit(dated_table(30), "y", ["x0"])
    week = logit(model.predict(model.frame.iloc[[0, 7]])).diff().iloc[1]
    assert effects(model)["x0: +7 days"].ratio.log_ratio == pytest.approx(week)


def test_a_marginal_effect_has_no_interval_under_separation():
    (found,) = marginals(fit(pd.DataFrame({"x": range(6), "y": [0, 0, 0, 1, 1, 1]}), "y", ["x"])).values()
    assert found.value > 0
    assert np.isnan([found.low, found.high]).all()


@pytest.mark.parametrize(
    ("values", "step"),
    [
        ([0, 0, 0.5, 0.5, 0.5, 0.5, 0.5, 1], 0.5),
        ([0, 25, 50, 75], 25),
        ([0, 0.1, 0.2, 0.3], 0.1),
        ([1.3, 2.9, 5], 1),
    ],
)
def test_a_rise_is_no_finer_than_the_grid_that_the_values_lie_on(values, step):
    frame = pd.DataFrame({"dose": np.repeat(values, 10), "y": np.arange(10 * len(values)) % 7 % 2})
    (effect,) = effects(fit(frame, "y", ["dose"])).values()
    assert effect.lead == f"Each rise of {step} in dose goes with"
    slope = smf.logit("y ~ dose", frame).fit(disp=0).params["dose"]
    assert effect.ratio.log_ratio == pytest.approx(step * slope, abs=1e-6)
