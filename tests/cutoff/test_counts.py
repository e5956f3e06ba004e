import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from explorer.cutoff.counts import count
from explorer.cutoff.stops import slider_stops

TIED = st.sampled_from([0.0, 1e-300, 0.2, 0.5, 0.5000001, 1.0])


@given(st.lists(st.tuples(TIED, st.integers(0, 3), st.integers(0, 3)), min_size=1), TIED)
def test_counts_agree_with_counting_one_by_one(rows, cutoff):
    cases = [(p, y) for p, yes, no in rows for y in [1.0] * yes + [0.0] * no] + [(0.3, 1.0)]
    expected = [
        sum(y == kind and (p >= cutoff) == flag for p, y in cases) for flag in (1, 0) for kind in (1, 0)
    ]
    p, yes, no = np.array([*rows, (0.3, 1, 0)]).T.copy()
    for table in (count(p, yes, yes + no), count(*np.array(cases).T.copy())):
        found = table.at(cutoff)
        assert [found.tp, found.fp, found.fn, found.tn] == expected


def test_the_slider_stays_fine_when_all_probabilities_are_tiny():
    p = np.random.default_rng(0).lognormal(-8, 0.7, 50_000)
    counts = count(p, (np.arange(len(p)) % 1000 == 0).astype(float))
    stops = slider_stops(counts, also=[0.123456])
    tp, fp = counts.flagged(stops)
    assert len(stops) < 1000
    assert 0.123456 in stops
    assert np.abs(np.diff(tp + fp)).max() < 0.012 * len(p)
