import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError
from explorer.cutoff.counts import count
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.policy import RULES, CutoffPolicy
from explorer.present.cutoff.rules import chosen_to
from tests.cutoff.tables import every_cutoff, tables, weights

TARGET = st.sampled_from([0, 0.1, 0.5, 0.75, 0.9, 1])


def merit(rule, target, y, flagged, w):
    """What the rule wants, most important first. An unmet target counts by how far it falls short."""
    tp, fp, fn, tn = (w[(y == kind) & (flagged == flag)].sum() for flag in (1, 0) for kind in (1, 0))
    sensitivity, specificity = tp / (tp + fn), tn / (tn + fp)
    wants = {
        "youden": [sensitivity + specificity],
        "f1": [2 * tp / (2 * tp + fp + fn)],
        "accuracy": [tp + tn],
        "cost": [-5 * fn - 2 * fp],
        "sensitivity": [min(sensitivity - target, 0), specificity, sensitivity],
        "specificity": [min(specificity - target, 0), sensitivity, specificity],
        "top": [min(target - tp - fp, 0), tp + fp],
    }
    return np.round(wants[rule], 11).tolist()


@pytest.mark.parametrize("rule", RULES)
@given(tables(), TARGET, st.sampled_from([None, 0.02]))
def test_each_rule_finds_the_best_of_all_cutoffs(rule, table, target, prevalence):
    counts, y, p = table
    targets = dict.fromkeys(["sensitivity", "specificity", "share"], target)
    found = Cutoffs(counts).best(rule, miss_cost=5, alarm_cost=2, prevalence=prevalence, **targets)
    w = weights(y, prevalence)
    best = max(merit(rule, target, y, p >= cutoff, w) for cutoff in every_cutoff(p))
    assert merit(rule, target, y, p >= found.cutoff, w) == pytest.approx(best)
    assert found.tp + found.fp == (p >= found.cutoff).sum()
    below, above = p[p < found.cutoff].max(initial=0), p[p >= found.cutoff].min(initial=1)
    assert found.cutoff == pytest.approx((below + above) / 2)


@given(tables())
def test_the_good_range_is_the_whole_unbroken_run_around_the_optimum(table):
    counts, y, p = table
    cutoffs = Cutoffs(counts)
    (low, high), best = cutoffs.good_range(), cutoffs.best("youden").cutoff

    def good(cutoff):
        j, top = ((p[y == 1] >= one).mean() - (p[y == 0] >= one).mean() for one in (cutoff, best))
        return j >= top - 0.02 - 1e-12

    assert low <= best <= high
    assert all(good(cutoff) for cutoff in every_cutoff(p) if low <= cutoff <= high)
    assert low == 0 or not good(np.nextafter(low, 0))
    assert high == 1 or not good(np.nextafter(high, 1))


def test_the_good_range_allows_a_loss_of_exactly_two_hundredths():
    cutoffs = Cutoffs(count((np.arange(200) + 0.5) / 200, np.repeat([0.0, 1.0], 100)))
    assert cutoffs.good_range() == pytest.approx((97.5 / 200, 102.5 / 200))


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"rule": "best"}, "no rule “best”"),
        ({"miss_cost": -1}, "cost of a miss"),
        ({"miss_cost": 0, "alarm_cost": 0}, "cannot both"),
        ({"sensitivity": 90}, "target sensitivity"),
        ({"share": "0.1"}, "share to flag"),
        ({"prevalence": 0}, "prevalence"),
        ({"prevalence": float("nan")}, "prevalence"),
    ],
)
def test_bad_settings_are_refused_by_name(bad, message):
    with pytest.raises(InputError, match=message):
        CutoffPolicy(**bad)


def test_settings_survive_json_and_describe_their_rule():
    settings = CutoffPolicy("cost", miss_cost=2500, prevalence=0.07)
    counts = count(np.array([0.2, 0.8]), np.array([0.0, 1.0]))
    assert CutoffPolicy(**json.loads(json.dumps(asdict(settings)))) == settings
    assert chosen_to(counts, settings, 0.5) == (
        "minimise the expected cost at 7% prevalence, with a miss costing 2,500 and a false alarm 1"
    )
    assert not chosen_to(counts, CutoffPolicy(), 0.5)
