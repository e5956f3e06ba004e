import numpy as np
import pytest
from hypothesis import given
from sklearn.metrics import roc_auc_score

from explorer.cutoff.counts import count
from explorer.cutoff.cutoffs import Cutoffs
from tests.cases import REFERENCE, reference_model
from tests.cutoff.tables import tables


@pytest.mark.parametrize("name", [name for name, case in REFERENCE.items() if "auc" in case["expected"]])
def test_counts_auc_interval_and_youden_match_r(name):
    expected, cutoffs = REFERENCE[name]["expected"], reference_model(name).cutoffs()
    assert cutoffs.auc == pytest.approx(expected["auc"], abs=1e-10)
    assert cutoffs.auc_interval() == pytest.approx(expected["auc_delong"], abs=1e-10)
    best = cutoffs.best("youden")
    j = best.tp / (best.tp + best.fn) - best.fp / (best.fp + best.tn)
    assert j == pytest.approx(expected["max_youden"], abs=1e-10)
    for confusion in expected["confusion"]:
        assert vars(cutoffs.at(confusion["cutoff"])) == confusion


@given(tables())
def test_auc_and_delong_agree_with_comparing_every_pair(table):
    counts, y, p = table
    wins = (np.sign(p[y == 1, None] - p[y == 0]) + 1) / 2
    variance = sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))
    limits = wins.mean() + np.array([-1, 1]) * 1.959963985 * np.sqrt(variance)
    assert Cutoffs(counts).auc == pytest.approx(roc_auc_score(y, p))
    assert Cutoffs(counts).auc_interval() == pytest.approx(limits.clip(0, 1), abs=1e-7)


def test_a_backward_ranking_is_not_flipped_and_one_event_has_no_interval():
    cutoffs = Cutoffs(count(np.array([0.1, 0.6, 0.9]), np.array([1.0, 0, 0])))
    assert cutoffs.auc == 0
    assert np.isnan(cutoffs.auc_interval()).all()
