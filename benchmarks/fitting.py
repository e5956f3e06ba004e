"""`fit` against scikit-learn, glum and statsmodels, and against itself on hard tables."""

import time
import warnings
from collections.abc import Callable

import numpy as np
import pandas as pd
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression

from benchmarks.timing import Row, at_most, seconds
from tests.cases import fit_all, random_table

# Rows, predictors, and how many times faster than the fastest peer: the floor and the goal.
SHAPES = [
    (400, 2, 1, 2),
    (10_000, 10, 1, 2),
    (1_000_000, 2, 3, 5),
    (1_000_000, 10, 3, 5),
    (100_000, 100, 3, 5),
]


def _scikit_learn(x: pd.DataFrame, y: pd.Series, tolerance: float) -> np.ndarray:
    found = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=tolerance).fit(x, y)
    return np.append(found.intercept_, found.coef_)


def _glum(x: pd.DataFrame, y: pd.Series, tolerance: float) -> np.ndarray:
    found = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tolerance).fit(x, y)
    return np.append(found.intercept_, found.coef_)


def _statsmodels(x: pd.DataFrame, y: pd.Series, tolerance: float) -> np.ndarray:
    return sm.Logit(y, sm.add_constant(x), check_rank=False).fit(disp=0, tol=tolerance).params.to_numpy()


PEERS = {"scikit-learn": _scikit_learn, "glum": _glum, "statsmodels": _statsmodels}


def best_of(work: Callable[[], object]) -> float:
    """The least time in at least three runs and about a second."""
    time.sleep(0.3)  # the previous library's threads go on spinning for a while
    times = [seconds(work)]
    while len(times) < 3 or (sum(times) < 1 and len(times) < 200):
        times.append(seconds(work))
    return min(times)


def _ours(frame: pd.DataFrame) -> float:
    return best_of(lambda: fit_all(frame).coefficients)


def _peer(solve: Callable[..., np.ndarray], frame: pd.DataFrame, exact: np.ndarray) -> float:
    """A peer's time at the loosest tolerance that brings it within 1e-6 of our estimates."""
    x, y = frame.drop(columns="y"), frame["y"]
    tolerance = next(t for t in 10.0 ** -np.arange(2, 12) if np.abs(solve(x, y, t) - exact).max() < 1e-6)
    return best_of(lambda: solve(x, y, tolerance))


def _hard_tables() -> dict[str, tuple[pd.DataFrame, pd.DataFrame]]:
    """Each with a plain table of equal rows and terms."""
    plain, rng = random_table(1_000_000, 10, seed=5), np.random.default_rng(5)
    shares = 1 / np.arange(1, 101)
    levels = pd.Categorical(rng.choice(100, 100_000, p=shares / shares.sum()).astype(str))
    return {
        "sorted rows": (plain.sort_values(["y", "x0"], ignore_index=True), plain),
        "1 event in 1,000": (random_table(1_000_000, 10, seed=5, intercept=-7.4), plain),
        "100 uneven categories": (random_table(100_000, 1).assign(g=levels), random_table(100_000, 100)),
    }


def run() -> list[Row]:
    rows = []
    for size, predictors, floor, goal in SHAPES:
        frame = random_table(size, predictors, seed=size + predictors).copy()
        exact, ours = fit_all(frame).coefficients.estimate.to_numpy(), _ours(frame)
        with warnings.catch_warnings(action="ignore"):
            times = {name: _peer(solve, frame, exact) for name, solve in PEERS.items()}
        peer = min(times, key=times.__getitem__)
        measured = f"{times[peer] / ours:.1f}× {peer} ({1000 * ours:.3g} against {1000 * times[peer]:.4g} ms)"
        rows.append(
            (
                f"Fit, {size:,} × {predictors}",
                measured,
                f"{floor}×; goal {goal}×",
                times[peer] >= floor * ours,
            )
        )
    for name, (hard, plain) in _hard_tables().items():
        rows.append(at_most(f"Fit with {name}, against a plain table", _ours(hard) / _ours(plain), 5, "×"))
    frame = random_table(1_000_000, 10, seed=6)
    separated = {
        "complete": frame.assign(y=frame.x0 + frame.x1 - frame.x2 / 2 > 0.3),
        "quasi-complete": frame.assign(x9=(frame.index % 5000 == 1) & (frame.y == 1)),
    }
    for name, table in separated.items():
        fitting = best_of(lambda table=table: fit_all(table).by_term)
        rows.append(at_most(f"Firth’s fit under {name} separation, 1,000,000 × 10", fitting, 3, "s"))
        testing = seconds(lambda table=table: fit_all(table).coefficients)
        rows.append(at_most("The same with its eleven penalised likelihood-ratio tests", testing, 3, "s"))
    return rows
