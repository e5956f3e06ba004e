"""Each change to a table or a model alters only the results that it should."""

import numpy as np
import pandas as pd
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.special import expit

from explorer import fit
from explorer.present.checks import run_checks
from explorer.present.model.effects import effects_of
from explorer.results.effects import marginal_changes, marginal_effect
from explorer.results.inference import hypotheses
from explorer.results.typical_values import typical_values_of

seeds = st.integers(0, 10_000)
methods = st.sampled_from(["auto", "firth"])
quick = settings(max_examples=12)


def table(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {"x": rng.integers(1, 13, 160) * 1.5, "z": rng.integers(0, 2, 160), "g": rng.choice(list("abc"), 160)}
    )
    score = 0.1 * frame["x"] - 1 + 0.7 * (frame["g"] == "b") - 0.5 * frame["z"]
    return frame.assign(y=(rng.random(160) < expit(score)).astype(int))


def fitted(frame, **options):
    model = fit(frame, "y", ["x", "z", "g"], **options)
    assume(model.separation == "none")
    return model


def unitless(model):
    """Every result that depends on no unit, level or direction."""
    return np.array(
        [
            *model.summary.values(),
            *(one.test(model).statistic for one in hypotheses(model)),
            *run_checks(model).collinearity.factors,
        ]
    )


def evidence(model):
    """The checks' tests in words, with their numbers, and the largest shift."""
    checks = run_checks(model)
    notes = checks.calibration.note, checks.linearity.note, checks.interactions.note, checks.size.note
    return notes, checks.influence.shifts[0].term, round(checks.influence.shifts[0].size, 4)


def marginals(model):
    marks = typical_values_of(model)
    found = [marginal_effect(marks, change) for change in marginal_changes(marks)]
    return np.array([(one.value, one.low, one.high) for one in found])


def same(first, second):
    np.testing.assert_allclose(first, second, rtol=2e-5, atol=1e-6)


@quick
@given(seeds, methods, st.sampled_from([1e-6, -3.0, 1e7]), st.sampled_from([0.0, 2000.0]))
def test_rescaling_and_shifting_a_predictor_rescales_its_interval_alone(seed, method, times, plus):
    frame = table(seed)
    before, after = (
        fitted(frame, method=method),
        fitted(frame.assign(x=(frame["x"] + plus) * times), method=method),
    )
    same(unitless(before), unitless(after))
    same(before.intervals().loc["x"], np.sort(after.intervals().loc["x"] * times))
    same(before.intervals()[2:], after.intervals()[2:])
    assert evidence(before) == evidence(after)


@quick
@given(seeds, methods)
def test_reordering_rows_changes_nothing(seed, method):
    frame = table(seed)
    before, after = (fitted(one, method=method) for one in (frame, frame.sample(frac=1, random_state=seed)))
    same(unitless(before), unitless(after))
    same(before.intervals(), after.intervals())
    assert evidence(before) == evidence(after)


@quick
@given(seeds, methods)
def test_swapping_the_event_mirrors_the_effects(seed, method):
    before, after = (fitted(table(seed), positive=event, method=method) for event in (1, 0))
    same(unitless(before), unitless(after))
    same(before.intervals(), -after.intervals()[["high", "low"]])
    same(marginals(before), -marginals(after)[:, [0, 2, 1]])


@quick
@given(seeds, methods)
def test_a_reference_level_changes_only_its_own_terms(seed, method):
    before, after = (fitted(table(seed), reference={"g": level}, method=method) for level in "ab")
    same(unitless(before), unitless(after))
    same(before.intervals().loc[["x", "z"]], after.intervals().loc[["x", "z"]])
    same(before.intervals().loc["g[b]"], -after.intervals().loc["g[a]", ["high", "low"]])


@quick
@given(seeds, methods, st.sampled_from([{}, {"x": "log"}, {"x": "square"}]), st.booleans())
def test_grouping_rows_changes_nothing(seed, method, transforms, as_trials):
    frame, options = table(seed), {"method": method, "transforms": transforms, "interactions": [("x", "z")]}
    if as_trials:
        rows = frame.groupby(["x", "z", "g"], as_index=False).agg(y=("y", "sum"), n=("y", "size"))
        grouped = fitted(rows, trials="n", **options)
    else:
        grouped = fitted(frame.value_counts().reset_index(), counts="count", **options)
    single = fitted(frame, **options)
    same(unitless(single), unitless(grouped))
    same(single.intervals(), grouped.intervals())
    same(marginals(single), marginals(grouped))
    # Tests are repeated without the influential rows, and a row of trials can be one where no single case is.
    assume(not as_trials or not any(run_checks(one).influence.steady for one in (single, grouped)))
    alike = slice(1 if as_trials else None)  # a row of trials is left out whole
    assert evidence(single)[alike] == evidence(grouped)[alike]
    first, second = (
        [(effect.opening, effect.size) for effect in effects_of(typical_values_of(one))]
        for one in (single, grouped)
    )
    assert first == second
