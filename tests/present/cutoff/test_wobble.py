import json
import re

import numpy as np
import pytest

from explorer.cutoff.bootstrap import batches, bootstrap
from explorer.cutoff.counts import count
from explorer.cutoff.policy import RULES, CutoffPolicy
from explorer.cutoff.roc_analysis import roc_analysis
from explorer.cutoff.scored_cases import ScoredCases
from explorer.present.cutoff.scale import scale_for
from explorer.present.cutoff.wobble import pile, reported_wobble
from explorer.workspace.judging import Judging

_RNG = np.random.default_rng(0)
EVENTS = (np.arange(300) < 90) * 1.0
NORMAL = _RNG.normal(size=300) + 1.2 * EVENTS
SCORES = {
    "probability": (1 / (1 + np.exp(-NORMAL)), {}),
    "skewed": (np.exp(2 * NORMAL).round(2), {"score_name": "troponin", "unit": "ng/L"}),
    "lower": (-(80 - 15 * NORMAL).round(), {"score_name": "eGFR", "sign": -1}),
    "far from zero": (1e6 + NORMAL, {"score_name": "stamp"}),
}


def analysis(scores, events=EVENTS, binned=False, **names):
    cases = ScoredCases(count(scores, events, raw="score_name" in names), "ill", "yes", "no", "yes", **names)
    return roc_analysis(cases, CutoffPolicy(), binned)


def shown(roc, rule):
    return reported_wobble(roc, rule, Judging(wobble=True))["wobble"]


def printed_range(end):
    ends = re.search(r"was from (\S+) to ([−\d,.]+\d)", end["finding"]).groups()
    return [float(one.replace("−", "-").replace(",", "")) for one in ends]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("kind", SCORES)
def test_the_printed_range_holds_95_percent_in_the_scores_own_units(kind, rule):
    roc = analysis(SCORES[kind][0], **SCORES[kind][1])
    found, wobble = bootstrap(roc.cases.counts, CutoffPolicy(rule)), shown(roc, rule)
    cutoffs = (
        np.ceil(found.cutoffs) if kind == "lower" else found.cutoffs
    )  # eGFR is whole, and so its cutoffs
    values, (low, high) = roc.cases.sign * cutoffs, printed_range(wobble["end"])
    assert ((values >= low - 1e-9) & (values <= high + 1e-9)).sum() >= 950
    assert high - low < 1.25 * (found.high - found.low)
    assert f"{found.sensitivity:.1%} sensitivity" in wobble["end"]["finding"]
    assert ("held fixed" in wobble["end"]["caveat"]) == (kind == "probability")
    edges, columns = np.array(wobble["edges"]), np.array(wobble["columns"])
    places = scale_for(roc.cases).place(found.cutoffs)
    assert (edges[columns] - 1e-5 <= places).all() and (places <= edges[columns + 1] + 1e-5).all()


def test_a_pile_under_way_is_the_start_of_the_finished_one():
    roc, policy = analysis(SCORES["probability"][0]), CutoffPolicy("youden")
    parts, whole = list(batches(roc.cases.counts, policy)), shown(roc, None)
    for some in ([], parts[:2]):
        early = pile(roc, policy, scale_for(roc.cases), some)
        assert early["end"] is None
        assert early["columns"] == whole["columns"][: sum(one.repeats for one in some)]


def test_a_report_without_rows_gives_no_cases_value():
    # The lowest score is an event's, so catching every event puts the cutoff right on it.
    scores = np.array([5012.3, 5012.7, 5013.1, 5013.4, *(5100.5 + 37 * np.arange(16))])
    events = np.array([1.0, 1, 1, 1, *[0, 1] * 8])

    def leaks(binned):
        cases = analysis(scores, events, score_name="x").cases
        wobble = shown(roc_analysis(cases, CutoffPolicy(sensitivity=1), binned), "sensitivity")
        return [score for score in scores.tolist() if str(score) in json.dumps(wobble)]

    assert leaks(binned=False) and not leaks(binned=True)


def test_the_training_cases_are_resampled_and_too_few_are_admitted():
    training = count(np.arange(10.0), np.eye(10)[7])
    end = shown(analysis(NORMAL, score_name="x", training=training), "youden")["end"]
    assert "of the training cases" in end["finding"] and " to 7. " in end["finding"]
    assert "sensitivity" not in end["finding"] and "specificity" in end["finding"]
    assert "only 1 case of “yes”" in end["caveat"]
