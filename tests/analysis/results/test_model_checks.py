"""Each check has the reference's numbers, and its verdict turns when the fault is there."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit

from explorer import fit
from explorer.analysis.folds import Validation, cross_validate
from explorer.analysis.results import checks
from explorer.analysis.results.landmarks import landmarks_of
from explorer.model.agreement import hosmer_lemeshow
from tests.cases import fit_all, random_table, reference_model


def linearity(model):
    bends = [checks.bend_of(model, name) for name in checks.bendable(landmarks_of(model))]
    return checks.linearity_verdict(model, bends)


def held_out(stretch=1.0, shift=0.0, wave=0.0):
    rng = np.random.default_rng(0)
    scores = 1.5 * rng.normal(size=20_000)
    events = rng.random(len(scores)) < expit(stretch * scores + shift + wave * np.sin(3 * scores))
    return checks.calibration(Validation(0.5, scores, events.astype(float), None, np.empty(0))).verdict


def test_the_checks_of_birth_weights_are_rs():
    model = reference_model("birthwt")
    # The generalised VIF from vcov(), to the power 1 / df.
    factors = [1.038007597, 1.276917223, 1.222677548, 1.3156046, 1.150729487, 1.028438982]
    assert checks.inflation(model).tolist() == pytest.approx(factors, rel=1e-6)
    # Pearson's statistic over cut(fitted, quantile(fitted, 0:10 / 10)).
    test = hosmer_lemeshow(model.probabilities, model.cases.events, None)
    assert (test.statistic, test.df) == (pytest.approx(10.90722041), 8)
    # anova(test = "Rao") against ns() with the same knots.
    for name, statistic in {"age": 4.754325945, "lwt": 1.345753855}.items():
        test = checks.bend_of(model, name).test
        assert (test.statistic, test.df) == (pytest.approx(statistic, rel=1e-5), 2)
    # R counts from the first case, and the file from its header.
    distances = {14: 0.05446153847, 148: 0.04632325409, 184: 0.03227740444}
    assert checks.influence(model)[:3].to_dict() == pytest.approx(distances, rel=1e-5)


@pytest.mark.parametrize("name", ["birthwt", "menarche"])
def test_calibration_slope_and_intercept_match_statsmodels(name):
    held = cross_validate(reference_model(name))
    outcome = np.column_stack([held.events, (1 if held.trials is None else held.trials) - held.events])
    found, family = checks.calibration(held), sm.families.Binomial()
    line = sm.GLM(outcome, sm.add_constant(held.scores), family).fit()
    level = sm.GLM(outcome, np.ones(len(outcome)), family, offset=held.scores).fit()
    assert (found.slope, found.intercept) == pytest.approx((line.params[1], level.params[0]), abs=1e-6)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"stretch": 0.6}, "too extreme"),
        ({"stretch": 1.6}, "too cautious"),
        ({"shift": 0.5}, "run low"),
        ({"wave": 0.8}, "part of the range"),
        ({"stretch": 0.9}, "hold up"),  # far from 1 by its standard error, yet small
    ],
)
def test_calibration_is_judged_by_size(fault, words):
    assert words in held_out(**fault).text


def test_a_bend_is_named_and_a_square_mends_it():
    frame = random_table(3000, 2)
    assert linearity(fit_all(frame)).status == "fine"
    frame["y"] = (np.random.default_rng(1).random(3000) < expit(frame["x1"] ** 2 - 1)).astype(int)
    assert "along “x1”. Try a square" in linearity(fit_all(frame)).text
    assert linearity(fit_all(frame, transforms={"x1": "square"})).status == "fine"
    assert linearity(reference_model("penguins-gentoo")).status == "skipped"


def test_collinearity_names_near_copies_but_not_a_square_or_an_interaction():
    frame = random_table(500, 3)
    shifted = fit_all(
        frame.assign(x0=frame["x0"] + 50), transforms={"x0": "square"}, interactions=[("x0", "x1")]
    )
    assert checks.collinearity_verdict(checks.inflation(shifted)).status == "fine"
    for gap in (0.1, 1e-6):
        factors = checks.inflation(fit_all(frame.assign(x2=frame["x0"] + gap * frame["x2"])))
        assert "“x0” and “x2”" in checks.collinearity_verdict(factors).text
        assert factors["x0"] == pytest.approx(1 / gap**2, rel=0.3)


def test_a_wild_row_is_named_by_its_number():
    frame = random_table(80, 1, strength=20).set_axis(range(101, 181))
    frame.loc[150] = [8, 1 - frame.loc[frame["x0"].idxmax(), "y"]]
    assert "leans heavily on row 150" in checks.influence_verdict(checks.influence(fit_all(frame))).text


def test_events_per_term_counts_the_rarer_outcome():
    assert checks.size_verdict(reference_model("titanic")).status == "fine"
    swapped = fit(reference_model("challenger").frame, "Fail", ["Temperature"], positive="no")
    assert checks.size_verdict(swapped).text.startswith("Only 7 cases of “yes” for 1 term")
