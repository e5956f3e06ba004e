"""From a click in the Export menu until the file has arrived, each on a server that has made none before."""

import tempfile
from pathlib import Path

from benchmarks.timing import Row, at_most, seconds
from tests.browser.driver import App, chromium, serve
from tests.cases import random_table

_ROWS, _PREDICTORS = 10_000, 10
_LIMITS = {"Word": 3, "Calculator": 3}


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        file = Path(folder, "table.csv")
        random_table(_ROWS, _PREDICTORS).rename(columns={"y": "outcome"}).to_csv(file, index=False)

        def took(name: str) -> float:
            with serve() as server:
                app = App(browser, server.url)
                app.upload(file)
                app.use_predictors(_PREDICTORS)
                app.click("Export")
                waited = seconds(lambda: app.download(name))
                app.close()
            return waited

        return [at_most(f"{name}, 10,000 × 10", took(name), limit, "s") for name, limit in _LIMITS.items()]
