import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from tests.cases import fit_all, random_table


def by_the_dual_programme(frame):
    """Stiemke's and Gordan's theorems: overlap is a positive mix of the signed rows that cancels."""
    a = np.column_stack([np.ones(len(frame)), frame.drop(columns="y")]).T * (2 * frame.y.to_numpy() - 1)
    zeros = np.zeros(len(frame))
    if linprog(zeros, A_eq=a, b_eq=np.zeros(len(a)), bounds=(1, None)).success:
        return "none"
    some = linprog(zeros, A_eq=np.vstack([a, zeros + 1]), b_eq=[0] * len(a) + [1]).success
    return "quasi-complete" if some else "complete"


@settings(max_examples=250)
@given(
    st.lists(
        st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(0, 1), st.integers(0, 1)),
        min_size=3,
        max_size=14,
    )
)
def test_small_tables_with_ties_agree_with_an_independent_programme(rows):
    frame = pd.DataFrame(rows, columns=["a", "b", "c", "y"])
    assume(frame.y.nunique() == 2)
    model = fit_all(frame)
    assert model.separation == by_the_dual_programme(frame)
    assert np.isfinite(model.coefficients.to_numpy()).all()


@pytest.mark.parametrize(
    ("gap", "expected"), [(1e-8, "complete"), (0, "quasi-complete"), (-1e-8, "none"), (-1e-3, "none")]
)
def test_the_narrowest_gaps_are_told_apart(gap, expected):
    frame = pd.DataFrame({"x": [0, 1, 2, 3, 3 + gap, 4, 5, 6], "y": [0] * 4 + [1] * 4})
    model = fit_all(frame)
    assert (model.separation, model.method) == (expected, "mle" if expected == "none" else "firth")


@pytest.mark.parametrize("expected", ["complete", "quasi-complete", "none"])
def test_large_tables(expected):
    frame = random_table(50_000, 4)
    if expected == "quasi-complete":
        frame["rare"] = ((frame.index % 9000 == 5) & (frame.y == 1)).astype(int)
    else:
        frame["y"] = (frame.x0 - frame.x1 + frame.x2 > 0.5).astype(int)
    if expected == "none":
        frame.loc[7, "y"] ^= 1
    assert fit_all(frame).separation == expected


def test_years_in_an_interaction_do_not_change_the_verdict():
    """Such columns are nearly collinear, which is where the linear programme is most fragile."""
    for seed in range(60):
        rng = np.random.default_rng(seed)
        frame = pd.DataFrame({"t": rng.integers(0, 90, 30), "c": rng.choice(list("ppppqqrs"), 30)})
        frame["y"] = np.arange(30) % 3 == 0
        plain, dated = (
            fit_all(frame.assign(t=t), interactions=[("t", "c")]) for t in (frame.t, 2020 + frame.t / 365)
        )
        assert (dated.separation, dated.cases.terms) == (plain.separation, plain.cases.terms)
