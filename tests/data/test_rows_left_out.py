"""Each reason for leaving rows out has its own count, and a filter says what it does with blanks."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer.data.reasons import joined
from explorer.data.spec import Filter, Spec
from explorer.present.edits import edits
from explorer.results.fitting import fit_spec
from explorer.workspace.edits import without_level

RANDOM = np.random.default_rng(0)
FRAME = pd.DataFrame(RANDOM.normal(size=(80, 3)), columns=["x", "copper", "chol"]).assign(
    y=RANDOM.integers(0, 2, 80), g=["A", "B", "C", None] * 20, age=[20, 40, 60, 80, np.nan] * 16
)
FRAME.loc[:9, "copper"] = np.nan
FRAME.loc[2:14, "chol"] = np.nan
SPEC = Spec("y", ("x", "copper", "chol"))


def test_each_reason_has_its_own_count_and_a_row_all_its_reasons():
    sample = fit_spec(FRAME, SPEC).sample
    assert sample.left_out_words() == (
        "13 because chol is missing; 10 because copper is missing; "
        "these counts overlap, as 8 rows have more than one reason"
    )
    assert sample.left_out()[1].text == "10 rows: copper is missing. Without copper, 2 would return."
    assert sample.reasons()[[0, 2, 14]].tolist() == [
        "copper is missing",
        "copper is missing; chol is missing",
        "chol is missing",
    ]
    assert sample.reasons().isna().sum() == 65


def test_no_overlap_is_claimed_where_there_is_none():
    assert fit_spec(FRAME, Spec("y", ("copper",))).sample.left_out_words() == "10 because copper is missing"
    whole = fit_spec(FRAME, Spec("y", ("x",))).sample
    assert whole.left_out_words() == "" and whole.reasons().isna().all()


@pytest.mark.parametrize("filters", [(), (Filter("age", low=30),), (Filter("g", ("A", "B"), blank=True),)])
def test_the_rows_said_to_return_do_return(filters):
    spec = Spec("y", ("copper", "chol", "g", "age"), filters=filters, excluded=(0, 12))
    model = fit_spec(FRAME, spec)
    claims = {one.predictor.name: one.alone for one in model.sample.left_out() if one.predictor}
    assert len(claims) >= 3
    for name, rows in claims.items():
        fewer = replace(spec, predictors=tuple(one for one in spec.predictors if one != name))
        assert fit_spec(FRAME, fewer).observations - model.observations == rows


def test_many_reasons_join_as_they_would_row_by_row():
    reasons = {f"r{place}": np.random.default_rng(place).random(300) < 0.02 for place in range(100)}
    expected = ["; ".join(name for name, rows in reasons.items() if rows[row]) for row in range(300)]
    assert list(joined(reasons, 300)) == expected


@pytest.mark.parametrize(
    ("rule", "text", "rows"),
    [
        (Filter("g", ("A", "B")), "Without g “C” and blanks", 40),
        (Filter("g", ("A", "B"), blank=True), "Without g “C”", 60),
        (Filter("g", ("A", "B", "C")), "Without g blanks", 60),
        (Filter("g", ("A",)), "Only g “A”", 20),
        (Filter("g", ("A",), blank=True), "Only g “A” and blanks", 40),
        (Filter("g", (), blank=True), "Only g blanks", 20),
        (Filter("age", low=50), "Only age from 50", 32),
        (Filter("age", low=50, blank=True), "Only age from 50, and blanks", 48),
    ],
)
def test_a_filters_label_covers_the_blanks(rule, text, rows):
    spec = Spec("y", ("x",), filters=(rule,))
    assert (edits(FRAME, spec)[0].text, fit_spec(FRAME, spec).observations) == (text, rows)


def test_a_blank_is_not_said_to_lie_outside_a_filter_nor_counted_twice():
    sample = fit_spec(FRAME, Spec("y", ("age",), filters=(Filter("age", low=50),))).sample
    assert sample.left_out_words() == (
        "32 because age is outside the filter; 16 because age is missing and its filter keeps no blanks"
    )


def test_filtering_a_level_out_leaves_the_blanks_as_they_were():
    plain = Spec("y", ("x",))
    for filters, rows in (((), 60), ((Filter("g", ("A", "C")),), 20)):
        model = fit_spec(FRAME, replace(plain, filters=filters))
        assert fit_spec(FRAME, without_level(model, "g", "C")).observations == rows
