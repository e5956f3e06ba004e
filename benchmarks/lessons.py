"""How soon a lesson's handle follows the pointer, and how soon its numbers do."""

import re
from collections.abc import Sequence
from statistics import median

from playwright.sync_api import Locator

from benchmarks.timing import Row, answer_ms, at_most
from tests.browser.driver import App, chromium, serve
from tests.cases import random_table

_FRAME_MS = 16.7
# The lesson, its step, the handle, and where its numbers are.
_DRAGS = (
    ("Odds", None, "Probability", "reading"),
    ("Line to S-curve", "5 Log-odds", "Probe", "reading"),
    ("Likelihood", None, "Midpoint", "factors"),
    ("Margins and outliers", "1 Turn the line", "Turn", "reading"),
    ("Margins and outliers", "2 Drag an outlier", "Outlier", "reading"),
    ("The cutoff", None, "Pull", "caption"),
    ("Reading the fit", "1 Equal steps", "Case", "reading"),
    ("Too much freedom", "1 Add terms", "Terms", "reading"),
    ("Too much freedom", "3 Add a penalty", "Penalty", "reading"),
)
# Pixels a move, for the handles that go by whole years, terms or stops.
_STRIDES = {"Case": 12, "Terms": 43, "Penalty": 28}
# Listeners on the window run before the handle's own when capturing, and after them when bubbling.
_WATCH = """(handle) => {
    const lags = (handle.lags = []);
    let began;
    addEventListener("pointermove", () => (began = performance.now()), true);
    addEventListener("pointermove", (event) => {
        if (!event.buttons || !handle.isConnected) return;
        const box = handle.getBoundingClientRect();
        const under = Math.abs(box.x + box.width / 2 - event.clientX) < 1.5;
        lags.push(under ? performance.now() - began : Infinity);
    });
}"""


def run() -> list[Row]:
    with serve() as server, chromium() as browser:
        app = App(browser, server.url, "learn")
        rows = _slowest(app, _DRAGS, "their examples")
        app.click("My data")
        app.upload(("large.csv", random_table(1_000_000, 2).round(4).to_csv(index=False).encode()))
        app.use_predictors(2)
        return rows + _slowest(app, _DRAGS[1:], "1,000,000 rows")


def _slowest(app: App, drags: Sequence[tuple[str, str | None, str, str]], data: str) -> list[Row]:
    follows, answers = {}, {}
    for lesson, step, name, testid in drags:
        app.click(lesson)
        if step:
            app.click(step)
        handle = app.page.get_by_role("button", name=re.compile(rf"^{name}.*: drag")).first
        follows[name], answers[name] = _drag(
            app, handle, app.page.get_by_test_id(testid).last, _STRIDES.get(name, 8)
        )
    worst = max(answers, key=answers.__getitem__)
    return [
        at_most(f"Lessons on {data}: slowest handle to follow", max(follows.values()), _FRAME_MS, "ms"),
        at_most(f"Lessons on {data}: slowest numbers to follow ({worst})", answers[worst], 100, "ms"),
    ]


def _drag(app: App, handle: Locator, watched: Locator, stride: int) -> tuple[float, float]:
    """Median milliseconds until the handle is under the pointer, and until the numbers change."""
    box, mouse = handle.bounding_box(), app.page.mouse
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    handle.evaluate(_WATCH)
    mouse.move(x, y)
    mouse.down()
    answers = answer_ms(watched, lambda i: mouse.move(x + stride * (i + 1), y), repeats=11)
    mouse.up()
    return float(median(handle.evaluate("(handle) => handle.lags"))), answers
