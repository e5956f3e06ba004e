"""What the lessons print is read back, worked out by hand, and held against the numbers beside it."""

import json
import math
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit

from explorer.data.columns import numbers
from explorer.lessons.subjects import numeric
from explorer.text import likelihood_text
from tests.lessons.subjects import MODELS, lesson_on, visits

every_shape = pytest.mark.parametrize("shape", ["example", *MODELS])
NUMBER = r"−?\d[\d,]*(?:\.\d+)?"
VALUE = rf"(?:\d+-\d\d-\d\d(?: \d\d:\d\d)?|{NUMBER})"
LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")


def read(text):
    return Decimal(text.replace(" × 10", "e").replace("∞", "inf").translate(LOWERED))


def rounds_to(value, text):
    """Whether `text` is `value` to the digits that it has."""
    printed = read(text)
    if printed.is_infinite():
        return value == printed
    return abs(Decimal(value) - printed) <= Decimal("0.5000001").scaleb(printed.as_tuple().exponent)


def place(text):
    """A predictor's value in the model's units."""
    return numbers(pd.Series([pd.Timestamp(text)]))[0] if "-" in text else float(read(text))


def by_case(model, name, shape=""):
    """One predictor and the outcome, with a row per case that has a value."""
    counts = np.append(model.cases.events, model.cases.sizes - model.cases.events).astype(int)
    if f"{name} missing" in model.sample.values and "whole class" not in shape:
        counts *= np.tile(1 - model.sample.values[f"{name} missing"], 2)
    x, y = np.tile(model.sample.values[name], 2), np.repeat([1, 0], model.cases.rows)
    return x.repeat(counts), y.repeat(counts)


def test_every_equation_of_odds_holds():
    lesson = lesson_on(1, "example")
    records = {(w, n) for w in range(101) for n in (*range(6), 15, 98, 100 - w, 100)} - {(0, 0)}
    for wins, losses in sorted(records):
        for tile in lesson.page({"games": [wins, losses]}).tiles:
            ln, above, below, result = re.fullmatch(
                r"(ln\()?(\d+) [÷:] (\d+)\)? = (\S+)", tile.value
            ).groups()
            value = Decimal(above) / Decimal(below) if int(below) else Decimal("inf")
            value = value.ln() if ln else value
            assert rounds_to(value, result), tile
            assert value == read(result) or len(result.partition(".")[2]) == 3, tile


def test_two_wins_and_ninety_eight_losses():
    assert lesson_on(1, "example").page({"games": [2, 98]}).tiles[2].value == "ln(2 ÷ 98) = −3.892"


@pytest.mark.parametrize(("number", "step"), [(1, 0), (2, 4), (3, 0), (4, 0), (4, 1)])
def test_a_logarithm_has_its_base_named(number, step):
    page = lesson_on(number, "example").page({"step": step})
    words = json.dumps([page.text, page.formula, page.tiles], ensure_ascii=False)
    assert "base e" in words
    assert not re.search(r"\blog(?!-| loss|arithm|istic|it)", words)


@every_shape
def test_a_groups_share_is_its_fraction(shape):
    for _, page in visits(2, shape, 1):
        notes = " ".join(one["text"] for one in page.plots[0]["figure"]["layout"]["annotations"])
        sums = re.findall(rf"({NUMBER}) of ({NUMBER}) <br>= ({NUMBER})", notes)
        assert sums
        assert all(rounds_to(read(some) / read(of), share) for some, of, share in sums)


@every_shape
def test_the_probe_reads_the_least_squares_line_and_names_both_its_ends(shape):
    for _, page in visits(2, shape, 2, 25):
        model = lesson_on(2, shape).model
        x, y = by_case(model, numeric(model)[0], shape)
        line = np.polynomial.Polynomial.fit(x, y, 1)
        at, p = re.search(
            rf"({VALUE})(?: years)?, the line gives a probability of ({NUMBER})", page.reading
        ).groups()
        assert rounds_to(line(place(at)), p)
        assert ("That is impossible" in page.reading) == (not 0 <= read(p) <= 1)
        assert ("flat" in page.reading) == (abs(line(x.max()) - line(x.min())) < 1e-12)
        if "outside" in page.reading:
            ends = re.search(rf"below 0 at ({VALUE}) and above 1 at ({VALUE})", page.reading).groups()
            assert [line(place(end)) for end in ends] == pytest.approx([0, 1], abs=0.001)


@every_shape
def test_odds_are_called_impossible_only_when_printed_below_zero(shape):
    for _, page in visits(2, shape, 3, 25):
        odds = read(re.search(rf"odds of ({NUMBER})", page.reading)[1])
        assert ("That is impossible" in page.reading) == (odds < 0)


@every_shape
def test_the_printed_log_odds_give_the_printed_probability(shape):
    for _, page in visits(2, shape, 4, 25):
        pattern = rf"log-odds of ({NUMBER}), which is a probability of (under |over )?({NUMBER})"
        log_odds, beyond, printed = re.search(pattern, page.reading).groups()
        p = expit(float(read(log_odds)))
        assert 0 < read(printed) < 1
        assert (p > read(printed)) == (beyond == "over ") if beyond else rounds_to(p, printed)


def test_a_yes_or_no_is_not_called_a_measurement():
    assert "more than two values" in lesson_on(2, "two-valued predictors").page({}).lacks


@pytest.mark.parametrize(("number", "step"), [(2, 4), (3, 0), (4, 1), (5, 0)])
def test_a_fit_is_called_firths_when_it_is(number, step):
    def note(shape):
        return lesson_on(number, shape).page({"step": step}).note

    assert "their fit is Firth’s" in note("touching classes")
    assert "their fit is Firth’s" in note("separated")
    assert "this one is by maximum likelihood" in note("Firth by choice")
    assert "Firth" not in note("falling")


def test_an_outlier_that_ends_separation_changes_the_curves_name():
    names = {page.tiles[1].label.partition(":")[0] for _, page in visits(4, "separated", 1)}
    assert names == {"Firth’s curve", "Firth’s curve → logistic"}


@every_shape
def test_the_rivals_forms_agree_and_choose_the_sentence(shape):
    for controls, _ in visits(3, shape, stops=5):
        lesson = lesson_on(3, shape)
        for copies in (1, 1000):
            page = lesson.page(controls | {"copies": copies})
            rows = [[read(one) for one in row[2:]] for row in page.extra["rivals"]["rows"]]
            for likelihood, log, cost in rows:
                assert (
                    float(likelihood.ln()) == pytest.approx(float(log), abs=0.011)
                    if likelihood
                    else log < -745
                )
                assert float(-log / copies / lesson.model.observations) == pytest.approx(
                    float(cost), abs=0.004
                )
            (likelihood, mine, my_cost), (_, rival, rival_cost), (_, best, _) = rows
            assert (mine > rival) == (my_cost < rival_cost)
            assert ("rounds to 0" in page.reading) == (likelihood == 0)
            if likelihood and "equally" not in page.reading:
                assert page.reading.startswith("Your curve" if mine > rival else "The rival")
            if ratio := re.search(rf"({NUMBER}) times", page.reading):
                assert math.log(read(ratio[1])) == pytest.approx(float(abs(mine - rival)), abs=0.016)
            if "The fit is the most likely" in page.text[1]:
                assert best >= mine


def logarithms_of(factor):
    """The least, the printed and the most that a factor such as 0.03, (1 − 0.96)² or exp(−800.12) stands for."""
    base, power = re.fullmatch(r"(.*?)([⁰¹²³⁴-⁹]*)", factor).groups()
    inside = base.removeprefix("exp").strip("()")
    printed = read(inside.removeprefix("1 − "))
    value = 1 - printed if inside.startswith("1 − ") else printed
    values = [value + Decimal(half).scaleb(printed.as_tuple().exponent) for half in (-0.5, 0, 0.5)]
    return float(read(power or "1")) * np.array([float(one if "exp" in base else one.ln()) for one in values])


@every_shape
def test_the_factors_multiply_to_about_the_product_so_far(shape):
    for _, page in visits(3, shape):
        factors = page.extra["factors"]
        running = np.cumsum([logarithms_of(one["text"]) for one in factors["shown"]], axis=0)
        assert np.isfinite(running).all()
        for one, (least, _, most) in zip(factors["shown"], running, strict=True):
            so_far = read(one["soFar"])
            assert least - 0.005 < so_far.ln() < most + 0.005 if so_far else least < -745
        assert not so_far or float(so_far.ln()) == pytest.approx(running[-1, 1], abs=0.025)
        assert factors["more"] or one["soFar"] == page.extra["rivals"]["rows"][0][2]


def test_a_likelihood_keeps_its_digits_at_both_extremes():
    assert [likelihood_text(log) for log in (-744, -746, -2e-4)] == ["7.67 × 10⁻³²⁴", "0", "0.9998"]


@every_shape
def test_the_four_tiles_and_the_cases_on_the_line_count_everyone(shape):
    for _, page in visits(4, shape, stops=4):
        on_it = re.search(rf"with ({NUMBER}) cases? on it", page.reading)
        left_out = re.search(r"leaves out (\d+) cases", page.note)
        cases = lesson_on(4, shape).model.observations - (int(left_out[1]) if left_out else 0)
        counts = [tile.value for tile in page.tiles] + [on_it[1] if on_it else "0"]
        assert sum(map(read, counts)) == cases + max(1, cases // 20)


def test_a_case_on_the_line_is_on_neither_side():
    lesson = lesson_on(4, "two-valued predictors")
    at_the_pivot = len(lesson.model.frame.query("smoke == 0 and ht == 0"))
    assert f"with {at_the_pivot} cases on it" in lesson.page({}).reading


@every_shape
def test_the_outliers_tiles_add_up_and_choose_the_sentence(shape):
    for _, page in visits(4, shape, 1):
        moves = []
        for tile in page.tiles:
            old, new = tile.value.split(" → ")
            assert (old == "none", new == "none") == ("without" in tile.note, " with " in tile.note)
            if moved := re.match(rf"Moved by ({NUMBER})(?: (day|minute))?", tile.note):
                moves.append(read(moved[1]))
                if moved[2]:
                    assert abs(np.datetime64(new) - np.datetime64(old)).astype(int) == moves[-1]
                else:
                    assert abs(read(new) - read(old)) == moves[-1]
        if len(moves) == 2:
            assert ("line’s boundary more" in page.reading) == (moves[0] > moves[1])
            assert ("curve’s boundary more" in page.reading) == (moves[0] < moves[1])
        p = read(re.search(rf"there is (?:under |over )?({NUMBER})", page.reading)[1])
        assert p >= 0.5 if "own side" in page.reading else p <= 0.5
        assert "far on" not in page.reading or min(p, 1 - p) <= Decimal("0.05")


def test_a_weak_curve_is_not_said_to_let_a_far_point_be():
    lesson = lesson_on(4, "a weak predictor")
    page = lesson.page({"step": 1, "far": [-100, 1]})
    x, y = by_case(lesson.model, "age")
    x, y = np.append(x, [-100] * 52), np.append(y, [1] * 52)
    intercept, slope = sm.Logit(y, sm.add_constant(x)).fit(disp=0).params
    assert page.tiles[1].value.endswith(f"→ {-intercept / slope:.1f}")
    assert page.reading.endswith(
        "on its own side: without it, the curve there is 0.66. It moves the curve’s boundary more."
    )


@every_shape
def test_each_end_of_the_outliers_track_is_labelled_with_its_side(shape):
    if pages := [page for _, page in visits(4, shape, 1, 2)][1:]:
        labels = [one["text"] for one in pages[0].plots[0]["figure"]["layout"]["annotations"]]
        said = re.findall(r"(own|wrong) side", " ".join(page.reading for page in pages))
        assert re.findall(r"(own|wrong) side", " ".join(labels)) == said


def test_the_outliers_moral_holds_wherever_its_goals_are_met():
    moved = {
        (page.met.index(True), *("Moved by 0.0," not in tile.note for tile in page.tiles))
        for _, page in visits(4, "example", 1, 60)
        if any(page.met)
    }
    assert moved == {(0, True, False), (1, True, True)}


@every_shape
def test_the_good_cutoffs_are_good_and_cover_what_is_said(shape):
    for controls, page in visits(5, shape, stops=5):
        lesson = lesson_on(5, shape)
        pulled = lesson.classes.pulled(controls.get("gap", lesson.opening))
        good, best = (plot["caption"][1] for plot in page.plots[1:])
        p, yes = pulled.probabilities, pulled.cases.events
        no = pulled.cases.sizes - yes
        j = (yes / yes.sum() - no / no.sum()) @ (p[:, None] >= np.append(p, 1))
        assert rounds_to(j.max(), best)
        assert (read(best) == 1) == (pulled.separation == "complete")
        assert ("No best curve" in page.reading) == (pulled.separation != "none")
        if good == "none":
            continue
        low, high = map(read, good.split(" to "))
        for end in (low, high):
            assert (yes / yes.sum() - no / no.sum()) @ (p >= float(end)) >= j.max() - 0.02 - 1e-9
        if covered := re.search(rf"cover ({NUMBER})%", page.reading):
            assert read(covered[1]) > 0
            assert rounds_to(100 * (high - low), covered[1])
            assert ("plenty" in page.reading) == (read(covered[1]) >= 50)


@every_shape
def test_steeper_curves_are_printed_as_more_likely(shape):
    for _, page in visits(5, shape, stops=2):
        if "No best curve" in page.reading:
            first, second, third = map(read, re.findall(NUMBER, page.reading))
            assert first < second < third < 0


def test_classes_that_were_moved_are_not_passed_off_as_the_users():
    assert "have been moved" in lesson_on(5, "no effect at all").page({}).note
    assert "have been moved" not in lesson_on(5, "falling").page({}).note


@pytest.mark.parametrize(("number", "step"), [(2, 2), (2, 3), (2, 4), (3, 0), (4, 1), (5, 0), (6, 0)])
def test_dates_are_shown_as_dates(number, step):
    for _, page in visits(number, "days", step, 3):
        plot = page.plots[0]
        ticks = (plot.get("figure") or plot["stems"]["picture"])["layout"]["xaxis"]["ticktext"]
        assert all(re.fullmatch(r"[A-Z][a-z]{2} 202\d", tick) for tick in ticks)
        assert not re.search(r"202\d\.\d", f"{page.reading} {page.tiles}")
