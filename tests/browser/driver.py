"""A real server and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from explorer.workspace.links import to_link
from explorer.workspace.scene import example_scene

TEN_PEOPLE = f"?scene={to_link(example_scene('offer'))}"
ROOT = Path(__file__).parents[2]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A name that is not localhost, to which a browser therefore gives no special trust.
NAME = "class.test"
_NAMING = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server"]

STREAMLIT = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    "app.py",
    "--server.headless=true",
    "--server.port={port}",
)
BUSY = (
    '[data-test-script-state="running"], [data-test-script-state="rerunRequested"], [data-busy="true"], '
    '.le-root:empty, .le-chart[aria-busy], .le-stale, [data-testid="stSkeleton"]'
)

_STILL = "(node) => Promise.allSettled(node.getAnimations().map((one) => one.finished))"

expect.set_options(timeout=20_000)


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log_path: Path

    @property
    def log(self):
        return self.log_path.read_text()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(*command, cwd=ROOT, port=None):
    """Start the app: `streamlit run app.py`, or `command` with "{port}" where the port goes."""
    port = port or free_port()
    command = command or STREAMLIT
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "log"), "w") as log:
        process = subprocess.Popen(
            [str(part).replace("{port}", str(port)) for part in command], cwd=cwd, stdout=log, stderr=log
        )
        server = Server(f"http://127.0.0.1:{port}", process, Path(log.name))
        try:
            _wait_until_up(server)
            yield server
        finally:
            process.kill()
            process.wait()


def _wait_until_up(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(2400):
        assert server.process.poll() is None, server.log
        try:
            return direct.open(f"{server.url}/_stcore/health").close()
        except OSError:
            time.sleep(0.025)
    raise AssertionError(f"The server did not start.\n{server.log}")


def browser_on_path():
    return os.environ.get("CHROME") or next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium():
    """The Chromium or Chrome on PATH, or else Playwright's own. With neither, this raises."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_on_path(), args=_QUIET + _NAMING)
        yield browser
        browser.close()


class App:
    """One visitor. `problems` collects script errors, policy violations and requests to anywhere else."""

    def __init__(self, browser, url, path="", **options):
        self.context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        self.page = page = self.context.new_page()
        self.url, self.problems = url, []
        self.sidebar = page.get_by_test_id("stSidebar")
        self.main = page.get_by_test_id("stMain")
        page.on("pageerror", lambda error: self.problems.append(error.stack or str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.problems.append(line.text))
        page.on(
            "request",
            lambda ask: ask.url.startswith((url, "data:", "blob:", "file:")) or self.problems.append(ask.url),
        )
        page.goto(f"{url}/{path}")
        page.get_by_role("button", name="Save", exact=True).wait_for(state="attached")
        self.settle()

    def settle(self):
        """Wait until Python has answered everything and the page has been still for a moment."""
        self.page.evaluate(
            """(busy) => new Promise((resolve, reject) => {
                const began = performance.now();
                let busyAt = began;
                const timer = setInterval(() => {
                    const now = performance.now();
                    if (document.querySelector(busy)) busyAt = now;
                    if (now - busyAt > 200) clearInterval(timer), resolve();
                    if (now - began > 120000) clearInterval(timer), reject(new Error("The page never settled."));
                }, 10);
            })""",
            BUSY,
        )

    def click(self, name, within=None):
        """Press a button, a segment or a tab by its exact name."""
        scope = within or self.page
        found = scope.get_by_role("button", name=name, exact=True)
        for role in ("radio", "tab"):
            found = found.or_(scope.get_by_role(role, name=name, exact=True))
        found.first.click()
        self.settle()

    @contextmanager
    def sidebar_open(self):
        """On a phone the sidebar is shut, and covers the page while it is open."""
        shut = self.sidebar.get_attribute("data-collapsed") == "true"
        if shut:
            self.page.get_by_test_id("stExpandSidebarButton").click()
            self.sidebar.evaluate(_STILL)
        yield
        if shut:
            self.page.get_by_test_id("stSidebarCollapseButton").locator("button").click()
            self.sidebar.evaluate(_STILL)
            self.settle()

    def open_page(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()
        self.settle()

    def choose(self, label, *options):
        """Pick from one of Streamlit's select boxes, or add to one of its multi-selects."""
        for option in options:
            box = self.page.get_by_role("combobox", name=label).first
            box.click()
            box.fill(option)
            self.page.get_by_role("listbox").get_by_role("option", name=option, exact=True).click()
            self.settle()
            if self.page.get_by_role("listbox").count():
                self.page.keyboard.press("Escape")

    def pick(self, label, option):
        """From one of a picture's own lists, such as the Cutoff page's "Rule"."""
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
        self.settle()

    def use_predictors(self, count):
        """Add columns of a `random_table` to whichever was guessed, until there are so many."""
        chosen = self.sidebar.get_by_test_id("stMultiSelect").inner_text().split()
        others = [f"x{j}" for j in range(count) if f"x{j}" not in chosen]
        self.choose("Predictors", *others[: count - sum(name.startswith("x") for name in chosen)])

    def example(self, title):
        self.choose("Data set", title)

    def upload(self, file):
        """`file` is a path, or a name and its bytes."""
        if isinstance(file, tuple):
            file = {"name": file[0], "mimeType": "application/octet-stream", "buffer": file[1]}
        self.click("Upload", self.sidebar.get_by_test_id("stButtonGroup").first)
        with self.page.expect_response(
            lambda answer: "upload_file" in answer.url and answer.request.method == "PUT", timeout=120_000
        ):
            self.page.locator(
                ":is(.st-key-first-file, .st-key-another-file) input[type=file]"
            ).set_input_files(file)
        self.settle()

    def download(self, name):
        """Press a download button, unfolding the Export menu's others if need be, and return the file's path."""
        button = self.page.get_by_role("button", name=name, exact=True).first
        folded = self.page.locator(".st-key-export-menu details:not([open]) > summary")
        if not button.is_visible() and folded.count():
            folded.click()
        with self.page.expect_download(timeout=180_000) as started:
            button.click()
        return started.value.path()

    def save_chart(self, chart, form):
        """From the corner of a `.le-chart`, as "PNG" or "SVG"."""
        chart.get_by_role("button", name="Save the chart").click()
        with self.page.expect_download() as started:
            chart.get_by_role("button", name=f"Save as {form}").click()
        return started.value.path()

    def slider(self, label):
        return self.page.get_by_role("slider", name=label, exact=True)

    def to_the_end(self):
        self.slider("Step").press("End")

    def number(self, testid):
        return float(self.page.get_by_test_id(testid).inner_text())

    def counts(self):
        return {cell: int(self.number(cell)) for cell in ("tp", "fp", "fn", "tn")}

    def spot(self, across, down, testid="plot"):
        """A place on a chart, by shares of its box from the top left."""
        box = self.page.get_by_test_id(testid).bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def drag(self, start, end, steps=8):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=steps)
        mouse.up()
        self.settle()

    def close(self):
        self.context.close()
