import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact, hypergeom

from explorer.cutoff.by_group import TESTED, lower_tail, matrices_by_group, shortfalls
from explorer.cutoff.scored_rows import ScoredRows
from explorer.results.subgroups import subgroups


def some_rows(rng, size, most=1):
    trials = rng.integers(1, most + 1, size)
    scores = rng.integers(0, 11, size) / 10
    return ScoredRows(
        np.arange(size), scores, rng.binomial(trials, scores).astype(float), trials.astype(float)
    )


def test_each_group_is_counted_as_it_would_be_alone():
    rng, cutoffs = np.random.default_rng(0), np.array([0, 0.25, 0.3, 1, 1.1])
    rows, groups = some_rows(rng, 300, 4), rng.integers(0, 3, 300)
    for group, found in enumerate(matrices_by_group(rows, groups, cutoffs)):
        alone = rows.take(groups == group).counts.matrices(cutoffs)
        for cell in ("tp", "fp", "fn", "tn"):
            assert getattr(found, cell).tolist() == getattr(alone, cell).tolist()


def test_the_tail_is_the_hypergeometric_one_at_any_size():
    tables = np.array([(0, 2, 95, 100), (3, 9, 20, 30), (5, 10, 25, 30), (149_400, 300_000, 500_000, 1e6)]).T
    hits, drawn, all_hits, total = tables
    assert lower_tail(*tables) == pytest.approx(hypergeom.cdf(hits, total, all_hits, drawn), rel=1e-6)


def test_a_shortfall_is_clear_where_fishers_test_says_so():
    rng, cutoffs = np.random.default_rng(1), np.arange(11) / 10
    rows, groups = some_rows(rng, 400), rng.integers(0, 2, 400)
    rows.scores[groups == 1] *= 0.8
    both = first, second = matrices_by_group(rows, groups, cutoffs)
    tables = np.array([[second.tp, second.fn], [first.tp, first.fn]]).transpose(2, 0, 1)
    expected = [fisher_exact(table, "less").pvalue < 0.05 / 4 for table in tables]
    assert 0 < sum(expected) < len(expected)
    assert shortfalls(both, "sensitivity").clear.tolist() == [[False] * 11, expected]


def test_groups_that_are_served_alike_are_seldom_said_to_differ():
    rng, claims = np.random.default_rng(2), 0
    for _ in range(400):
        groups = rng.choice(5, 500, p=[0.02, 0.08, 0.2, 0.3, 0.4])
        matrices = matrices_by_group(some_rows(rng, 500), groups, np.array([0.3]))
        claims += any(shortfalls(matrices, key).clear.any() for key in TESTED)
    assert 0 < claims <= 20


def test_the_smallest_of_many_levels_are_pooled_but_never_the_blanks():
    series = pd.Series([None, *(f"ward {n}" for n in range(1, 13) for _ in range(n + 1)), "not judged"])
    found = subgroups(series, some_rows(np.random.default_rng(0), len(series) - 1))
    assert found.levels == (*(f"ward {n}" for n in range(7, 13)), "(missing)")
    assert (found.pooled, np.bincount(found.codes).tolist()) == (6, [8, 9, 10, 11, 12, 13, 1, 27])
