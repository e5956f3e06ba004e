"""Scores that are not probabilities, from the counts to the page."""

import json

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve

from explorer.cutoff.counts import count
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.roc_analysis import roc_analysis
from explorer.cutoff.scored_cases import ScoredCases
from explorer.present.cutoff.page import scored_part
from explorer.present.cutoff.scale import scale_for
from explorer.present.cutoff.views.linked import linked_views

RNG = np.random.default_rng(0)
Y = (RNG.random(300) < 0.3).astype(float)
Z = RNG.normal(size=300) + 1.5 * Y
SCORES = {
    "signed": Z,
    "negative": Z - 100,
    "tied, with both zeros": Z.round(),
    "whole": (10 * Z).astype(int),
    "large": 1e250 * Z,
    "large and close": 1e15 + 4 * Z,
    "skewed": np.exp(4 * Z),
    "tiny": 1e-30 * Z,
    "within 0 to 1": (Z + 5) / 100,
    "constant": np.full(300, -7.0),
}
every_scale = pytest.mark.parametrize("scores", SCORES.values(), ids=list(SCORES))


def page_of(scores, binned=False):
    cases = ScoredCases(count(scores, Y, raw=True), "infarct", "yes", "no", "yes", score_name="troponin")
    roc = roc_analysis(cases, CutoffPolicy(), binned)
    return scored_part(roc, roc.stops) | {"views": linked_views(roc, scale_for(cases), roc.stops)}


@every_scale
@pytest.mark.parametrize("trials", [None, 1.0 + np.arange(300) % 3], ids=["single", "grouped"])
def test_the_auc_and_youdens_optimum_match_scikit_learn(scores, trials):
    cutoffs = Cutoffs(count(scores, Y if trials is None else Y * trials, trials))
    alarms, caught, _ = roc_curve(Y, scores, sample_weight=trials)
    best = cutoffs.best("youden")
    assert cutoffs.auc == pytest.approx(roc_auc_score(Y, scores, sample_weight=trials))
    j = best.tp / (best.tp + best.fn) - best.fp / (best.fp + best.tn)
    assert j == pytest.approx((caught - alarms).max())


@every_scale
@pytest.mark.parametrize("binned", [False, True])
def test_the_stops_run_from_flagging_all_to_none_within_the_picture(scores, binned):
    page = page_of(scores, binned)
    stops, cells = page["stops"], page["cells"]
    flagged = scores >= np.array(stops["values"])[:, None]
    assert flagged[0].all() and not flagged[-1].any()
    for stop in range(0, len(flagged), 25):
        expected = confusion_matrix(Y, flagged[stop]).ravel().tolist()
        assert [cells[cell][stop] for cell in ("tn", "fp", "fn", "tp")] == expected
    low, high = page["picture"]["layout"]["xaxis"]["range"]
    assert low <= min(stops["places"]) < max(stops["places"]) <= high


def test_the_page_speaks_of_the_score_and_offers_nothing_that_needs_a_probability():
    page = page_of(SCORES["within 0 to 1"])
    words = json.dumps(page, allow_nan=False).lower()
    assert page["picture"]["layout"]["xaxis"]["title"]["text"] == "troponin"
    assert "probabilit" not in words and "benefit" not in words
