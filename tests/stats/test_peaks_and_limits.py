"""Firth's highest peak, and profile limits for both estimators, against a slow search with restarts."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from explorer import InputError
from explorer.export.report import report_html
from explorer.export.study import Study
from explorer.workspace.scene import Scene
from tests.cases import fit_all, random_table
from tests.stats.slow_search import SlowSearch

CRITICAL = 3.841459


def invented(name):
    return pd.read_csv(Path(__file__).with_name("invented") / f"{name}.csv")


def skewed_table(seed):
    """Few rows, long tails, often separated, and sometimes a code such as 999 or a rare level."""
    rng = np.random.default_rng(seed)
    rows, predictors = rng.choice([12, 25, 40]), rng.integers(1, 4)
    x = np.exp(rng.normal(2.3, 1, (rows, predictors))).round()
    x[: rng.integers(3), 0] = rng.choice([99, 300, 999])
    score = (x - np.median(x, axis=0)) @ rng.normal(size=predictors) * rng.choice([0.05, 0.3, 3])
    frame = pd.DataFrame(x).add_prefix("x").assign(y=rng.random(rows) < expit(score))
    return frame.assign(g=rng.choice(list("aaabbbc"), rows)) if seed % 4 == 0 else frame


@pytest.mark.parametrize("method", ["auto", "firth"])
@pytest.mark.parametrize("seed", range(14))
def test_no_restart_finds_a_higher_fit_or_a_wider_limit(seed, method):
    model = fit_all(skewed_table(seed + 100 * (method == "auto")), method=method)
    search, limits = SlowSearch(model), model.intervals()
    assert search.gain() < 1e-6
    for position, ends in enumerate(limits.to_numpy()):
        assert [search.fall(position, end) for end in ends] == pytest.approx([CRITICAL] * 2, abs=0.01)
    assert ((limits.low * limits.high > 0) == (model.coefficients.p_value < 0.05)).all()


def test_one_far_point_does_not_hold_firths_curve_flat():
    assert fit_all(invented("firth-peak-9")).coefficients.estimate.tolist() == pytest.approx(
        [-8.0067, 0.4448], abs=5e-5
    )
    model = fit_all(invented("firth-peak-40"), method="firth")
    assert model.coefficients.estimate["x1"] == pytest.approx(-0.4660, abs=5e-5)


@pytest.mark.parametrize("rows", [2000, 30_000])
def test_a_wild_code_does_not_hold_a_large_separated_table_flat(rows):
    frame = random_table(rows, 1).assign(y=lambda f: f.x0 > 0)
    wild = pd.concat([pd.DataFrame({"x0": [999_999_999.0], "y": [True]}), frame], ignore_index=True)
    assert fit_all(wild).by_term.estimates == pytest.approx(fit_all(frame).by_term.estimates, rel=1e-5)


def test_a_narrow_gap_gives_a_peak_five_hundred_times_as_steep():
    times = np.arange(20, 320, 20)
    frame = pd.DataFrame({"a": [*times, 101, 441, 482, 511, 683], "b": [*times, 99, 108, 198, 306, 131]})
    model = fit_all(frame.assign(y=frame.a > frame.b))
    assert SlowSearch(model, 600).gain() < 1e-6


@pytest.mark.parametrize(
    ("name", "term", "end", "right"),
    [
        ("firth-limit-100", "x0", "low", -6.981),
        ("firth-limit-3", "x0", "high", 2.003),  # lower ridges end at 1.239 and 1.710
        ("limits-8-rows", "x", "low", -0.2596),
        ("limits-8-rows", "x", "high", 7.5e-5),
        ("limits-rare-level", "g[c]", "low", -1183.6),
        ("limits-rare-level", "g[c]", "high", 2.511),
    ],
)
def test_limits_that_lie_past_a_valley_or_a_plateau(name, term, end, right):
    assert fit_all(invented(name)).intervals().loc[term, end] == pytest.approx(right, rel=2e-4, abs=1e-6)


def test_an_error_that_floating_point_cannot_give_is_withheld_and_its_cause_named():
    frame = invented("limits-rare-level")
    model, without = fit_all(frame), fit_all(frame[frame.g != "c"])
    assert model.coefficients.loc["g[c]", ["std_error", "z"]].isna().all()
    assert model.coefficients.p_value["g[c]"] > 0.05
    assert model.coefficients.std_error.drop("g[c]").tolist() == pytest.approx(
        without.coefficients.std_error.tolist()
    )
    assert "“g[c]”, since “age” is 9999 in row 0" in model.notes[0]


@pytest.mark.parametrize("name", ["huge-code-error", "huge-code-nan"])
def test_a_huge_code_that_is_squared_costs_no_digits(name):
    frame = invented(name)
    model, without = (fit_all(one, transforms={"a": "square"}) for one in (frame, frame[1:]))
    assert model.coefficients.to_numpy()[:, :2] == pytest.approx(
        without.coefficients.to_numpy()[:, :2], rel=1e-6
    )


@pytest.mark.parametrize("method", ["auto", "firth"])
@pytest.mark.parametrize("name", ["limits-8-rows", "limits-rare-level", "huge-code-nan"])
def test_the_report_survives_a_wild_value(name, method):
    model = fit_all(invented(name), method=method, transforms={"a": "square"} if "huge" in name else None)
    assert np.isfinite(model.intervals().to_numpy()).all()
    html = report_html(Study(model, Scene("Upload", model.spec)), True)
    assert (b"No standard error can be computed" in html) == model.coefficients.std_error.isna().any()


def test_two_huge_terms_in_a_row_are_refused_by_name():
    frame = invented("huge-code-nan").replace(999_999_999, 1e14)
    with pytest.raises(InputError, match="“a” is 100000000000000 in row 0, too far"):
        fit_all(frame, transforms={"a": "square"})


@pytest.mark.parametrize("points", [True, False])
def test_only_a_report_with_points_names_the_wild_row(points):
    model = fit_all(invented("limits-rare-level"))
    html = report_html(Study(model, Scene("Upload", model.spec)), points)
    assert b"No standard error can be computed" in html
    assert (b"is 9999 in row" in html) == points
