"""The Fit page in a browser: the slider, the animation, drawing and fitting by hand."""

import numpy as np
from playwright.sync_api import Browser

from benchmarks.timing import Row, answer_ms, at_most, slider_ms
from explorer.data.drawing import GRID, MAX_POINTS, blank
from explorer.workspace.links import to_link
from explorer.workspace.scene import drawing_scene
from tests.browser.driver import App, chromium, serve
from tests.cases import random_table

_COUNT_FRAMES = """() => new Promise((done) => {
    const began = performance.now();
    let frames = 0;
    const tick = () => {
        const elapsed = performance.now() - began;
        elapsed < 3000 ? (frames++, requestAnimationFrame(tick)) : done((1000 * frames) / elapsed);
    };
    requestAnimationFrame(tick);
})"""


def _playing(app: App, name: str) -> list[Row]:
    app.slider("Step").press("Home")
    app.page.get_by_role("button", name="Play").click()
    rate = app.page.evaluate(_COUNT_FRAMES)
    app.to_the_end()
    return [
        (f"Play, {name}", f"{rate:.0f} frames/s", "at least 50", rate >= 50),
        at_most(f"Fit page slider to counts, {name}", slider_ms(app.slider("Cutoff")), 16, "ms"),
    ]


def _drawn(browser: Browser, url: str, predictors: int) -> list[Row]:
    rng, count = np.random.default_rng(predictors), MAX_POINTS - 15
    places = rng.integers(0, GRID + 1, (count, 2))
    events = places[:, :predictors].mean(axis=1) + rng.logistic(0, 90, count) > GRID / 2
    link = to_link(drawing_scene(blank(predictors).with_points(np.column_stack([places, events]))))
    app, name = (
        App(browser, url, f"?scene={link}"),
        f"2,000 points, {predictors} predictor{'s' * (predictors > 1)}",
    )
    value, mouse = app.page.get_by_test_id("log-likelihood"), app.page.mouse
    added = answer_ms(value, lambda i: mouse.click(*app.spot(0.2 + 0.04 * i, 0.3)))
    rows = [at_most(f"Drawn point to refitted curve, {name}", added, 100, "ms"), *_playing(app, name)]

    app.click("Try it yourself")
    app.page.get_by_role("button", name="Steepness").hover()
    mouse.down()
    dragged = answer_ms(value, lambda i: mouse.move(*app.spot(0.6 + 0.02 * i, 0.3)))
    app.close()
    return [*rows, at_most(f"Handle dragged to its numbers, {name}", dragged, 100, "ms")]


def run() -> list[Row]:
    with serve() as server, chromium() as browser:
        rows = [row for predictors in (1, 2) for row in _drawn(browser, server.url, predictors)]
        app = App(browser, server.url)
        app.upload(("large.csv", random_table(1_000_000, 3).round(4).to_csv(index=False).encode()))
        app.use_predictors(3)
        return [*rows, *_playing(app, "1,000,000 rows, 3 predictors")]
