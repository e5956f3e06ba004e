"""Edits are stated and can be undone, and a pinned model is compared on the same rows."""

from dataclasses import replace

import pandas as pd
import pytest

from explorer import InputError
from explorer.data.columns import numbers
from explorer.data.spec import Filter
from explorer.present.edits import edits
from explorer.present.model.comparison import compare
from explorer.results.fitting import fit_spec
from explorer.workspace.edits import excluding, filtering, merging, without_level
from tests.cases import REFERENCE, reference_model

TITANIC = reference_model("titanic")
FRAME, SPEC = TITANIC.frame, TITANIC.spec


def model(**changes):
    return fit_spec(FRAME, replace(SPEC, **changes))


@pytest.mark.parametrize(
    ("spec", "text"),
    [
        (replace(SPEC, interactions=(("age", "sex"),)), "Interaction of age and sex"),
        (replace(SPEC, transforms=(("age", "log"),)), "Logarithm of age"),
        (replace(SPEC, method="firth"), "Firth’s method"),
        (merging(SPEC, "passengerClass", ["1st", "2nd"]), "Merged “1st” and “2nd” of passengerClass"),
        (filtering(SPEC, Filter("age", low=18, high=60.5)), "Only age from 18 up to 60.5"),
        (filtering(SPEC, Filter("sex", ("male",))), "Only sex “male”"),
        (without_level(TITANIC, "passengerClass", "2nd"), "Without passengerClass “2nd”"),
        (excluding(SPEC, [4]), "Left out row 4"),
    ],
)
def test_each_edit_is_stated_and_undone(spec, text):
    assert fit_spec(FRAME, spec).log_likelihood != TITANIC.log_likelihood
    assert [(one.text, one.without) for one in edits(FRAME, spec)] == [(text, SPEC)]


def test_a_filter_on_dates_is_stated_in_days():
    days = pd.DataFrame({"day": pd.to_datetime(["2021-03-01 00:00:00", "2021-12-31 23:59:59"])})
    spec = filtering(SPEC, Filter("day", None, *numbers(days["day"])))
    assert edits(days, spec)[0].text == "Only day from 2021-03-01 up to 2021-12-31"


def test_a_chosen_reference_survives_merges_and_gives_way_to_a_filter():
    admissions = reference_model("admissions")
    once = merging(replace(admissions.spec, reference=(("Dept", "C"),)), "Dept", ["C", "D"])
    twice = fit_spec(admissions.frame, merging(once, "Dept", ["B", "C + D"]))
    departments = twice.design.predictors[1]
    assert (departments.levels, departments.reference) == (("A", "B + C + D", "E", "F"), "B + C + D")
    assert (
        fit_spec(admissions.frame, without_level(twice, "Dept", "B + C + D")).design.predictors[1].reference
        == "A"
    )


def test_nested_models_are_tested_on_the_rows_that_they_share():
    found = compare(replace(SPEC, predictors=("sex", "passengerClass")), TITANIC)
    expected = REFERENCE["titanic"]["expected"]
    assert (found.test.statistic, found.test.df) == (pytest.approx(expected["likelihood_ratio"]["age"]), 1)
    assert found.table.numbers.aic[0] == pytest.approx(
        expected["aic"] + expected["likelihood_ratio"]["age"] - 2
    )
    assert found.verdict == "The current model is better: its AIC is lower by 29.3."
    assert "1,046 rows that they share" in found.notes[-1]
    assert 0.7 < found.table.numbers.auc[0] < found.table.numbers.auc[1]


def test_merging_nests_and_a_logarithm_does_not():
    merged = compare(SPEC, fit_spec(FRAME, merging(SPEC, "passengerClass", ["1st", "2nd"])))
    assert merged.test.df == 1 and merged.verdict.startswith("The pinned model is better")
    assert compare(SPEC, model(transforms=(("age", "log"),), interactions=(("age", "sex"),))).test is None


def test_leaving_out_rows_does_not_make_a_model_look_better():
    found = compare(SPEC, model(excluded=(4, 16)))
    assert found.table.numbers.iloc[0].equals(found.table.numbers.iloc[1]) and found.test is None


def test_separation_leaves_only_the_auc_to_compare():
    separated = reference_model("endometrial")
    found = compare(replace(separated.spec, predictors=("PI", "EH")), separated)
    assert (
        found.test is None and found.table.text["AIC"][1] == "undefined" and found.table.numbers.auc[1] > 0.8
    )


def test_another_outcome_or_other_rows_cannot_be_compared():
    with pytest.raises(InputError, match="another outcome or event"):
        compare(SPEC, model(positive=("no",)))
    with pytest.raises(InputError, match="no rows in common"):
        compare(filtering(SPEC, Filter("age", high=20)), model(filters=(Filter("age", low=30),)))
