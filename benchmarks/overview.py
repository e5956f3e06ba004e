"""The overview of a wide table: how soon it shows and fills, and its arithmetic beside a loop over a peer's fits."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.timing import Row, at_most, seconds
from explorer import overview
from tests.browser.driver import App, chromium, serve

_ROWS, _COLUMNS = 100_000, 100
_SIZE = f"{_ROWS:,} × {_COLUMNS}"

_CLOCK = """async (last) => {
    const until = async (found) => {
        while (!found()) await new Promise(requestAnimationFrame);
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        return performance.now();
    };
    const cell = (column) => document.querySelector(`[data-column="${column}"] .le-crude b`);
    const began = performance.now();
    [...document.querySelectorAll("a")].find((link) => link.innerText.trim() === "Data").click();
    const first = await until(() => cell("x0"));
    const all = await until(() => cell(last));
    document.querySelector("th.le-auc button").click();
    const sorted = await until(() => true);
    return [(first - began) / 1000, (all - began) / 1000, sorted - all];
}"""


def run() -> list[Row]:
    frame = _mixed_table()
    with tempfile.TemporaryDirectory() as folder, serve() as server, chromium() as browser:
        frame.to_parquet(file := Path(folder, "wide.parquet"))
        app = App(browser, server.url)
        app.upload(file)
        app.page.get_by_test_id("observations").wait_for(timeout=120_000)
        app.settle()
        first, filled, sorting = app.page.evaluate(_CLOCK, frame.columns[-2])
    own = min(seconds(lambda: overview(frame, "outcome")) for _ in range(2))
    peer = min(seconds(partial(_peer_loop, frame, one)) for one in (_by_statsmodels, _by_scikit_learn))
    return [
        at_most(f"Overview, first rows with their figures, {_SIZE}", first, 0.75, "s"),
        at_most(f"Overview, every row, {_SIZE}", filled, 2, "s"),
        at_most(f"Overview, sorted and painted, {_SIZE}", sorting, 100, "ms"),
        at_most(f"`overview` against the faster peer’s fits and AUCs, {_SIZE}", own / peer, 0.5, "×"),
    ]


def _mixed_table() -> pd.DataFrame:
    """Measurements, skewed ones, counts, flags and categories; every third column has blanks."""
    rng, score, columns = np.random.default_rng(), np.full(_ROWS, -1.5), {}
    kinds = [
        lambda z: 50 + 10 * z,
        np.exp,
        lambda z: rng.poisson(np.exp(1 + z / 2)),
        lambda z: (z > 1).astype(int),
        lambda z: pd.cut(z, [-np.inf, -1, 0, 0.5, 1.5, np.inf], labels=list("abcde")),
    ]
    for j in range(_COLUMNS):
        z = rng.normal(size=_ROWS)
        score += z * rng.normal(scale=0.2)
        columns[f"x{j}"] = pd.Series(kinds[j % len(kinds)](z)).mask(rng.random(_ROWS) < 0.1 * (j % 3 == 0))
    return pd.DataFrame(columns | {"outcome": (rng.random(_ROWS) < expit(score)).astype(int)})


def _peer_loop(frame: pd.DataFrame, scores: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> None:
    """Less than the overview gives: no profile limits, quartiles or pictures."""
    for name in frame.columns[:-1]:
        rows = frame[[name, "outcome"]].dropna()
        x, y = pd.get_dummies(rows[[name]], drop_first=True).to_numpy(float), rows.outcome.to_numpy()
        roc_auc_score(y, scores(x, y))


def _by_statsmodels(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return sm.Logit(y, sm.add_constant(x)).fit(disp=False).fittedvalues


def _by_scikit_learn(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return LogisticRegression(C=np.inf, solver="newton-cholesky").fit(x, y).decision_function(x)
