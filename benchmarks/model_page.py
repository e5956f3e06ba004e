"""The Model page: how soon it says something, and how long the slower parts take to fill in."""

import tempfile
from pathlib import Path

from benchmarks.timing import Row, at_most, seconds
from tests.browser.driver import App, chromium, serve
from tests.cases import random_table

_PREDICTORS = 10


def run() -> list[Row]:
    with serve() as server, chromium() as browser:
        small, large = (_visit(App(browser, server.url), rows) for rows in (10_000, 1_000_000))
    return [
        at_most("Model page, first sentences, 10,000 × 10", small["sentences"], 1, "s"),
        at_most("Model page, forest plot, 10,000 × 10", small["forest"], 1, "s"),
        at_most("Model page, coefficient table, 1,000,000 × 10", large["table"], 1, "s"),
        at_most("Model page, all intervals and tests, 1,000,000 × 10", large["intervals"], 10, "s"),
        at_most("Model page, all checks, 1,000,000 × 10", large["checks"], 10, "s"),
    ]


def _visit(app: App, rows: int) -> dict[str, float]:
    """Seconds from a click until each part shows, once the file is read and fitted."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.parquet")
        random_table(rows, _PREDICTORS).rename(columns={"y": "outcome"}).to_parquet(file)
        app.upload(file)
    app.page.get_by_test_id("observations").get_by_text(str(rows), exact=True).wait_for(timeout=120_000)
    app.settle()
    app.use_predictors(_PREDICTORS)

    def until(condition: str) -> float:
        return seconds(lambda: app.page.wait_for_function(f"() => {condition}", polling=10, timeout=120_000))

    def click(role: str, name: str) -> float:
        return seconds(lambda: app.page.get_by_role(role, name=name, exact=True).dispatch_event("click"))

    took = {"sentences": click("link", "Model") + until("document.querySelector('.le-sentences li')")}
    took["forest"] = took["sentences"] + until(
        "document.querySelector('[aria-label^=\"Odds ratios\"] .point')"
    )
    app.settle()
    took["table"] = click("tab", "Tables") + until("document.querySelector('[aria-label=Coefficients]')")
    tests = "document.querySelector('[aria-label=\"Likelihood-ratio tests\"]')"
    took["intervals"] = took["table"] + until(f"{tests}?.innerText.includes('…') === false")
    app.settle()
    took["checks"] = click("tab", "Checks") + until("document.body.innerText.includes('Influential rows')")
    app.close()
    return took
