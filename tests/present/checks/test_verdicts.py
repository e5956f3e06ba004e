"""Each verdict turns when its fault is there, names it, and stays calm otherwise."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from explorer import InputError, fit
from explorer.present.checks import check_table, run_checks
from explorer.present.checks.cards import TITLES, card_of
from explorer.results import interactions
from explorer.text import number
from tests.cases import fit_all, random_table, reference_model


def redrawn(frame, score, seed=1):
    return frame.assign(y=(np.random.default_rng(seed).random(len(frame)) < expit(score)).astype(int))


def alarms(model):
    table = check_table(model)
    return table["text"][table["verdict"] == "look"].to_dict()


def patients():
    frame = random_table(1000, 2)
    return redrawn(frame, 0.6 * frame["x0"]).assign(x0=50 + 10 * frame["x0"]).rename(columns={"x0": "age"})


def test_the_table_has_a_line_for_each_check():
    table = check_table(fit_all(patients()))
    assert list(table.index) == [
        "calibration",
        "linearity",
        "interactions",
        "collinearity",
        "influence",
        "size",
    ]
    assert list(table) == ["verdict", "text"] and set(table["verdict"]) == {"fine"}


def test_the_titanics_curve_misfits_for_want_of_sex_by_class():
    model = reference_model("titanic")
    found = alarms(model)
    assert list(found) == ["calibration", "interactions"]
    assert found["interactions"].startswith("The effect of “sex” depends on “passengerClass”.")
    assert "χ² = 50.5, df = 2, p < 0.001" in run_checks(model).interactions.note


def test_a_ragged_misfit_is_found_by_the_second_test():
    frame = random_table(5000, 1)
    found = run_checks(fit_all(redrawn(frame, frame["x0"] + 0.6 * np.sin(8 * frame["x0"])))).calibration
    assert found.verdict.status == "look" and "too ragged" in found.note


def test_a_trifle_on_many_cases_is_fine_and_its_small_p_is_explained():
    x, z = (one.ravel() for one in np.meshgrid(np.linspace(-2, 2, 21), [0, 1]))
    events = np.round(100_000 * expit(x + z + 0.03 * x**2 + 0.08 * x * z))
    checks = run_checks(
        fit(pd.DataFrame({"x": x, "z": z, "y": events, "n": 100_000}), "y", ["x", "z"], trials="n")
    )
    for check in (checks.calibration, checks.linearity, checks.interactions):
        assert check.verdict.status == "fine" and "too slight to matter" in check.verdict.text
        assert "p < 0.001. That is real, but" in check.note


def test_a_bend_is_named_and_a_square_mends_it():
    frame = random_table(3000, 2)
    frame = redrawn(frame, frame["x1"] ** 2 - 1)
    assert alarms(fit_all(frame))["linearity"].endswith("along “x1”. Try a spline.")
    assert "linearity" not in alarms(fit_all(frame, transforms={"x1": "square"}))


def test_a_logarithm_mends_the_curve_of_a_skewed_predictor():
    frame = random_table(400, 1)
    frame = redrawn(frame, 1.5 * frame["x0"]).assign(x0=np.exp(1.2 * frame["x0"]))
    found = alarms(fit_all(frame))
    assert "calibration" in found and "a logarithm" in found["linearity"]
    assert not alarms(fit_all(frame, transforms={"x0": "log"}))


@pytest.mark.parametrize("method", ["auto", "firth"])
@pytest.mark.parametrize("age", [250, 999_999_999])
def test_a_wild_row_is_named_with_its_term_and_raises_no_other_alarm(age, method):
    frame = patients()
    frame.loc[14, ["age", "y"]] = age, 0
    model, without = (fit_all(one, method=method) for one in (frame, frame.drop(14)))
    before, after = (number(one.coefficients["estimate"]["age"]) for one in (model, without))
    found = alarms(model)
    assert list(found) == ["influence"]
    assert re.fullmatch(f"Leaving out row 14 .* “age” by .* from {before} to {after}.", found["influence"])


def test_a_code_that_rows_share_is_not_answered_with_a_square():
    frame = patients()
    frame.loc[:20, "age"] = 999
    assert "only at one far-out value" in alarms(fit_all(frame))["linearity"]


def test_an_interaction_is_found_among_dates_and_categories_and_then_mended():
    frame = random_table(2000, 3)
    ward = np.random.default_rng(2).choice(list("abc"), 2000)
    frame = redrawn(frame, frame["x0"] * (ward == "b")).assign(ward=ward)
    frame["x0"] = pd.Timestamp("2024-06-01") + pd.to_timedelta(frame["x0"].round(2), "D")
    assert run_checks(fit_all(frame)).interactions.pair == ("x0", "ward")
    assert "interactions" in alarms(fit_all(frame))
    assert not alarms(fit_all(frame, interactions=[("ward", "x0")]))


def test_past_the_limit_the_strongest_predictors_are_paired_and_the_verdict_says_so(monkeypatch):
    monkeypatch.setattr(interactions, "_MOST_TERMS", 3)
    frame = random_table(2000, 8)
    frame = redrawn(frame, frame["x5"] + frame["x7"] + frame["x5"] * frame["x7"])
    text = "The effect of “x5” depends on “x7”. Only 3 of 28 pairs were tested."
    assert alarms(fit_all(frame))["interactions"] == text


def test_collinearity_names_near_copies_but_not_a_square_or_an_interaction():
    frame = random_table(500, 3)
    shifted = frame.assign(x0=frame["x0"] + 50)
    assert "collinearity" not in alarms(
        fit_all(shifted, transforms={"x0": "square"}, interactions=[("x0", "x1")])
    )
    for gap in (0.1, 1e-6):
        found = run_checks(fit_all(frame.assign(x2=frame["x0"] + gap * frame["x2"]))).collinearity
        assert "“x0” and “x2”" in found.verdict.text
        assert found.factors["x0"] == pytest.approx(1 / gap**2, rel=0.3)


def test_enough_cases_outweigh_an_overlap():
    frame = random_table(500, 2)
    frame = frame.assign(x1=frame["x0"] + 0.25 * frame["x1"], n=2000)
    assert "collinearity" in alarms(fit(frame, "y", ["x0", "x1"]))
    assert "enough cases" in check_table(fit(frame, "y", ["x0", "x1"], counts="n"))["text"]["collinearity"]


@pytest.mark.parametrize("others", [[], ["x1"]])
def test_collinearity_names_the_predictor_that_was_left_out(others):
    frame = random_table(300, 2).assign(
        celsius=lambda f: 20 + 5 * f.x0, fahrenheit=lambda f: 32 + 1.8 * f.celsius
    )
    text = "“fahrenheit” is left out of the model, as it only repeats “celsius”."
    assert alarms(fit(frame, "y", ["celsius", *others, "fahrenheit"]))["collinearity"] == text


def test_size_counts_the_rarer_outcome_and_states_the_overfitting():
    swapped = fit(reference_model("challenger").frame, "Fail", ["Temperature"], positive="no")
    # The model's χ² is 7.95, on one term.
    text = "Only 7 cases of “yes” for 1 term. Expect effects about 13% weaker on new cases."
    assert alarms(swapped)["size"] == text


@pytest.mark.parametrize("reference", ["a", "rare"])
def test_a_rare_level_is_a_matter_of_size_and_not_of_influence(reference):
    frame = patients().assign(stage=["rare"] * 20 + ["a", "b"] * 490)
    frame.loc[:19, "y"] = [1] + [0] * 19
    model = fit_all(frame, reference={"stage": reference})
    assert alarms(model)["size"].startswith("Where stage is “rare” there is only 1 case of “1”.")
    assert check_table(model)["text"]["influence"].startswith("Rare levels aside, no single row")


def test_separated_fits_are_checked_as_far_as_they_can_be():
    split = check_table(reference_model("penguins-gentoo"))
    assert split["verdict"].tolist() == ["skipped"] * 3 + ["fine", "skipped", "look"]
    frame = random_table(1000, 2)
    frame = redrawn(frame, frame["x0"] ** 2 - 1).assign(g=["pure"] * 10 + ["a", "b"] * 495)
    frame.loc[:9, "y"] = 1
    model = fit_all(frame)
    assert model.separation == "quasi-complete"
    assert "“x0”" in alarms(model)["linearity"] and "no case of “0”" in alarms(model)["size"]


def test_no_awkward_table_raises_or_shows_an_undefined_number():
    checked = 0
    for seed in range(150):
        rng = np.random.default_rng(seed)
        rows = rng.choice([4, 8, 30, 120])
        kinds = {
            "a": np.where(rng.random(rows) < 0.03, 999_999_999, rng.normal(50, 9, rows).round()),
            "skewed": np.exp(3 * rng.normal(size=rows)),
            "mostly_zero": (rng.random(rows) < 0.1) * rng.random(rows),
            "flag": rng.integers(0, 2, rows),
            "kind": rng.choice(list("abc"), rows, p=[0.05, 0.35, 0.6]),
            "constant": 1.0,
        }
        names = rng.choice(list(kinds), rng.integers(1, 4), replace=False).tolist()
        frame = pd.DataFrame(kinds).assign(y=rng.integers(0, 2, rows), n=rng.integers(1, 9, rows))
        options = [{"transforms": {"a": "square"}}, {"trials": "n"}, {"counts": "n"}, {"method": "firth"}][
            seed % 4
        ]
        try:
            model = fit(frame, "y", names, **options)
        except InputError:
            continue
        checks, checked = run_checks(model), checked + 1
        for card in (card_of(model, checks, name, 0.5) for name in TITLES):
            json.dumps(card.figure, allow_nan=False)
            assert not re.search("undefined|nan|∞", card.verdict.text + card.caption)
    assert checked > 100
