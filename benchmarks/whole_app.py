"""Every page, control and export, timed in the browser at three sizes."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import psutil
import pyarrow as pa
import pyarrow.csv
from playwright.sync_api import Browser

from benchmarks.timing import Row, at_most, seconds
from explorer import open_analysis
from tests.browser.driver import BUSY, App, chromium, serve
from tests.cases import random_table

SIZES = (1_000, 100_000, 1_000_000)
_EXPORTS = (
    "Word",
    "Report",
    "Calculator",
    "Predictions",
    "Coefficients",
    "Cutoffs",
    "Solver steps",
    "Workbook",
    "Python",
    "R",
)
_PLAYABLE = "() => document.querySelector('[data-testid=tp]')?.textContent"
# Notes when the last press came, whether progress was shown, and when the page stopped being busy.
_WATCH = """(busy) => {
    const first = !window.watch;
    window.watch = { progress: false, settled: 0, busy: false };
    if (!first) return;
    const begin = () => Object.assign(watch, { began: performance.now(), busy: true, progress: false });
    for (const kind of ["click", "change"]) addEventListener(kind, begin, true);
    addEventListener("animationstart", (event) => (watch.progress ||= event.animationName === "le-appear"));
    setInterval(() => {
        const now = Boolean(document.querySelector(busy));
        if (now || watch.busy) watch.settled = performance.now();
        watch.busy = now;
        watch.progress ||= Boolean(document.querySelector(".le-judging")?.textContent.includes("Cross-validating…"));
    }, 10);
}"""


def _file(folder: str, rows: int) -> Path:
    path = Path(folder, f"{rows}.csv")
    pyarrow.csv.write_csv(pa.Table.from_pandas(random_table(rows, 10, seed=rows).round(4)), path)
    return path


def _upload(app: App, file: Path, rows: int) -> float:
    """Seconds from choosing the file until Play is waiting."""
    app.click("Upload")
    began = time.perf_counter()
    app.page.locator("input[type=file]").set_input_files(file)
    app.page.get_by_test_id("observations").get_by_text(str(rows), exact=True).wait_for(timeout=120_000)
    app.page.wait_for_function(_PLAYABLE, polling=10, timeout=120_000)
    took = time.perf_counter() - began
    app.settle()
    return took


def _actions(app: App) -> dict[str, Callable[[], object]]:
    def select(label: str, value: str) -> Callable[[], object]:
        return lambda: app.page.get_by_label(label, exact=True).select_option(value)

    def press(*names: str) -> dict[str, Callable[[], object]]:
        return {name: lambda name=name: app.click(name) for name in names}  # type: ignore[misc]

    def page(name: str) -> dict[str, Callable[[], object]]:
        return {f"{name} page": lambda: app.open_page(name)}

    return {
        **press("Solvers"),
        "gradient solver": select("Solver", "gradient"),
        "Newton solver": select("Solver", "newton"),
        "surface click": lambda: app.page.mouse.click(*app.spot(0.7, 0.3, "surface")),
        **press("Try it yourself"),
        "search solver": lambda: (app.click("Try it yourself"), select("Solver", "search")()),
        "second predictor": lambda: app.use_predictors(2),
        "event": lambda: app.choose("Event", "0"),
        "tenth predictor": lambda: app.use_predictors(10),
        **page("Cutoff"),
        "a rule": select("Rule", "f1"),
        **press("Undo", "Redo"),
        "a view": select("View", "Cost"),
        **page("Model"),
        **press("Tables", "Checks", "Build", "Shrinkage", "Predict"),
        **page("Data"),
        **press("Preview", "Rows left out"),
        **page("Learn"),
        **page("Fit"),
        **press("Export"),
    }


def _session(browser: Browser, url: str, file: Path, rows: int) -> list[Row]:
    app, sent = App(browser, url), [0]
    tools = app.context.new_cdp_session(app.page)
    tools.send("Network.enable")
    tools.on(
        "Network.webSocketFrameReceived",
        lambda frame: sent.append(len(frame["response"]["payloadData"]) * 3 // 4),
    )
    results = [at_most(f"Upload to playable, {rows:,} × 10", _upload(app, file, rows), 5, "s")]
    limit, plain, shown = 2.0 if rows > 100_000 else 0.5, {}, {}
    for name, act in _actions(app).items():
        app.page.evaluate(_WATCH, BUSY)
        act()
        app.settle()
        watch = app.page.evaluate("watch")
        took = (watch["settled"] - watch["began"]) / 1000
        (shown if took > limit and watch["progress"] else plain)[name] = took
    worst = max(plain, key=plain.__getitem__)
    results.append(
        at_most(f"Slowest of {len(plain)} controls, {rows:,} rows ({worst})", plain[worst], limit, "s")
    )
    if shown:
        told = ", ".join(f"{name} {took:.1f} s" for name, took in shown.items())
        results.append((f"Slower, with progress shown, {rows:,} rows", told, "shows progress", True))
    results.append(at_most(f"Largest message to the browser, {rows:,} rows", max(sent) / 1e6, 1, "MB"))
    app.page.get_by_text("Scripts and single tables").click()
    took = {
        name: _download(app, name)
        for name in _EXPORTS
        if app.page.get_by_role("button", name=name, exact=True).is_enabled()
    }
    results.append(
        (
            f"Exports, {rows:,} × 10",
            ", ".join(f"{name} {one:.1f} s" for name, one in took.items()),
            "Predictions within 5 s",
            took["Predictions"] <= 5,
        )
    )
    app.page.keyboard.press("Escape")
    results.append(_keeping(app, rows))
    app.close()
    return results


def _keeping(app: App, rows: int) -> Row:
    def playable() -> None:
        app.page.wait_for_function(_PLAYABLE, polling=10, timeout=120_000)

    saved: list[Path] = []
    took = {
        "Save": seconds(lambda: saved.append(app.download("Save"))),
        "reload": seconds(lambda: (app.page.reload(), playable())),
        "open_analysis": seconds(lambda: open_analysis(saved[0])),
    }
    told = ", ".join(f"{name} {one:.1f} s" for name, one in took.items())
    return f"Keeping the analysis, {rows:,} × 10", told, "each within 5 s", max(took.values()) <= 5


def _download(app: App, name: str) -> float:
    return seconds(lambda: app.download(name))


def _launch(browser: Browser) -> float:
    began = time.perf_counter()
    with serve() as server:
        page = browser.new_page()
        page.goto(server.url)
        page.wait_for_function(_PLAYABLE, polling=10)
        took = time.perf_counter() - began
        page.close()
    return took


def _report(browser: Browser, url: str, file: Path) -> Row:
    app = App(browser, url)
    app.upload(file)
    app.use_predictors(10)
    app.click("Export")
    took = _download(app, "Report")
    app.close()
    return at_most("Report, 10,000 × 10", took, 2, "s")


def _largest(browser: Browser, file: Path) -> Row:
    with serve() as server:
        app = App(browser, server.url)
        _upload(app, file, 5_000_000)
        app.use_predictors(10)
        for name in ("Cutoff", "Model", "Data"):
            app.open_page(name)
        status = Path(f"/proc/{server.process.pid}/status")  # Linux alone records the peak
        peak = (
            int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024
            if status.exists()
            else psutil.Process(server.process.pid).memory_info().rss
        )
        app.close()
    return at_most("Peak memory, 5,000,000 × 10 through four pages", peak / 1e9, 4, "GB")


def run() -> list[Row]:
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        launch = median(_launch(browser) for _ in range(3))
        rows = [at_most("Launch to a playable first screen, median of three", launch, 4, "s")]
        with serve() as server:
            rows += [
                row for size in SIZES for row in _session(browser, server.url, _file(folder, size), size)
            ]
            rows.append(_report(browser, server.url, _file(folder, 10_000)))
        return [*rows, _largest(browser, _file(folder, 5_000_000))]
