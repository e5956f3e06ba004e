import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import InputError
from explorer.cutoff.bootstrap import batches, bootstrap
from explorer.cutoff.counts import count
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.policy import RULES, CutoffPolicy
from explorer.cutoff.reweighted import Rankings
from explorer.numeric import resampling
from tests.cases import data_path
from tests.cutoff.tables import tables

YOUDEN = CutoffPolicy("youden")


def columns(found):
    return np.array([found.cutoffs, found.sensitivities, found.specificities])


def slowly(y, scores, policy, repeats):
    """One resample at a time, through the page's own choice of cutoff."""
    classes = [np.sort(scores[y == kind])[::-1] for kind in (1, 0)]
    streams, found = np.random.default_rng(0).spawn(2), []
    for _ in range(repeats):
        drawn = [rng.integers(len(one), size=len(one)) for rng, one in zip(streams, classes, strict=True)]
        yes, no = (one[at] for one, at in zip(classes, drawn, strict=True))
        table = count(np.append(yes, no), np.repeat([1.0, 0.0], [len(yes), len(no)]))
        cutoff = Cutoffs(table).chosen(policy).cutoff
        yes, no = (np.delete(one, at) for one, at in zip(classes, drawn, strict=True))
        found.append([cutoff, *(one.mean() if len(one) else np.nan for one in (yes >= cutoff, no < cutoff))])
    return np.transpose(found)


def penguins(column):
    frame = pd.read_csv(data_path("penguins.csv")).dropna(subset="sex")
    return count(frame[column].to_numpy(), (frame["sex"] == "male").to_numpy(float))


@pytest.mark.parametrize("rule", RULES)
@settings(max_examples=40)
@given(
    tables(),
    st.sampled_from([0, 0.3, 0.9, 1]),
    st.sampled_from([None, 0.02]),
    st.sampled_from([(5, 2), (0, 1), (1, 0)]),
)
def test_each_resample_chooses_as_the_rule_would_on_those_cases(rule, table, target, prevalence, costs):
    counts, y, p = table
    policy = CutoffPolicy(rule, *costs, target, target, target, prevalence)
    expected = slowly(y, p, policy, 12)
    np.testing.assert_allclose(columns(bootstrap(counts, policy, 12)), expected, rtol=1e-12, atol=1e-15)


def test_raw_scores_keep_their_own_units():
    rng = np.random.default_rng(1)
    y = np.repeat([1, 0], [40, 90])
    scores = np.round(300 * (rng.normal(size=130) + y) - 1000, -1)
    found = bootstrap(count(scores, y * 1.0), YOUDEN, 60)
    np.testing.assert_allclose(columns(found), slowly(y, scores, YOUDEN, 60))


def test_the_range_matches_proc_and_the_cases_left_out_match_cutpointr():
    # ci.coords(roc(male, x), "best", ret = "threshold", boot.n = 10000, best.policy = "random")
    for column, limits in {"bill_depth_mm": (17.95, 18.65), "bill_length_mm": (47.55, 48.75)}.items():
        found = bootstrap(penguins(column), YOUDEN, 10_000)
        assert (found.low, found.high) == pytest.approx(limits)
    # The means of cutpointr(metric = youden, boot_runs = 1500, boot_stratify = TRUE, use_midpoints = TRUE)
    assert (found.sensitivity, found.specificity) == pytest.approx((0.4614, 0.9103), abs=0.004)


@pytest.mark.parametrize("times", [1, 10**4])
def test_only_the_seed_decides(monkeypatch, times):
    table = penguins("bill_depth_mm")
    yes, no = (-np.diff(one) * float(times) for one in (table.tp, table.fp))
    counts = count(table.scores, yes, yes + no)
    whole = columns(bootstrap(counts, YOUDEN, 50))
    assert not np.array_equal(columns(bootstrap(counts, YOUDEN, 50, seed=1)), whole)
    monkeypatch.setattr(resampling, "_CACHED", 1000)
    assert len(list(batches(counts, YOUDEN, 50))) > 5
    np.testing.assert_array_equal(columns(bootstrap(counts, YOUDEN, 31)), whole[:, :31])


def test_drawing_a_score_at_a_time_agrees_with_drawing_each_case(monkeypatch):
    scores = np.arange(8.0)
    counts = count(scores, 10 * scores + 5, np.full(8, 80.0))
    each = bootstrap(counts, YOUDEN, 6000)
    monkeypatch.setattr("explorer.cutoff.bootstrap._MANY_CASES", 0)
    grouped = bootstrap(counts, YOUDEN, 6000)
    assert not np.array_equal(each.cutoffs, grouped.cutoffs)
    for cutoff in (2.5, 3.5, 4.5):
        assert (grouped.cutoffs == cutoff).mean() == pytest.approx((each.cutoffs == cutoff).mean(), abs=0.025)
    assert (grouped.sensitivity, grouped.specificity) == pytest.approx(
        (each.sensitivity, each.specificity), abs=0.005
    )


def test_billions_of_cases_leave_no_doubt():
    counts = count(np.array([1.0, 2, 3]), np.array([1e9, 3e9, 6e9]), np.full(3, 8e9))
    found = bootstrap(counts, YOUDEN)
    assert (found.low, found.high) == (2.5, 2.5)
    assert (found.sensitivity, found.specificity) == pytest.approx((0.6, 12 / 14), abs=1e-5)


def test_a_single_event_is_never_left_out():
    found = bootstrap(count(np.arange(10.0), np.eye(10)[7]), YOUDEN)
    assert np.isnan(found.sensitivity) and 0 < found.specificity < 1
    assert found.low < found.high == 6.5


@pytest.mark.parametrize("options", [{"repeats": 0}, {"repeats": 2.5}, {"repeats": True}, {"seed": -1}])
def test_bad_numbers_are_refused(options):
    with pytest.raises(InputError, match="whole number"):
        bootstrap(penguins("bill_depth_mm"), YOUDEN, **options)


@pytest.mark.parametrize("decimals", [0, 9])
def test_reweighted_aucs_are_those_of_the_counts(decimals):
    rng = np.random.default_rng(0)
    scores, (yes, no) = rng.normal(size=(4, 30)).round(decimals), rng.integers(3, size=(2, 4, 30)) * 1.0
    for events, trials in ((yes, yes + no), (yes[0], yes[0] + no[0])):
        expected = [
            Cutoffs(count(*one)).auc for one in zip(*np.broadcast_arrays(scores, events, trials), strict=True)
        ]
        assert Rankings(scores).aucs(events, trials) == pytest.approx(expected)
