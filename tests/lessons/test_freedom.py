"""Lesson 7: its fits against other libraries', and its sentences against its lines, sample after sample."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from explorer import fit
from explorer.lessons.freedom import FreedomLesson
from explorer.lessons.freedom.numbers import PENALTIES, Points, separating_terms
from explorer.stats.likelihood import Cases
from explorer.stats.separation import classify
from tests.cases import fit_all, random_table
from tests.lessons.subjects import lesson_on, small

SHAPES = [
    "example",
    "a weak predictor",
    "large with a rare event",
    "grouped",
    "large groups",
    "falling",
    "days",
]
CHANGE = r"(?:(rises|falls) from ((?:under )?[\d.]+) to|stays at) ((?:under )?[\d.]+)"


def page_at(lesson, step, stop, sample=0):
    return lesson.page({"step": step, "penalty" if step == 2 else "terms": [stop, 0], "sample": sample})


def printed(page):
    """The likelihood per point at hand, and on fresh points."""
    return [read(plot["caption"][1]) for plot in page.plots[1:]]


def read(text):
    return 0 if text.startswith("under") else float(text)


def per_point(split, predict):
    """Of a model that `predict`s from x, which stays level beyond the points at hand."""
    x = split.at_hand.x
    return [
        np.exp(-log_loss(one.events, predict(one.x.clip(x.min(), x.max()))))
        for one in (split.at_hand, split.fresh)
    ]


@pytest.mark.parametrize("terms", [0, 1, 3, 7, 12])
def test_each_curve_is_the_polynomial_of_maximum_likelihood(terms):
    lesson = lesson_on(7, "example")
    split = lesson.split(0)

    def columns(x):
        return np.polynomial.legendre.legvander(x / 50 - 1, terms)

    found = sm.Logit(split.at_hand.events, columns(split.at_hand.x)).fit(disp=False)
    page = page_at(lesson, 0, terms)
    assert printed(page) == pytest.approx(per_point(split, lambda x: found.predict(columns(x))), abs=6e-4)
    x, y = (np.array(page.plots[1]["moves"]["curve"][way][1:-1]) for way in "xy")
    assert y == pytest.approx(found.predict(columns(x)), abs=2e-3)
    given = abs(1 - split.fresh.events - found.predict(columns(split.fresh.x.clip(x.min(), x.max()))))
    assert len(page.plots[2]["moves"]["misses"]["x"]) == 3 * (given < 0.05).sum()


@pytest.mark.parametrize("stop", [1, 9, 14, 19])
def test_the_penalty_is_the_formulas(stop):
    lesson = lesson_on(7, "example")
    split = lesson.split(0)

    def powers(x):
        return (x[:, None] - np.median(split.at_hand.x)) ** np.arange(1, 13)

    def columns(x):
        return powers(x) / powers(split.at_hand.x).std(axis=0)

    ridge = LogisticRegression(
        C=1 / (60 * PENALTIES[stop]), solver="newton-cholesky", tol=1e-12, max_iter=500
    )
    ridge.fit(columns(split.at_hand.x), split.at_hand.events)
    page = page_at(lesson, 2, stop)
    assert printed(page) == pytest.approx(
        per_point(split, lambda x: ridge.predict_proba(columns(x))), abs=6e-4
    )
    assert (
        float(page.plots[0]["grips"][0]["text"].removeprefix("λ = ").replace(" × 10⁻⁸", "e-8"))
        == PENALTIES[stop]
    )


def test_the_penaltys_axis_is_marked_where_those_penalties_are():
    across = page_at(lesson_on(7, "example"), 2, 0).plots[0]["figure"]["layout"]["xaxis"]
    marks = {text: PENALTIES[stop] for text, stop in zip(across["ticktext"], across["tickvals"], strict=True)}
    assert marks == {"none": 0, "10⁻⁶": 1e-6, "10⁻⁴": 1e-4, "10⁻²": 1e-2, "1": 1}


def test_the_example_opens_on_a_rise_and_a_fall_that_a_penalty_mends():
    split = lesson_on(7, "example").split(0)
    flat, *_, most = fresh = split.by_terms.fresh
    assert (split.by_terms.best, split.by_terms.last) == (4, 12)
    assert most < flat - 0.1 < fresh.max() - 0.2
    assert split.by_penalty.fresh.max() > fresh.max() - 0.01


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("step", [0, 2])
def test_every_sentence_is_true_of_the_printed_numbers_in_any_sample(shape, step):
    lesson = lesson_on(7, shape)
    for sample in range(5):
        stops = len(page_at(lesson, step, 0, sample).plots[0]["grips"][0]["track"])
        pages = [page_at(lesson, step, stop, sample) for stop in range(stops)]
        at_hand, fresh = np.array([printed(page) for page in pages]).T
        assert (np.diff(at_hand) * (-1 if step else 1) >= 0).all()
        best = fresh.argmax()
        for stop, page in enumerate(pages):
            words, start = page.reading, 0 if step else best
            changes = re.findall(CHANGE, words)
            assert len(changes) == 2 * (stop > start)
            for (way, old, new), values in zip(changes, (at_hand, fresh), strict=False):
                assert (read(old or new), read(new)) == (values[start], values[stop])
                assert way == ["", "rises", "falls"][int(np.sign(values[stop] - values[start]))]
            if step:
                assert ("No other" in words) == (stop > 0 and fresh[stop] == fresh.max())
                assert ("a larger penalty" in words) == (0 < stop < best)
                assert page.met[2] == (fresh[stop] == fresh.max())
            else:
                assert (f"do better with {best}." in words) == (stop < best)
                assert ("do best with" in words) == (stop == best)
                assert ("overfitting" in words) == (
                    fresh[stop] < fresh[best] and at_hand[stop] > at_hand[best]
                )


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("terms", [1, 4, 12])
def test_the_tally_of_samples_counts_the_last_six(shape, terms):
    lesson = lesson_on(7, shape)
    lesson = lesson.shared_example() if lesson.need else lesson
    lines = [split.by_terms.fresh.tolist() for split in map(lesson.split, range(8)) if split][-6:]
    terms = min(terms, len(lines[-1]) - 1)
    able = [line for line in lines if len(line) > terms]
    page = page_at(lesson, 1, terms, 7)
    worse = sum(max(line[:terms]) > line[terms] for line in able)
    expected = [worse, len(able), terms, *(line.index(max(line)) for line in lines)]
    assert list(map(int, re.findall(r"\d+", page.reading))) == expected
    assert page.plots[1]["moves"]["others"]["x"].count(None) == len(able) - 1


def test_fresh_points_are_held_out_and_each_sample_is_another():
    frame = random_table(101, 1)
    lesson = FreedomLesson(fit_all(frame))
    first, second = lesson.split(0), lesson.split(1)
    drawn = [pair for some in (first.at_hand, first.fresh) for pair in zip(some.x, some.events, strict=True)]
    assert sorted(drawn) == sorted(zip(frame["x0"], frame["y"], strict=True))
    assert len(first.at_hand.x) == 50
    assert set(first.at_hand.x) != set(second.at_hand.x)
    assert lesson.page({}) == FreedomLesson(fit_all(frame)).page({})
    assert "seeded random 50 of your cases" in lesson.page({}).note


def test_a_grouped_rows_cases_are_drawn_one_by_one():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "yes": [5, 9, 0, 14], "n": [20, 20, 20, 20]})
    lesson = FreedomLesson(fit(frame, "yes", ["x"], trials="n"))
    split = lesson.split(0)
    x, events = (np.append(vars(split.at_hand)[name], vars(split.fresh)[name]) for name in ("x", "events"))
    assert np.bincount(x.astype(int), events)[1:].tolist() == [5, 9, 0, 14]
    assert np.bincount(x.astype(int))[1:].tolist() == [20] * 4
    assert "Term 3 would separate the points at hand" in lesson.page({}).note


def test_a_rare_event_has_twenty_cases_at_hand():
    assert lesson_on(7, "large with a rare event").split(0).at_hand.events.sum() == 20


@pytest.mark.parametrize("spread", [1, 4, 12])
def test_bunched_values_end_the_terms_before_rounding_spoils_them(spread):
    rng = np.random.default_rng(spread)
    z = rng.normal(size=400)
    lesson = FreedomLesson(small(x=np.exp(spread * z), y=rng.random(400) < expit(z)))
    for split in filter(None, map(lesson.split, range(6))):
        assert (np.diff(split.by_terms.at_hand) >= 0).all()
        assert (np.diff(split.by_penalty.at_hand) <= 0).all()


def test_counting_roots_finds_the_separation_that_linear_programming_does():
    rng = np.random.default_rng(0)
    for _ in range(40):
        x, events = rng.integers(-4, 5, 11) / 4, rng.permutation(11) % 2.0
        least = separating_terms(Points(x, events))
        for terms in range(1, len(set(x))):
            cases = Cases(np.vander(x, terms + 1, increasing=True).T, events)
            assert (classify(cases) != "none") == (terms >= least)


def test_data_that_allow_no_bend_borrow_the_example():
    assert "5 of each class" in lesson_on(7, "separated").page({}).lacks
    assert "overlap" in FreedomLesson(small(x=range(40), y=[0] * 20 + [1] * 20)).page({}).lacks
