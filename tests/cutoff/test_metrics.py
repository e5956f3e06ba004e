import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

from explorer.cutoff.counts import ConfusionMatrices
from explorer.cutoff.metrics import METRICS, expected_cost, net_benefit
from explorer.cutoff.policy import CutoffPolicy
from explorer.present.cutoff.measures import WHY_UNDEFINED
from tests.cutoff.tables import PROBABILITY, tables, weights

PREVALENCE = st.sampled_from([None, 0.001, 0.3])


def at(counts, cutoff):
    return counts.matrices([cutoff])


@given(tables(), PROBABILITY, PREVALENCE)
def test_metrics_match_scikit_learn(table, cutoff, prevalence):
    counts, y, p = table
    flagged, w = (p >= cutoff).astype(int), weights(y, prevalence)
    options = {"sample_weight": w, "zero_division": np.nan}
    with warnings.catch_warnings(action="ignore"):
        ratios = metrics.class_likelihood_ratios(y, flagged)
    expected = {
        "sensitivity": metrics.recall_score(y, flagged, **options),
        "specificity": metrics.recall_score(y, flagged, pos_label=0, **options),
        "precision": metrics.precision_score(y, flagged, **options),
        "npv": metrics.precision_score(y, flagged, pos_label=0, **options),
        "accuracy": metrics.accuracy_score(y, flagged, sample_weight=w),
        "flagged": w @ flagged,
        "f1": metrics.f1_score(y, flagged, **options),
        "mcc": metrics.matthews_corrcoef(y, flagged, sample_weight=w) if np.ptp(flagged) else np.nan,
        "youden": metrics.balanced_accuracy_score(y, flagged, adjusted=True),
        "lr_positive": ratios[0],
        "lr_negative": ratios[1],
    }
    found = {key: metric.of(at(counts, cutoff), prevalence)[0] for key, metric in METRICS.items()}
    assert found == pytest.approx(expected, abs=1e-9, nan_ok=True)
    assert all(WHY_UNDEFINED[key] for key, value in found.items() if np.isnan(value))


@given(tables(), st.floats(0, 0.99), PREVALENCE)
def test_cost_and_net_benefit_agree_with_adding_up_the_cases(table, cutoff, prevalence):
    counts, y, p = table
    w, here = weights(y, prevalence), at(counts, cutoff)
    caught, missed, alarms = w @ (y & (p >= cutoff)), w @ (y & (p < cutoff)), w @ ((1 - y) & (p >= cutoff))
    settings = CutoffPolicy(miss_cost=7, alarm_cost=0.5, prevalence=prevalence)
    assert expected_cost(here, settings)[0] == pytest.approx(7 * missed + 0.5 * alarms)
    # Bayes' rule gives the odds that the cutoff stands for at this prevalence.
    odds = cutoff / (1 - cutoff) * (w @ y / (w @ (1 - y))) / (y.sum() / (1 - y).sum())
    assert net_benefit(here, np.array([cutoff]), prevalence)[0] == pytest.approx(caught - alarms * odds)


@given(st.integers(0, 40), st.integers(0, 40))
def test_intervals_are_wilsons(hits, misses):
    here = ConfusionMatrices(np.array([hits], float), np.array([misses], float), 50, 50)
    expected = proportion_confint(hits, hits + misses, method="wilson") if hits + misses else [np.nan] * 2
    assert np.ravel(METRICS["precision"].interval(here)) == pytest.approx(expected, nan_ok=True)


def test_a_restated_figure_has_no_interval_but_sensitivity_keeps_its_own():
    here = ConfusionMatrices(np.array([8.0]), np.array([3.0]), 10, 10)
    assert METRICS["precision"].interval(here, 0.01) is None
    assert METRICS["sensitivity"].interval(here, 0.01) == METRICS["sensitivity"].interval(here)


def test_a_net_benefit_that_breaks_even_is_exactly_zero():
    assert net_benefit(ConfusionMatrices(np.array([7.0]), np.array([3.0]), 10, 10), np.array([0.7])) == 0
