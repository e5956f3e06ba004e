"""Time and peak memory of `read_table` on large CSV files."""

import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from benchmarks.timing import Row, at_most
from explorer.data.reading import read_table

ROWS = 1_000_000
MOST_ROWS = 5_000_000

# A fresh process, since peak memory never falls. Unlike ru_maxrss, VmHWM (Linux only) is not inherited.
_MEASURE_MEMORY = """
import re, sys
from pathlib import Path
from explorer.data.reading import read_table
def kilobytes(name):
    return int(re.search(name + r":\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
idle = kilobytes("VmRSS")
read_table(sys.argv[1])
print(1024 * (kilobytes("VmHWM") - idle))
"""


def _write_clean(path: Path, rows: int) -> Path:
    rng = np.random.default_rng(0)
    columns = {f"x{index}": rng.normal(50, 15, rows).round(4) for index in range(7)}
    columns["age"] = rng.integers(18, 90, rows)
    columns["region"] = rng.choice(["North", "South", "Süd-Ost", "West"], rows)
    columns["bought"] = rng.choice(["No", "Yes"], rows)
    pyarrow.csv.write_csv(pa.table(columns), path, pyarrow.csv.WriteOptions(quoting_style="none"))
    return path


def _seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=7))


def _peak_bytes(path: Path) -> int:
    return int(subprocess.check_output([sys.executable, "-c", _MEASURE_MEMORY, path]))


def run() -> list[Row]:
    """Rows of what was measured, the figure, the target and whether it is met."""
    with tempfile.TemporaryDirectory() as folder:
        clean = _write_clean(Path(folder, "clean.csv"), ROWS)
        largest = _write_clean(Path(folder, "largest.csv"), MOST_ROWS)
        untidy = Path(folder, "untidy.csv")
        untidy.write_bytes(
            b"Customer survey\n\n" + clean.read_bytes().translate(bytes.maketrans(b",.", b";,"))
        )

        os.sync()  # or writing the files out would compete for the cores
        plain = _seconds(lambda: pd.read_csv(clean))
        seconds = {path: _seconds(lambda path=path: read_table(path)) for path in (clean, untidy, largest)}
        peaks = {path: _peak_bytes(path) for path in seconds}
        growth = MOST_ROWS / ROWS
        return [
            at_most("Read 1,000,000 × 10, against pd.read_csv", seconds[clean] / plain, 3, "×"),
            at_most("The same with a title and decimal commas", seconds[untidy] / plain, 3, "×"),
            at_most(
                "Reading’s peak memory, against the file's size", peaks[clean] / clean.stat().st_size, 8, "×"
            ),
            at_most(
                "The same with a title and decimal commas", peaks[untidy] / untidy.stat().st_size, 8, "×"
            ),
            at_most(
                "Reading’s time per row at 5,000,000 rows, against 1,000,000",
                seconds[largest] / seconds[clean] / growth,
                1.5,
                "×",
            ),
            at_most(
                "Reading’s memory per row at 5,000,000 rows, against 1,000,000",
                peaks[largest] / peaks[clean] / growth,
                1.5,
                "×",
            ),
        ]
