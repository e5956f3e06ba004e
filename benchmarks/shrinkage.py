"""A path of 50 lasso penalties against glmnet and glum, and the penalty's slider."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from glum import GeneralizedLinearRegressor
from scipy.special import expit

from benchmarks.timing import Row, at_most, seconds, slider_ms
from explorer.numeric import Floats
from explorer.results.cross_validation import cross_validate
from explorer.results.shrinkage import path_tolerance
from explorer.stats.likelihood import Cases
from explorer.stats.scaling import rescale
from explorer.stats.shrinkage import EXACT, Shrinker
from tests.browser.driver import App, chromium, serve
from tests.cases import fit_all, random_table

_ACCURACY = 1e-4
_REPEATS = 5
_GLMNET = """
suppressMessages(library(glmnet))
given <- as.numeric(commandArgs(TRUE))
table <- matrix(readBin("table", "double", given[1] * given[2]), given[1])
x <- table[, -given[2]]
y <- table[, given[2]]
lambda <- readBin("penalties", "double", 50)
took <- Inf
for (round in seq_len(given[4])) {
    took <- min(took, system.time(fit <- glmnet(x, y, "binomial", lambda = lambda, thresh = given[3]))[[3]])
}
writeBin(c(took, as.numeric(coef(fit))), "answer")
"""

# From a tolerance: the seconds taken, and the coefficients (penalties, terms).
Rival = Callable[[float], tuple[float, Floats]]


def _table(rows: int, columns: int) -> pd.DataFrame:
    """Correlated columns on their own scales, of which one in five matters."""
    rng = np.random.default_rng(rows)
    x = rng.normal(size=(rows, columns)) + 0.6 * rng.normal(size=(rows, 1))
    score = x[:, ::5] @ rng.normal(size=columns // 5) * 3 / np.sqrt(columns) - 0.5
    frame = pd.DataFrame(x * rng.uniform(0.5, 5, columns) + rng.normal(size=columns)).add_prefix("x")
    return frame.assign(y=(rng.random(rows) < expit(score)).astype(int))


def _has_glmnet() -> bool:
    command = ["Rscript", "-e", "library(glmnet)"]
    return (
        bool(shutil.which("Rscript"))
        and not subprocess.run(command, capture_output=True, check=False).returncode
    )


def _glmnet(frame: pd.DataFrame, penalties: Floats) -> Rival:
    def run(tolerance: float) -> tuple[float, Floats]:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            frame.to_numpy(float).T.tofile(folder / "table")
            penalties.tofile(folder / "penalties")
            (folder / "path.R").write_text(_GLMNET)
            given = map(str, (*frame.shape, tolerance, _REPEATS))
            subprocess.run(["Rscript", "path.R", *given], cwd=folder, check=True)
            answer = np.fromfile(folder / "answer")
        return answer[0], answer[1:].reshape(len(penalties), -1)

    return run


def _glum(frame: pd.DataFrame, penalties: Floats) -> Rival:
    x, y = np.asfortranarray(frame.drop(columns="y")), frame.y.to_numpy()

    def run(tolerance: float) -> tuple[float, Floats]:
        model = GeneralizedLinearRegressor(
            family="binomial",
            alpha=penalties.tolist(),
            alpha_search=True,
            l1_ratio=1,
            scale_predictors=True,
            gradient_tol=tolerance,
        )
        took = seconds(lambda: model.fit(x, y))
        return took, np.column_stack([model.intercept_path_, model.coef_path_])

    return run


def _at_equal_accuracy(rival: Rival, loosest: int, exact: Floats) -> float:
    """Its time at the loosest tolerance, in powers of ten, that is accurate enough."""
    for power in range(loosest, 15):
        took, path = rival(10.0**-power)
        if np.abs(path - exact).max() <= _ACCURACY:
            return took
    raise AssertionError("It never came to the same coefficients.")


def _paths(rows: int, columns: int) -> Iterator[Row]:
    frame, shape = _table(rows, columns), f"{rows:,} × {columns}"
    model = fit_all(frame, method="lasso", penalty=1)
    path = model.path()
    penalties = path.index.to_numpy()
    exact = model.scaling.user(model.shrunk.shrinker.path(penalties, EXACT))
    assert np.abs(path - exact).max(axis=None) <= _ACCURACY
    numbers, events = list(frame.to_numpy(float).T[:-1].copy()), frame.y.to_numpy(float)

    def from_numbers() -> Floats:
        """What the others are timed on: from a matrix in memory, standardising included."""
        scaling, x = rescale(numbers, rows)
        return scaling.user(Shrinker(Cases(x, events), lasso=True).path(penalties, path_tolerance(model)))

    ours = min(seconds(from_numbers) for _ in range(_REPEATS))
    whole = min(seconds(lambda: fit_all(frame, method="lasso", penalty=1).path()) for _ in range(_REPEATS))
    times = {"glum": _at_equal_accuracy(_glum(frame, penalties), 4, exact)}
    if _has_glmnet():
        times["glmnet"] = _at_equal_accuracy(_glmnet(frame, penalties), 7, exact)
    lead, each = min(times.values()) / ours, ", ".join(f"{name} {took:.3f} s" for name, took in times.items())
    absent = "" if "glmnet" in times else "; glmnet is not installed"
    measured = f"{lead:.1f} times as fast ({ours:.3f} s, or {whole:.3f} s from a DataFrame; {each}{absent})"
    yield f"Lasso path of 50 penalties, {shape}", measured, "at least 2 times", lead >= 2
    choosing = seconds(lambda: fit_all(frame, method="lasso"))
    yield at_most(f"Choosing the penalty by cross-validation, {shape}", choosing, 2, "s")
    chosen = fit_all(frame, method="lasso")
    nested = seconds(lambda: cross_validate(chosen))
    yield at_most(f"Validating that choice, {shape}", nested, 10, "s")


def _slider() -> Row:
    with chromium() as browser, serve() as server:
        app = App(browser, server.url, "model")
        levels = np.arange(2000) % 85
        app.upload(
            ("table.parquet", random_table(2000, 1).assign(x1=[f"level {j}" for j in levels]).to_parquet())
        )
        app.use_predictors(2)
        app.click("Shrinkage")
        app.click("Lasso")
        measured = slider_ms(app.slider("Penalty"))
        app.close()
    return at_most("Penalty drag to the updated page, 85 terms", measured, 16, "ms")


def run() -> list[Row]:
    return [*_paths(10_000, 50), *_paths(100_000, 100), _slider()]
