"""Clocks that the benchmarks share. A result is a row: what, measured, target, and whether it was met."""

import time
from collections.abc import Callable
from statistics import median

from playwright.sync_api import Locator

Row = tuple[str, str, str, bool]


def at_most(what: str, measured: float, target: float, unit: str) -> Row:
    shown = f"{measured:.0f}" if measured >= 100 else f"{measured:.3g}"
    unit = unit if unit == "×" else f" {unit}"
    return what, shown + unit, f"at most {target:g}{unit}", measured <= target


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def slider_ms(slider: Locator) -> float:
    """Median time from a range input's event until the page's text and charts are updated and laid out."""
    times = slider.evaluate(
        """async (input) => {
            const times = [];
            for (let i = 0; i < 60; i++) {
                await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
                const began = performance.now();
                input.value = Math.round(input.max * (0.2 + 0.01 * i));
                input.dispatchEvent(new Event("input", { bubbles: true }));
                for (let turn = 0; turn < 30; turn++) await null;  // Plotly finishes in promise callbacks
                document.body.getBoundingClientRect();
                times.push(performance.now() - began);
            }
            input.dispatchEvent(new Event("change", { bubbles: true }));
            return times;
        }"""
    )
    return float(median(times))


def answer_ms(watched: Locator, act: Callable[[int], object], repeats: int = 15) -> float:
    """Median time from the pointer event that `act(i)` causes until the text of `watched` changes."""
    times = []
    for i in range(repeats):
        watched.evaluate(
            """(node) => {
                const stop = new AbortController();
                let began;
                for (const kind of ["pointerdown", "pointermove"])
                    addEventListener(kind, (event) => event.buttons && (began ??= performance.now()),
                        { capture: true, signal: stop.signal });
                window.answered = new Promise((done, fail) => {
                    setTimeout(() => fail(new Error("The text never changed.")), 10000);
                    new MutationObserver((_, observer) => {
                        observer.disconnect();
                        stop.abort();
                        done(performance.now() - began);
                    }).observe(node, { childList: true, characterData: true, subtree: true });
                });
            }"""
        )
        act(i)
        times.append(watched.page.evaluate("window.answered"))
        watched.page.wait_for_timeout(700)
    return float(median(times))
