"""Resampling against R's rms, pROC and cutpointr, each timed inside R. A peer that is not installed is named."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.fitting import best_of
from benchmarks.timing import Row
from explorer.cutoff.bootstrap import bootstrap
from explorer.cutoff.counts import count
from explorer.cutoff.policy import CutoffPolicy
from explorer.results.optimism import validate
from tests.cases import fit_all, random_table

# Per package: what to prepare, and what to time. pROC is not asked for figures on the cases left out.
_PEERS = {
    "rms": ("f <- lrm(y ~ ., d, x = TRUE, y = TRUE)", "validate(f, B = 200)"),
    "pROC": (
        "r <- roc(d$y, d$x0, direction = '<', quiet = TRUE)",
        "ci.coords(r, 'best', ret = 'threshold', boot.n = 1000, best.policy = 'random', progress = 'none')",
    ),
    "cutpointr": (
        "",
        "cutpointr(x = d$x0, class = d$y, pos_class = 1, direction = '>=', metric = youden, boot_runs = 1000,"
        " boot_stratify = TRUE, use_midpoints = TRUE, silent = TRUE)",
    ),
}
# The least of up to three runs, in about five seconds.
_SCRIPT = """if (suppressWarnings(suppressMessages(require({package})))) {{
    d <- read.csv(commandArgs(TRUE)[1]); {prepare}
    times <- c()
    while (length(times) < 3 && sum(times) < 5) times <- c(times, system.time({work})[["elapsed"]])
    cat("\\n", min(times))
}}"""


def _peer(package: str, frame: pd.DataFrame) -> float | None:
    if not shutil.which("Rscript"):
        return None
    prepare, work = _PEERS[package]
    with tempfile.TemporaryDirectory() as folder:
        script, table = Path(folder, "peer.R"), Path(folder, "table.csv")
        script.write_text(_SCRIPT.format(package=package, prepare=prepare, work=work))
        frame.to_csv(table, index=False)
        printed = subprocess.run(
            ["Rscript", script, table], capture_output=True, text=True, check=True
        ).stdout
    return float(printed.split()[-1]) if printed else None


def _against(what: str, ours: float, frame: pd.DataFrame, *packages: str) -> Row:
    times = {package: _peer(package, frame) for package in packages}
    peers = [f"{name} {f'{time:.2f} s' if time else 'is not installed'}" for name, time in times.items()]
    lead = min(filter(None, times.values()), default=0) / ours
    measured = f"{ours * 1000:.0f} ms{f', {lead:.0f} times as fast' if lead else ''} ({', '.join(peers)})"
    return f"{what}, {len(frame):,} rows", measured, "at least 10 times; goal 20", lead >= 10


def _rows(rows: int) -> list[Row]:
    frame = random_table(rows, 10)
    model = fit_all(frame)
    marker = pd.DataFrame({"x0": model.probabilities, "y": frame["y"]})
    scores, events = marker.to_numpy().T.copy()
    refits = best_of(lambda: validate(model, 200))
    cutoffs = best_of(lambda: bootstrap(count(scores, events), CutoffPolicy("youden"), 1000))
    return [
        _against("200 validation resamples of 10 predictors", refits, frame, "rms"),
        _against("1,000 cutoff resamples", cutoffs, marker, "pROC", "cutpointr"),
    ]


def run() -> list[Row]:
    return [*_rows(1_000), *_rows(10_000)]
