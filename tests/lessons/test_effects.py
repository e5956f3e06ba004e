"""Lesson 6, against statsmodels and by hand."""

import math
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from explorer import fit
from explorer.data.examples import example_table
from explorer.lessons.effects import EffectsLesson
from explorer.lessons.effects.added_predictor import verdict
from tests.cases import data_path
from tests.lessons.subjects import MODELS, lesson_on, small, titanic, visits
from tests.lessons.test_claims import NUMBER, every_shape, read, rounds_to

ADDED = {"step": 1, "split": [1, 1]}


def at(age):
    return lesson_on(6, "example").page({"case": [age, 0.5]})


def binomial(formula, frame, weights=None):
    return smf.glm(formula, frame, family=sm.families.Binomial(), freq_weights=weights).fit(tol=1e-12)


def rectangles(page, side):
    """The width and height of each of a group's bars."""
    bars = page.plots[0]["moves"][f"bars-{side}"]
    return np.ptp(np.reshape(bars["x"], (-1, 4)), axis=1), np.reshape(bars["y"], (-1, 4))[:, 1]


@pytest.mark.parametrize("age", range(19, 67))
def test_a_step_has_statsmodels_figures(age):
    people = example_table("twelve").frame
    found = binomial("y ~ age", people.assign(y=1.0 * (people["purchased"] == "Yes")))
    old, new = found.predict(pd.DataFrame({"age": [age, age + 5]}))
    odds, change, risks = at(age).tiles
    assert at(age).reading.startswith(f"From age {age} to {age + 5} the odds are multiplied by 2.259")
    truths = old / (1 - old), math.exp(5 * found.params["age"]), new / (1 - new), 100 * (new - old), new / old
    printed = re.findall(NUMBER, f"{odds.note} {change.value} {risks.value}")
    assert all(rounds_to(*pair) for pair in zip(truths, printed, strict=True))
    assert "=" in odds.note
    assert "=" in risks.note


@every_shape
def test_the_tiles_work_out_by_hand_and_the_factor_never_changes(shape):
    factors = set()
    for _, page in visits(6, shape, stops=41):
        odds, change, risks = page.tiles
        factors.add(odds.value)
        if "=" in odds.note:
            old, factor, new = re.findall(NUMBER, odds.note)
            assert rounds_to(read(old) * read(factor), new)
            assert odds.value == f"× {factor}"
        if "=" in risks.note:
            new, old, ratio = re.findall(NUMBER, risks.note)
            assert rounds_to(read(new) / read(old), ratio)
            assert change.note == f"from {old}% to {new}%"
            assert rounds_to(read(new) - read(old), re.search(NUMBER, change.value)[0])
    assert len(factors) <= 1


def test_the_goals_are_met_at_the_middle_and_at_the_ends():
    changes = {age: float(at(age).tiles[1].value.split()[0]) for age in range(19, 67)}
    assert max(changes, key=changes.get) == 42  # the curve crosses 50% at 44.6
    assert [age for age in changes if at(age).met[0]] == [41, 42, 43]
    assert [age for age in changes if at(age).met[1]] == [age for age in changes if changes[age] < 3]
    assert not any(lesson_on(6, "example").page({}).met)


def test_a_falling_curve_and_a_date_are_read_as_such():
    assert "The probability falls" in lesson_on(6, "falling").page({}).reading
    reading = lesson_on(6, "days").page({}).reading
    start, end = pd.to_datetime(re.findall(r"\d{4}-\d\d-\d\d", reading))
    assert f"any step of {(end - start).days} days" in reading


def test_the_admissions_effect_reverses_and_could_be_chance():
    rows = example_table("admissions").frame
    rows = rows.assign(y=1.0 * (rows["decision"] == "Admitted"), male=1.0 * (rows["gender"] == "Male"))
    lesson = lesson_on(6, "example")
    before, after = lesson.page({"step": 1}), lesson.page(ADDED)
    assert [tile.value for tile in before.tiles] == ["1.84", "?", "?"]
    for tile, formula in zip(after.tiles, ("y ~ male", "y ~ male + department"), strict=False):
        found = binomial(formula, rows, rows["applicants"])
        assert rounds_to(math.exp(found.params["male"]), tile.value)
        limits = [float(one) for one in re.findall(NUMBER, tile.note)[1:]]
        assert limits == pytest.approx(np.exp(found.conf_int().loc["male"]), abs=0.051)
    assert "reverses: 1.84 becomes 0.90, whose gap from 1 could be chance. “Female” cases" in after.reading
    # 1,702 of 1,835 women and 1,306 of 2,691 men.
    assert after.tiles[2][:3] == ("Share in the shaded part", "93% and 49%", "of Female and of Male")
    shaded = after.plots[0]["moves"]["low"]["x"]
    assert (min(shaded), max(shaded)) == pytest.approx((2 / 6, 1), abs=1e-4)
    assert (before.met[2], after.met[2]) == (False, True)


def test_the_bars_are_the_counts_and_a_split_keeps_their_area():
    rows = example_table("admissions").frame
    counts = rows.pivot_table("applicants", ["gender", "department"], "decision", observed=True)
    for side, gender in enumerate(("Female", "Male")):
        sizes, admitted = counts.loc[gender].sum(axis=1), counts.loc[gender]["Admitted"]
        for across in (0, 0.4, 1):
            widths, heights = rectangles(lesson_on(6, "example").page(ADDED | {"split": [across, 1]}), side)
            assert widths / widths.sum() == pytest.approx(sizes / sizes.sum(), abs=1e-4)
            assert np.average(heights, weights=widths) == pytest.approx(
                admitted.sum() / sizes.sum(), abs=1e-4
            )
        assert heights == pytest.approx(admitted / sizes, abs=1e-4)


@pytest.mark.parametrize(
    ("first", "second", "term", "step", "word"),
    [
        ("age", "passengerClass", "age", 10, "grows"),
        ("age", "sex", "age", 10, "shrinks"),
        ("sex", "age", "sex[T.male]", 1, "stays about the same"),
        ("passengerClass", "age", "passengerClass[T.2nd]", 1, "grows"),
    ],
)
def test_the_verdict_on_the_users_data_follows_statsmodels(first, second, term, step, word):
    rows = example_table("titanic").frame.dropna(subset="age")
    rows = rows.assign(y=1.0 * (rows["survived"] == "yes"))
    page = EffectsLesson(titanic(first, second)).page(ADDED)
    for tile, formula in zip(page.tiles, (first, f"{first} + {second}"), strict=False):
        found = binomial(f"y ~ {formula}", rows)
        assert rounds_to(math.exp(step * found.params[term]), tile.value)
    assert f"the effect {word}:" in page.reading
    assert ("could be chance" in page.reading) == (found.pvalues[term] > 0.05)


@pytest.mark.parametrize(
    ("alone", "beside", "word"),
    [
        (-0.5, 0.2, "reverses"),
        (-0.5, -0.2, "shrinks"),
        (-0.5, -0.54, "stays about the same"),
        (2, 2.15, "grows"),
        (0.002, -0.002, "stays about the same"),
        (0, -0.3, "grows"),
        (0.5, 0, "vanishes"),
    ],
)
def test_verdicts(alone, beside, word):
    assert verdict(alone, beside) == word


def test_numbers_are_cut_where_their_labels_say():
    rows = pd.read_csv(data_path("birthwt.csv"))
    page = EffectsLesson(fit(rows, "low", ["age", "lwt"])).page(ADDED)
    traces = {trace["uid"]: trace for trace in page.plots[0]["figure"]["data"]}
    half = float(re.search(NUMBER, traces["key-group-1"]["name"])[0])
    edges = [float(re.search(NUMBER, name)[0]) for name in traces["names"]["text"][1:]]
    older = rows[rows["age"] >= half]
    shares = older.groupby(pd.cut(older["lwt"], [0, *edges, 999], right=False))["low"].mean()
    assert rectangles(page, 1)[1] == pytest.approx(shares, abs=1e-4)


def test_many_categories_keep_every_case_in_the_picture():
    rng = np.random.default_rng(0)
    model = small(
        g=rng.choice(["a", "b"], 900), z=rng.choice(list("cdefghijk"), 900), y=rng.random(900) < 0.4
    )
    widths, heights = rectangles(EffectsLesson(model).page(ADDED), 0)
    assert len(widths) == 6
    assert np.average(heights, weights=widths) == pytest.approx(
        model.frame.query("g == 'a'")["y"].mean(), abs=1e-4
    )


def test_a_group_that_the_added_predictor_gives_away_has_no_adjusted_effect():
    model = small(g=list("aaaabbbb"), z=list("ppqqrrss"), y=[0, 1, 0, 1, 0, 1, 1, 0])
    assert "vary apart from each other" in EffectsLesson(model).page(ADDED).lacks


def test_an_event_that_is_a_number_goes_by_its_columns_name():
    page = lesson_on(6, "touching classes among others").page({"step": 1})
    assert "the odds of “HG = 1”" in page.reading


def test_a_category_is_not_called_a_transform():
    note = EffectsLesson(titanic("sex", "passengerClass", "age")).page(ADDED).note
    assert note.startswith("This uses “sex” and “passengerClass” alone.")


def test_separated_classes_are_fitted_by_firths_method_and_say_so():
    assert "Firth’s" in EffectsLesson(MODELS["separated"]()).page(ADDED).note
