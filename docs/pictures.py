"""Retakes the manual's screenshots and the README's recording from the running app."""

import io
from collections import Counter
from pathlib import Path

from PIL import Image

from tests.browser.driver import App, chromium, serve

FOLDER = Path(__file__).with_name("images")
_FRAME_MS = 80
_HASTE = 1.25


def grab(app: App) -> Image.Image:
    return Image.open(io.BytesIO(app.page.screenshot())).convert("RGB")


def still(app: App, name: str) -> None:
    app.page.mouse.move(700, 10)
    app.page.wait_for_timeout(500)
    grab(app).save(FOLDER / f"{name}.png", optimize=True)


def record(app: App) -> None:
    """The page's clock is stepped by hand, so that slow screenshots lose no frames."""
    page, frames = app.page, [grab(app)] * 20
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.get_by_role("button", name="Play").dispatch_event("click")
    while page.get_by_role("button", name="Pause").count():
        page.clock.run_for(round(_FRAME_MS * _HASTE))
        frames.append(grab(app))
    frames += frames[-1:] * 35
    for stop in [*range(50, 72, 2), *range(72, 28, -2), *range(28, 51, 2)]:
        app.slider("Cutoff").evaluate(
            "(input, to) => { input.value = to; input.dispatchEvent(new Event('input')); }", stop
        )
        page.clock.run_for(_FRAME_MS)
        frames.append(grab(app))
    frames = [frame.crop((305, 54, 1366, 768)) for frame in frames + frames[-1:] * 10]
    # The commonest colours themselves, since an average of near ones would tint the greys.
    counts = Counter({color: count for count, color in frames[len(frames) // 4].getcolors(1 << 24)})
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for color, _ in counts.most_common(255) for part in color])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        FOLDER / "fit.gif", save_all=True, append_images=rest, duration=_FRAME_MS, loop=0, optimize=True
    )


def main() -> None:
    with serve() as server, chromium() as browser:
        record(App(browser, server.url))
        app = App(browser, server.url)
        app.slider("Step").fill("3")
        app.slider("Step").blur()
        still(app, "fit")
        app.open_page("Learn")
        app.click("Likelihood")
        still(app, "lessons")
        app.open_page("Fit")
        app.example("Titanic passengers")
        for page in ("Cutoff", "Model"):
            app.open_page(page)
            still(app, page.lower())


if __name__ == "__main__":
    main()
