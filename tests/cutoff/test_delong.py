import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.cutoff.delong import compare_aucs
from explorer.cutoff.scored_rows import ScoredRows
from explorer.errors import InputError
from tests.cases import data_path

BIRTHS = pd.read_csv(data_path("birthwt.csv")).astype(float)


def scored(scores, events=BIRTHS.low, trials=None):
    scores, events = np.asarray(scores, dtype=float), np.asarray(events, dtype=float)
    return ScoredRows(np.arange(len(scores)), scores, events, trials, True).take(~np.isnan(scores))


# pROC 1.18: roc.test(roc(low, first, direction = "<"), roc(low, second, direction = "<"))
@pytest.mark.parametrize(
    ("first", "second", "aucs", "limits", "p_value"),
    [
        (-BIRTHS.lwt, -BIRTHS.age, (0.6131029987, 0.5525423729), (-0.0539609988, 0.1750822504), 0.2999893727),
        (BIRTHS.ptl, BIRTHS.ftv, (0.6031290743, 0.4511082138), (0.0453726258, 0.2586690952), 0.0052090309),
        (-BIRTHS.bwt, -BIRTHS.lwt, (1, 0.6131029987), (0.2982708503, 0.4755231523), 1.166361328e-17),
        (
            -BIRTHS.lwt.where(BIRTHS.index >= 20),
            -BIRTHS.age.where(BIRTHS.index < 169),
            (0.6557109557, 0.5308857809),
            (-0.0154789008, 0.2651292505),
            0.0812056579,
        ),
    ],
)
def test_the_paired_test_matches_proc(first, second, aucs, limits, p_value):
    found = compare_aucs(scored(first), scored(second))
    assert (found.auc, found.other_auc, found.low, found.high) == pytest.approx((*aucs, *limits), abs=1e-9)
    assert found.difference == pytest.approx(aucs[0] - aucs[1], abs=1e-9)
    assert found.p_value == pytest.approx(p_value, rel=1e-7, abs=0)
    assert found.cases == (first + second).count()


@given(st.lists(st.tuples(*[st.integers(-2, 2)] * 2, st.integers(0, 3), st.integers(0, 3)), max_size=10))
def test_grouped_rows_with_ties_agree_with_comparing_every_pair_of_cases(rows):
    rows = [(1, 0, 2, 0), (0, 1, 0, 2), *(row for row in rows if row[2] + row[3])]
    a, b, yes, no = np.array(rows, dtype=float).T
    found = compare_aucs(scored(a, yes, yes + no), scored(b, yes, yes + no))
    first, second = (np.sign(x.repeat(yes.astype(int))[:, None] - x.repeat(no.astype(int))) for x in (a, b))
    gaps = (first - second) / 2
    error = np.sqrt(sum(gaps.mean(axis).var(ddof=1) / gaps.shape[1 - axis] for axis in (0, 1)))
    assert (found.difference, found.cases) == pytest.approx((gaps.mean(), (yes + no).sum()))
    assert (found.undefined is None) == (error > 1e-12)
    if not found.undefined:
        limits = gaps.mean() + np.array([-1, 1]) * 1.959963985 * error
        assert (found.low, found.high) == pytest.approx(limits.clip(-1, 1), abs=1e-8)


@pytest.mark.parametrize(
    ("first", "second", "events", "reason"),
    [
        (BIRTHS.lwt, np.log(BIRTHS.lwt), BIRTHS.low, "same ranks"),
        (-BIRTHS.bwt, BIRTHS.low, BIRTHS.low, "same ranks"),
        (-BIRTHS.bwt, BIRTHS.low * 0, BIRTHS.low, "no variation"),
        ([1, 2, 3, 4], [4, 1, 3, 2], [0, 0, 1, 0], "too few"),
    ],
)
def test_no_variance_gives_a_reason_and_no_certainty(first, second, events, reason):
    found = compare_aucs(scored(first, events), scored(second, events))
    assert found.undefined == reason
    assert np.isnan([found.low, found.high, found.p_value]).all()


def test_other_outcomes_and_rows_of_one_kind_are_refused():
    with pytest.raises(InputError, match="different outcomes"):
        compare_aucs(scored(BIRTHS.lwt), scored(BIRTHS.lwt, BIRTHS.smoke))
    with pytest.raises(InputError, match="both outcomes"):
        compare_aucs(scored(BIRTHS.lwt), scored(BIRTHS.age.where(BIRTHS.low == 1)))
