"""The lessons' numbers, against figures worked by hand and against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit

from explorer.lessons import LESSONS
from explorer.lessons.cutoff import classes_of
from explorer.lessons.lines import numbers as lines
from explorer.lessons.margins import numbers as outlier
from explorer.lessons.subjects import narrowed, penguins, two_bells, two_clouds
from explorer.stats.likelihood import Cases
from explorer.stats.separating_curves import steeper
from explorer.stats.signed_margins import objectives
from explorer.stats.turning_line import angle_through, sides, turned


def page(number, *messages):
    lesson, controls = LESSONS[number - 1].shared_example(), {}
    for message in messages:
        controls = lesson.moved(controls, message)
    return lesson.page(controls)


def test_five_wins_and_three_losses():
    shown = page(1)
    assert [tile.value for tile in shown.tiles] == ["5 ÷ 8 = 0.625", "5 : 3 = 1.667", "ln(5 ÷ 3) = 0.511"]
    assert [tile.note for tile in shown.tiles] == ["Of losing: 0.375", "Of losing: 0.6", "Of losing: −0.511"]
    assert shown.met == [False]


def test_one_win_and_four_losses():
    shown = page(1, {"games": [1, 4]})
    assert [tile.value for tile in shown.tiles[:2]] == ["1 ÷ 5 = 0.2", "1 : 4 = 0.25"]
    assert shown.met == [True]


@pytest.mark.parametrize("drag", [{"Probability": [0.8, 2]}, {"Odds": [0.5, 1]}, {"Log-odds": [0.673, 0]}])
def test_a_marker_on_any_scale_moves_all_three(drag):
    assert [grip["text"] for grip in page(1, drag).plots[0]["grips"]] == ["0.8", "4", "1.386"]


def test_no_wins_or_no_losses_are_infinite_log_odds():
    assert page(1, {"games": [0, 3]}).tiles[2].value == "ln(0 ÷ 3) = −∞"
    assert page(1, {"games": [10, 0]}).tiles[1].value == "10 : 0 = ∞"


def test_the_lines_are_least_squares_and_the_logistic_fit():
    whole = penguins()
    model, values = narrowed(whole, ["body mass (g)"]), whole.sample.values
    x, y, flipper = (
        sm.add_constant(values["body mass (g)"]),
        whole.cases.events,
        values["flipper length (mm)"],
    )
    for found, expected in [
        (lines.measure_line(model, flipper), sm.OLS(flipper, x)),
        (lines.probability_line(model), sm.OLS(y, x)),
        (lines.log_odds_line(model), sm.GLM(y, x, sm.families.Binomial())),
    ]:
        assert [found.intercept, found.slope] == pytest.approx(expected.fit().params)


def test_only_the_log_odds_line_stays_possible_among_the_penguins():
    model = narrowed(penguins(), ["body mass (g)"])
    ends = np.percentile(model.sample.values["body mass (g)"], [0, 100])

    def possible(line):
        return [line.possible(value) for value in line.at(ends)]

    assert possible(lines.probability_line(model)) == [False, False]
    assert possible(lines.odds_line(model)) == [False, True]
    assert possible(lines.log_odds_line(model)) == [True, True]


def test_the_odds_line_goes_through_the_bands_with_finite_odds():
    model = narrowed(penguins(), ["body mass (g)"])
    centres, chance = lines.bands(model)
    assert (chance.wins.sum(), chance.losses.sum(), len(centres)) == (107, 107, 10)
    some = chance.losses > 0
    found = lines.odds_line(model)
    expected = np.polyfit(centres[some], chance.wins[some] / chance.losses[some], 1)
    assert [found.slope, found.intercept] == pytest.approx(expected)


def test_a_groups_probability_is_its_share():
    model = penguins()
    rows = model.frame.dropna()
    expected = (rows["sex"] == "male").groupby(rows["bill depth"]).mean()
    assert lines.shares(model, "bill depth").probability == pytest.approx(expected.to_numpy())
    assert len(lines.cell_sizes(model)) == len(rows.drop(columns="sex").drop_duplicates())


def test_the_ten_people_factor_by_factor():
    factors = page(3).extra["factors"]["shown"]
    assert [one["text"] for one in factors] == [
        *("0.03", "0.54", "0.92", "0.95", "0.98"),
        *(f"(1 − {p})" for p in ("0.01", "0.04", "0.10", "0.58", "0.96")),
    ]
    p = expit(-7.44 + 0.155 * np.array([26, 49, 64, 67, 73, 18, 27, 34, 50, 69]))
    so_far = np.cumprod(np.append(p[:5], 1 - p[5:]))
    assert [float(one["soFar"]) for one in factors] == pytest.approx(so_far, rel=0.005)
    assert factors[-1]["soFar"] == "0.000199"


def test_rival_curves_in_three_forms():
    assert page(3).extra["rivals"]["rows"] == [
        ["curve", "Your curve", "0.000199", "−8.52", "0.852"],
        ["rival", "Rival (flat 50%)", "0.000977", "−6.93", "0.693"],
        ["best", "Best curve", "0.00247", "−6.00", "0.600"],
    ]
    model = LESSONS[2].shared_example().model
    assert model.log_likelihood == pytest.approx(-6.003739, abs=1e-6)
    assert model.coefficients["estimate"].tolist() == pytest.approx([-2.307326, 0.048183], abs=1e-6)


def test_the_best_curve_stays_hidden_until_it_is_nearly_found():
    assert "best" not in page(3).plots[0]["weights"]
    near = page(3, {"steepness": [68, 0.725]})
    assert near.met == [True]
    assert "best" in near.plots[0]["weights"]


def test_the_product_fails_on_a_large_table_and_the_cost_does_not():
    rows = page(3, {"copies": 1000}).extra["rivals"]["rows"]
    assert [row[2] for row in rows] == ["0", "0", "0"]
    assert rows[2][3:] == ["−6003.74", "0.600"]


@pytest.mark.parametrize(
    ("margins", "expected"), [([2] * 8, (16, 7.046, -1.015)), ([2] * 8 + [-100], (-84, 7.046, -101.015))]
)
def test_three_objectives_with_and_without_an_outlier(margins, expected):
    y = np.resize([1.0, -1.0], len(margins))
    cases = Cases(np.array([np.ones(len(y)), y * margins]), (y + 1) / 2)
    assert objectives(cases, np.array([0.0, 1.0])) == pytest.approx(expected, abs=5e-4)


def test_the_turned_line_has_unit_length_and_its_four_cases_follow_the_margins():
    model = two_clouds()
    tip = model.scaling.centres + model.scaling.spreads * [-1, 2]
    beta = turned(angle_through(*outlier.outlier_at(model, tip).x[1:, 0]))
    assert beta == pytest.approx(np.array([0, 2, 1]) / np.sqrt(5))
    yes = model.cases.events > 0
    right = np.where(yes, 1, -1) * (beta @ model.cases.x) > 0
    (fn, _, tp), (fp, _, tn) = sides(model.cases, beta)
    expected = [(yes & right).sum(), (~yes & right).sum(), (yes & ~right).sum(), (~yes & ~right).sum()]
    assert [tp, tn, fn, fp] == expected
    assert min(expected) > 0


def fits_with_outlier(place):
    model = narrowed(two_clouds(), ["x₁"])
    after = outlier.both_fits(model, outlier.outlier_at(model, [place])).boundaries
    x, y = sm.add_constant(np.append(model.sample.values["x₁"], place)), np.append(model.cases.events, 1)
    straight, curve = sm.OLS(y, x).fit().params, sm.GLM(y, x, sm.families.Binomial()).fit().params
    assert after[0] == pytest.approx((0.5 - straight[0]) / straight[1])
    assert after[1] == pytest.approx(-curve[0] / curve[1])
    return np.abs(np.subtract(after, outlier.both_fits(model).boundaries))


def test_an_outlier_on_its_own_side_drags_only_least_squares():
    straight, logistic = fits_with_outlier(115)
    assert straight > 5
    assert logistic < 0.001


def test_an_outlier_on_the_wrong_side_pulls_the_logistic_fit_hard():
    assert min(fits_with_outlier(-15)) > 5


def test_the_good_range_widens_as_the_classes_part():
    classes, widths = classes_of(two_bells()), []
    for gap in range(5, 56, 10):
        model = classes.pulled(gap)
        low, high = model.cutoffs().good_range()
        p, yes = model.probabilities, model.cases.events > 0
        j = np.array([(p[yes] >= c).mean() - (p[~yes] >= c).mean() for c in (low - 1e-9, low, high, *p)])
        assert (j[:3] >= j.max() - 0.02 - 1e-9).tolist() == [False, True, True]
        widths.append(high - low)
    assert widths == sorted(widths)
    assert widths[0] < 0.15
    assert widths[-1] > 0.9


def test_once_apart_every_steeper_curve_is_more_likely():
    classes = classes_of(two_bells())
    model = classes.pulled(classes.gaps[1])
    assert model.separation == "complete"
    slopes, values = np.array(
        [(beta[1], value) for beta, value in steeper(model.cases, model.estimate.beta)]
    ).T
    assert len(slopes) == 3
    assert (np.diff(slopes) > 0).all()
    assert (np.diff(values) > 0).all()
