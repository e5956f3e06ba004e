"""Boundaries, the surface and the story."""

import numpy as np
import pandas as pd
import pytest

from explorer import fit
from explorer.present.cutoff.flagged import flagged_texts
from explorer.present.fit.story import MOST_FRAMES, tell
from explorer.results.boundaries import solve
from explorer.results.surface import plane_of, surface_of
from explorer.stats.likelihood import evaluate
from explorer.text import cutoff_text, number, probability
from tests.cases import fit_all, random_table, reference_model


@pytest.mark.parametrize("transform", [None, "log", "square", "spline"])
@pytest.mark.parametrize("positive", [0, 1])
def test_boundaries_enclose_exactly_the_values_predicted_as_events(transform, positive):
    frame = random_table(300, 1, strength=5).assign(x0=lambda f: np.exp(f.x0 / 2))
    model = fit_all(frame, positive=positive, transforms=transform and {"x0": transform})
    cutoffs, x = np.array([0, 0.03, 0.5, 0.9, 1]), np.linspace(0.1, 3, 400)
    found = solve(model, model.design.predictors[0], model.estimate.beta, cutoffs)
    p = model.predict(pd.DataFrame({"x0": x}))
    for cutoff, ends in zip(cutoffs, found.ends.T, strict=True):
        assert (((x >= ends[::2, None]) & (x <= ends[1::2, None])).any(axis=0) == (p >= cutoff)).all()


def test_who_is_flagged_is_said_in_the_predictors_own_terms():
    frame, cutoffs = reference_model("titanic").frame, np.array([0.1, 0.5, 0.9])
    by_sex, by_age = (fit(frame, "survived", [name]) for name in ("sex", "age"))
    assert flagged_texts(by_sex, [by_sex.estimate.beta], cutoffs)[0] == [
        "every case",
        "sex “female”",
        "no case",
    ]
    assert flagged_texts(by_age, [by_age.estimate.beta], np.array([0.4, 0.5]))[0] == [
        "age ≤ 34.0",
        "age ≤ −17.3 (beyond the data)",
    ]


@pytest.mark.parametrize(("rows", "pair"), [(300, (0, 1)), (300, (2, 1)), (30_000, (0, 2))])
def test_each_contour_joins_equally_likely_curves(rows, pair):
    model = fit_all(random_table(rows, 2).assign(x0=lambda f: f.x0 + 2000))
    plane = plane_of(model, pair)
    assert plane.place(model.estimate.beta)[1] == pytest.approx(model.coefficients.estimate.iloc[pair[1]])
    contours = surface_of(model, plane, np.zeros((1, 3))).contours
    for contour in contours[1:-1]:
        drops = [model.log_likelihood - evaluate(model.cases, plane.beta(place)).value for place in contour]
        assert np.ptp(drops) < 0.2 * np.mean(drops)


def test_a_long_climb_is_thinned_and_ends_on_the_reported_fit():
    model = reference_model("penguins-sex")
    trace = model.trace("gradient", learning_rate=1)
    frames = tell(model, trace)
    assert len(frames) <= MOST_FRAMES < len(trace.log_likelihood)
    assert (frames[0].step, frames[-1].step) == (0, len(trace.log_likelihood) - 1)
    assert all(np.array_equal(one.beta, trace.path.steps[one.step].point.beta) for one in frames[:-1])
    assert frames[-1].log_likelihood == model.log_likelihood
    assert "log-likelihood rose" in frames[1].sentence


def test_numbers_read_well():
    values = (0.000199, 47.94, 12345.6, -1.2e-9, 999.9)
    assert list(map(number, values)) == ["0.000199", "47.9", "12,346", "−1.20 × 10⁻⁹", "1000"]
    assert list(map(probability, (0.032, 0.0003, 0.9996))) == ["0.03", "0.0003", "0.9996"]
    assert list(map(cutoff_text, (0.5, 0, 1, 0.00012, 0.99995))) == [
        "0.50",
        "0.00",
        "1.00",
        "0.00012",
        "0.99995",
    ]
