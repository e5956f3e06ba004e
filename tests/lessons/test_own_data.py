"""Every lesson on every shape of data, with each handle dragged to both ends."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer import fit
from explorer.data.examples import example_table
from explorer.lessons import LESSONS
from explorer.lessons.cutoff import classes_of
from explorer.lessons.lines import numbers as lines
from explorer.lessons.margins import numbers as outlier
from explorer.lessons.subjects import narrowed, thinned
from explorer.results.fitting import fit_spec
from tests.cases import data_path, fit_all, random_table
from tests.lessons.subjects import GROUPED, MODELS, ends_of, lesson_on, named, titanic, visits, with_gaps

REFUSED = {
    "a category alone": [3, 4, 6, 7],
    "no effect of a category": [3, 4, 6, 7],
    "two rows": [6, 7],
    "touching classes": [6, 7],
    "two-valued predictors": [7],
    "no effect at all": [7],
    "a constant": [2, 3, 4, 5, 6, 7],
    "the lasso with no slope left": [5],
}


@pytest.mark.parametrize("shape", MODELS)
@pytest.mark.parametrize("number", [2, 3, 4, 5, 6, 7])
def test_a_lesson_runs_or_says_what_it_needs(number, shape):
    model, kind = MODELS[shape](), LESSONS[number - 1]
    assert bool(kind.lacks(model)) == (number in REFUSED.get(shape, ()))
    if kind.lacks(model):
        return
    lesson = kind(model)
    for step in range(len(kind.steps) or 1):
        controls = {"step": step}
        pages = [lesson.page(controls)]
        plot = pages[0].plots[0]
        layout = (plot.get("figure") or plot["stems"]["picture"])["layout"]
        corners = list(zip(layout["xaxis"]["range"], layout["yaxis"]["range"], strict=True))
        for grip in plot.get("grips", ()):
            ends = [
                lesson.page(lesson.moved(controls, {grip["name"]: list(end)}))
                for end in ends_of(grip, corners)
            ]
            assert ends[0].plots != ends[1].plots
            pages += ends
        for page in pages:
            json.dumps(vars(page), allow_nan=False)
            assert not {"nan", "undefined", "inf"} & set(
                f"{page.reading} {page.tiles}".replace(".", " ").split()
            )


def test_a_narrowed_model_keeps_the_rows_and_the_names():
    whole = fit(
        pd.read_csv(data_path("birthwt.csv")).replace({"age": {19: np.nan}}),
        "low",
        ["lwt", "age"],
        positive=0,
    )
    part = narrowed(whole, ["lwt"])
    expected = fit(whole.frame.dropna(), "low", ["lwt"], positive=0)
    assert part.observations == whole.observations < len(whole.frame)
    assert (part.sample.event, part.sample.non_event) == ("0", "1")
    pd.testing.assert_frame_equal(part.coefficients, expected.coefficients)


@pytest.mark.parametrize("shape", ["mixed, with missing values", "grouped", "a logarithm", "counted"])
def test_unpulled_classes_give_the_users_own_fit(shape):
    model = MODELS[shape]()
    classes = classes_of(model)
    same = classes.pulled(classes.gap)
    assert same.log_likelihood == pytest.approx(model.log_likelihood)
    assert same.cutoffs().auc == pytest.approx(model.cutoffs().auc)


def test_grouped_rows_give_the_same_lines_as_a_row_per_case():
    cases = GROUPED.loc[GROUPED.index.repeat(GROUPED["n"])]
    cases = cases.assign(y=cases.groupby(level=0).cumcount() < cases["died"]).reset_index()
    found = []
    for model in (fit(GROUPED, "died", ["dose"], trials="n"), fit(cases, "y", ["dose"])):
        fits = outlier.both_fits(model, outlier.outlier_at(model, [-3]))
        found.append([lines.probability_line(model).slope, *fits.boundaries])
    assert found[0] == pytest.approx(found[1])


def test_a_step_without_the_right_predictors_says_that_it_shows_the_example():
    lesson = LESSONS[1](titanic("age"))
    assert "needs a predictor with 2 to 12 categories" in lesson.page({"step": 1}).lacks
    assert lesson.page({"step": 2}).reading.startswith("At age 28")


def test_a_nearly_flat_line_says_where_it_turns_impossible():
    rows = example_table("titanic").frame.dropna(subset="age")
    slope, intercept = np.polyfit(rows["age"], rows["survived"] == "yes", 1)
    ends = f"below 0 at {-intercept / slope:.1f} and above 1 at −{(intercept - 1) / slope:.1f}."
    assert LESSONS[1](titanic("age")).page({"step": 2}).reading.endswith(ends)


@pytest.mark.parametrize("number", [4, 5])
def test_a_lesson_that_refits_takes_a_sample_of_a_large_table_and_says_so(number):
    lesson = LESSONS[number - 1](fit_all(random_table(40_000, 2)))
    assert "a random 10,000 of your 40,000 cases" in lesson.page({}).note


def test_a_sample_keeps_a_rare_class_and_a_predictor_that_seldom_varies():
    rare = fit_all(random_table(200_000, 1, intercept=-6))
    part = thinned(rare)
    assert part.cases.events.sum() == 200
    assert part.cases.events.mean() == pytest.approx(rare.cases.events.mean(), rel=1e-3)
    frame = random_table(200_000, 1).assign(x0=0.0)
    frame.loc[frame.groupby("y").head(1).index, "x0"] = 1.0
    assert thinned(fit_all(frame)).design.names == ["Intercept", "x0"]


@pytest.mark.parametrize(("number", "step"), [(2, 4), (3, 0), (4, 1), (6, 0), (6, 1), (7, 0)])
def test_a_filled_in_median_is_not_taken_for_a_measurement(number, step):
    page = lesson_on(number, "kept blanks, with labels").page({"step": step})
    assert "“Age at sailing”" in page.note
    assert "It leaves out 263 cases with a missing value" in page.note
    assert "To keep up" not in page.note
    if number < 7:
        dropped = titanic("age", "sex", "passengerClass")
        dropped = fit_spec(dropped.frame, replace(dropped.spec, labels=named().spec.labels))
        plain = LESSONS[number - 1](dropped).page({"step": step})
        assert [tile.value for tile in page.tiles] == [tile.value for tile in plain.tiles]
        assert page.plots[0].get("dots") == plain.plots[0].get("dots")
        assert page.extra == plain.extra


def test_the_first_line_goes_through_the_rows_that_have_both_numbers():
    lesson, both = lesson_on(2, "kept blanks in two numbers"), with_gaps().dropna()
    page = lesson.page({})
    assert lesson.straight[0].slope == pytest.approx(np.polyfit(both["x0"], both["x1"], 1)[0])
    assert len(page.plots[0]["dots"]["up"]) == len(both) == 180
    assert "leaves out 120 cases" in page.note


def test_blanks_that_cannot_be_left_out_are_said_to_stand_at_the_median():
    assert "stands at the median" in lesson_on(3, "kept blanks that hold a whole class").page({}).note


def test_an_indicator_of_blanks_is_no_second_predictor():
    shape = "kept blanks in the only number"
    assert "two predictors" in lesson_on(6, shape).page({"step": 1}).lacks
    assert "categories" in lesson_on(2, shape).page({"step": 1}).lacks


@pytest.mark.parametrize("shape", ["the lasso, with a spline", "ridge on one number"])
@pytest.mark.parametrize(("number", "step"), [(2, 4), (3, 0), (4, 1), (5, 0), (6, 0)])
def test_a_lesson_on_a_shrunk_model_says_that_its_own_fit_is_not(shape, number, step):
    _, page = next(visits(number, shape, step))
    whose = "lasso" if "lasso" in shape else "ridge"
    assert f"Your own fit is the {whose}’s, but this one is by maximum likelihood" in page.note
    assert "Firth" not in json.dumps(vars(page))


def test_distances_are_in_the_users_unit():
    shape = "kept blanks, with labels"
    assert "any step of 10 years" in lesson_on(6, shape).page({}).reading
    assert " years, and " in lesson_on(4, shape).page({"step": 1}).tiles[0].note
