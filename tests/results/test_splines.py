"""Restricted cubic splines, against R's rms and slow obvious versions."""

import io
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy.interpolate import CubicSpline
from scipy.special import expit, logit

from explorer import InputError, fit
from explorer.cutoff.stops import slider_stops
from explorer.export.scripts import script_zip
from explorer.present.checks import run_checks
from explorer.present.checks.linearity import groups_along
from explorer.present.cutoff.flagged import flagged
from explorer.present.fit.stage import stage_of, with_shares
from explorer.results.boundaries import solve
from explorer.results.departures import departures
from explorer.results.effects import marginal_changes, marginal_effect, odds_ratios
from explorer.results.typical_values import typical_values_of
from explorer.stats.added_terms import spline
from tests.cases import dated_table, fit_all, reference_model

BENT = {"x": "spline"}


def titanic(*others, **options):
    frame = reference_model("titanic").frame
    return fit(frame, "survived", ["age", *others], **{"transforms": {"age": "spline"}, **options})


def crossed(**options):
    return titanic("sex", interactions=[("age", "sex")], reference={"sex": "female"}, **options)


def menarche():
    frame = reference_model("menarche").frame
    return fit(frame, "Menarche", ["Age"], trials="Total", transforms={"Age": "spline"})


def table(x, score):
    chance = np.random.default_rng(1).random(len(x))
    return pd.DataFrame({"x": x, "y": (chance < expit(score)).astype(int)})


def test_the_fit_and_its_predictions_are_those_of_rms():
    # f <- lrm(survived ~ rcs(age, c(5, 24, 33, 57)), titanic, eps = 1e-7); predict(f, ages, type = "fitted")
    model = titanic()
    assert model.design.predictor("age").kind.knots == (5, 24, 33, 57)
    found = model.coefficients
    assert found.estimate.tolist() == pytest.approx([0.70336829, -0.07194403, 0.18067267, -0.71166937])
    assert found.std_error.tolist() == pytest.approx([0.27799102, 0.01837803, 0.05607136, 0.25418298], 1e-5)
    assert model.log_likelihood == pytest.approx(-698.938625379, abs=1e-7)
    p = model.predict(pd.DataFrame({"age": [0.5, 5, 28, 57, 80, 120]}))
    assert p.tolist() == pytest.approx(
        [0.6609199, 0.58507642, 0.37403416, 0.38714574, 0.31111023, 0.20123391]
    )


def test_the_test_of_the_bend_is_that_of_rms():
    # lrtest(lrm(survived ~ age, titanic), f)
    line = titanic(transforms=None)
    (found,) = departures(line, {("age",): spline(line.sample.values["age"], None)}, None)
    assert (found.test.statistic, found.test.p_value) == pytest.approx((13.5054509, 0.00116769), 1e-5)
    assert "χ² = 13.5, df = 2, p = 0.001" in run_checks(line).linearity.note


def test_a_spline_in_an_interaction_is_that_of_rms():
    # lrm(survived ~ rcs(age, c(5, 24, 33, 57)) * sex, titanic, eps = 1e-7)
    main = [0.58620654, 0.017723245, -0.0020785854, 0.069243436, 0.054774976]
    model = crossed()
    assert model.coefficients.estimate.tolist() == pytest.approx([*main, -0.14729517, 0.32009156, -1.3538676])
    assert model.log_likelihood == pytest.approx(-532.552676092, abs=1e-7)


def test_grouped_rows_get_the_knots_and_fit_of_their_cases():
    # With a row per girl: lrm(y ~ rcs(Age, quantile(Age, c(0.05, 0.35, 0.65, 0.95))), eps = 1e-7)
    model = menarche()
    assert model.design.predictor("Age").kind.knots == (9.21, 12.33, 15.08, 17.58)
    assert model.coefficients.estimate.tolist() == pytest.approx(
        [-33.660292, 2.7327434, -2.2707276, 7.1867104]
    )
    assert model.log_likelihood == pytest.approx(-814.651215707, abs=1e-7)


Z = np.random.default_rng(0).normal(size=400)
AWKWARD = {
    "tied knots": (Z.clip(0).round(1), 3),
    "mostly one value": ((Z - 1.7).clip(0).round(2), 3),
    "three values": (Z.round().clip(-1, 1), 3),
    "two values": ((Z > 0) * 5.0, 2),
    "a wild value": (np.append(Z[1:], 1e6), 4),
    "far from zero": (Z + 1e7, 4),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_column_gets_the_terms_that_it_can_bear_and_a_true_rule(name):
    x, terms = AWKWARD[name]
    model = fit_all(table(x, np.sin(2 * Z)), transforms=BENT)
    assert model.cases.terms == terms
    assert model.log_likelihood >= fit_all(model.frame).log_likelihood - 1e-9
    assert model.predict(model.frame).tolist() == pytest.approx(model.probabilities)
    assert "Try a spline" not in model.checks().text["linearity"]
    stops = slider_stops(model.counts)
    for cutoff, ends in zip(stops, flagged(model, [model.estimate.beta], stops).ends[0].T, strict=True):
        chosen = ((x >= ends[::2, None]) & (x <= ends[1::2, None])).any(axis=0)
        assert (chosen == (model.probabilities >= cutoff)).all()


def test_a_value_too_wild_to_compute_with_is_named():
    with pytest.raises(InputError, match="“x” is 1000000000 in row 399"):
        fit_all(table(np.append(Z[1:], 1e9), Z), transforms=BENT)


def test_a_constant_is_left_out():
    model = fit_all(table(np.ones(400), Z).assign(z=Z), transforms=BENT)
    assert model.design.names == ["Intercept", "z"]
    assert np.isfinite(stage_of(model).grid).all()


def test_a_date_bends_as_its_days_do():
    frame, bent = dated_table(300), {"x0": "spline"}
    by_day = fit_all(frame.assign(x0=np.arange(300.0)), transforms=bent)
    assert fit_all(frame, transforms=bent).probabilities == pytest.approx(by_day.probabilities)


def test_the_crossings_are_those_of_scipys_natural_spline():
    model, cutoffs = titanic(), np.linspace(0.39, 0.41, 5)
    knots = [5.0, 24, 33, 57]
    curve = CubicSpline(knots, logit(model.predict(pd.DataFrame({"age": knots}))), bc_type="natural")
    found = solve(model, model.design.predictor("age"), model.estimate.beta, cutoffs)
    assert found.edges[2:-1] == pytest.approx(curve.derivative().roots(extrapolate=False))
    for cutoff, ends in zip(cutoffs, found.ends.T, strict=True):
        assert ends[1:] == pytest.approx(curve.solve(logit(cutoff), extrapolate=False), abs=1e-4)


def test_odds_ratios_and_the_marginal_effect_follow_from_predictions():
    model = crossed()
    typical, rows = typical_values_of(model), model.frame.dropna(subset="age")
    ratios = [one for one in odds_ratios(typical) if one.change.predictor == "age"]
    assert len(ratios) >= 4
    for one in ratios:
        sex = model.design.predictor("sex").levels[int(one.where["sex"])]
        p = model.predict(pd.DataFrame({"age": [one.change.before, one.change.after], "sex": sex}))
        assert one.log_ratio == pytest.approx(np.diff(logit(p))[0])
    change = marginal_changes(typical)[0]
    older, younger = (model.predict(rows.assign(age=rows.age + by)).mean() for by in (1e-4, -1e-4))
    assert marginal_effect(typical, change).value == pytest.approx(change.by * (older - younger) / 2e-4, 1e-5)


@pytest.mark.parametrize(
    "build", [lambda: crossed(keep_missing=["age"]), menarche], ids=["crossed", "grouped"]
)
@pytest.mark.parametrize("language", ["Python", "R"])
def test_both_scripts_repeat_the_fit(build, language, tmp_path):
    if language == "R" and not shutil.which("Rscript"):
        pytest.skip("R is not installed; .ci/run installs it")
    model = build()
    zipfile.ZipFile(io.BytesIO(script_zip(model, 0.37, language))).extractall(tmp_path)
    command = [sys.executable, "fit.py"] if language == "Python" else ["Rscript", "fit.R"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    lines = dict(line.split("  ", 1) for line in printed.splitlines() if "  " in line)
    for term, estimate in model.coefficients.estimate.items():
        assert float(lines[term]) == pytest.approx(estimate, rel=1e-6)


def test_the_spline_is_offered_for_the_number_that_bends_until_it_is_in():
    frame = table(Z, 2 * np.sin(1.5 * Z)).assign(other=np.roll(Z, 7))
    assert run_checks(fit_all(frame)).linearity.to_bend == ("x",)
    after = run_checks(fit_all(frame, transforms=BENT)).linearity
    assert (after.verdict.status, after.to_bend, set(after.predictors)) == ("fine", (), {"x", "other"})
    beyond = run_checks(fit_all(table(Z, 3 * np.sin(4 * Z)), transforms=BENT)).linearity
    assert beyond.verdict.text.endswith("more than its spline can follow.") and not beyond.to_bend


def test_filled_in_medians_neither_make_a_bend_nor_change_its_test():
    blank = np.arange(400) % 2 == 0
    frame = table(np.where(blank, np.nan, Z), np.where(blank, 2.5, Z))
    kept, dropped = fit_all(frame, keep_missing=["x"]), fit_all(frame)
    found = run_checks(kept).linearity
    assert (found.verdict.status, found.predictors) == ("fine", ("x",))
    assert found.note == run_checks(dropped).linearity.note
    assert groups_along(kept, "x").observed.tolist() == groups_along(dropped, "x").observed.tolist()


def test_kept_missing_values_are_not_drawn_along_the_curve():
    kept, dropped = (with_shares(one, stage_of(one)) for one in (titanic(keep_missing=["age"]), titanic()))
    assert (kept.kind, kept.dots.across.tolist()) == ("curve", dropped.dots.across.tolist())
    assert kept.shares.shares.tolist() == dropped.shares.shares.tolist()
    assert kept.dots.note.startswith("Not drawn: 263 rows without age.")


@pytest.mark.parametrize("other", ["spline", "log", "category"])
def test_a_fields_blends_give_the_models_score_at_every_node(other):
    z = np.exp(2 * np.roll(Z, 7))
    frame = table(Z, np.sin(2 * Z)).assign(z=np.where(z > 1, "a", "b") if other == "category" else z)
    model = fit_all(
        frame, transforms=BENT | ({} if other == "category" else {"z": other}), interactions=[("x", "z")]
    )
    stage = stage_of(model)
    (across, up), (x, z) = stage.blends, (axis.ravel() for axis in np.meshgrid(*stage.nodes))
    blended = up.T @ (model.estimate.beta @ stage.grid).reshape(len(up), -1) @ across
    exact = model.estimate.beta @ model.matrix({"x": x, "z": z.round() if other == "category" else z}, len(x))
    assert blended.ravel() == pytest.approx(exact, abs=1e-7)
