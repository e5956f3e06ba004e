"""The paired DeLong test against pROC, and the counts by group. Run with `python -m benchmarks rivals`."""

import subprocess
from functools import partial
from statistics import median
from tempfile import NamedTemporaryFile

import numpy as np
from playwright.sync_api import expect

from benchmarks.timing import Row, at_most, seconds, slider_ms
from explorer.cutoff.by_group import TESTED, matrices_by_group, shortfalls
from explorer.cutoff.delong import compare_aucs
from explorer.cutoff.scored_rows import ScoredRows
from explorer.cutoff.stops import slider_stops
from tests.browser.driver import App, chromium, serve
from tests.cases import random_table

_REPEATS = 5
_PROC = f"""
suppressMessages(library(pROC))
d <- matrix(readBin(commandArgs(TRUE), "double", 1e7), ncol = 3, byrow = TRUE)
curve <- function(j) roc(d[, 3], d[, j], levels = 0:1, direction = "<")
once <- function(i) {{
  began <- Sys.time()
  z <<- roc.test(curve(1), curve(2))
  as.numeric(Sys.time() - began, "secs")
}}
cat(median(sapply(1:{_REPEATS}, once)), format(z$conf.int, digits = 15))
"""


def _scored(frame, name):
    return ScoredRows(np.arange(len(frame)), frame[name].to_numpy(), frame.y.to_numpy(float), None, True)


def _delong(rows: int) -> Row:
    """Both start from unsorted scores."""
    frame = random_table(rows, 2)
    with NamedTemporaryFile() as file:
        frame.to_numpy(float).tofile(file.name)
        printed = subprocess.check_output(["Rscript", "-e", _PROC, file.name], text=True)
    theirs, *limits = map(float, printed.split())

    def compare():
        return compare_aucs(_scored(frame, "x0"), _scored(frame, "x1"))

    found, ours = compare(), median(seconds(compare) for _ in range(_REPEATS))
    agrees = np.allclose([found.low, found.high], limits, atol=1e-10)
    lead = f"{theirs / ours:.1f} times as fast ({1000 * ours:.3g} ms){'' if agrees else ', but differs'}"
    return (
        f"Paired DeLong test against pROC, {rows:,} rows",
        lead,
        "at least 2 times",
        agrees and theirs >= 2 * ours,
    )


def _by_group(scored, groups, stops):
    matrices = matrices_by_group(scored, groups, stops)
    return [shortfalls(matrices, key) for key in TESTED]


def _drag_ms() -> float:
    frame = random_table(1_000_000, 2)
    with serve() as server, chromium() as browser:
        app = App(browser, server.url, "cutoff")
        app.upload(("table.parquet", frame.assign(ward=frame.index % 8).to_parquet()))
        expect(app.main).to_contain_text("Cross-validated (", timeout=120_000)
        app.pick("View", "By group")
        app.pick("Split by", "ward")
        return slider_ms(app.slider("Cutoff"))


def run() -> list[Row]:
    scored = _scored(random_table(1_000_000, 1), "x0")
    split = partial(_by_group, scored, scored.positions % 8, slider_stops(scored.counts))
    return [
        *map(_delong, (1_000, 10_000, 1_000_000)),
        at_most("Counts and tests for 8 groups at every stop, 1,000,000 rows", seconds(split), 0.5, "s"),
        at_most("Cutoff drag with 8 groups on show, 1,000,000 rows", _drag_ms(), 16, "ms"),
    ]
