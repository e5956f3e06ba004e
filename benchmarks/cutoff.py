"""A drag of the cutoff, against `st.slider` with scikit-learn. Run with `python -m benchmarks.cutoff`."""

import sys
from statistics import median

from playwright.sync_api import Browser, expect

from benchmarks.timing import Row, at_most, slider_ms
from tests.browser.driver import App, chromium, serve
from tests.cases import random_table

_USUAL = "-m streamlit run benchmarks/usual_slider.py --server.headless=true --server.port={port} --"

# From the release of the pointer until all three charts carry a new title.
_WATCH_TITLES = """() => {
    const titles = () => [...document.querySelectorAll(".gtitle")].map((node) => node.textContent);
    const [before] = titles();
    let began;
    addEventListener("pointerup", () => (began = performance.now()), { capture: true, once: true });
    window.answered = new Promise((done) => new MutationObserver((_, observer) => {
        if (!began || titles().filter((title) => title !== before).length < 3) return;
        observer.disconnect();
        done(performance.now() - began);
    }).observe(document.body, { childList: true, characterData: true, subtree: true }));
}"""


def _ours_ms(browser: Browser, rows: int) -> float:
    """With the view that has most to move, and every metric on show."""
    with serve() as server:
        app = App(browser, server.url, "cutoff")
        app.upload(("table.parquet", random_table(rows, 3).to_parquet()))
        expect(app.page.get_by_test_id("observations")).to_have_text(str(rows))
        expect(app.main).to_contain_text("Cross-validated (")
        app.pick("View", "Metrics")
        app.page.get_by_text("All metrics, explained").click()
        measured = slider_ms(app.slider("Cutoff"))
        app.close()
    return measured


def _usual_ms(browser: Browser, rows: int) -> float:
    with serve(sys.executable, *_USUAL.split(), rows) as server:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(server.url)
        expect(page.locator(".gtitle")).to_have_count(3, timeout=120_000)
        track, times = page.get_by_test_id("stSlider").bounding_box(), []
        for i in range(11):
            page.evaluate(_WATCH_TITLES)
            page.get_by_test_id("stSliderThumbValue").locator("..").hover()
            page.mouse.down()
            page.mouse.move(track["x"] + track["width"] * (0.2 + 0.05 * i), track["y"] + 40, steps=3)
            page.mouse.up()
            times.append(page.evaluate("window.answered"))
            page.wait_for_timeout(300)
        page.close()
    return median(times)


def run() -> list[Row]:
    results = []
    with chromium() as browser:
        for rows in (1_000, 1_000_000):
            ours, usual = _ours_ms(browser, rows), _usual_ms(browser, rows)
            lead = f"{usual / ours:.0f} times sooner ({usual:.0f} ms)"
            results += [
                at_most(f"Cutoff drag to the updated page, {rows:,} rows", ours, 16, "ms"),
                (
                    f"Cutoff drag against st.slider, {rows:,} rows",
                    lead,
                    "at least 20 times",
                    usual >= 20 * ours,
                ),
            ]
    return results
