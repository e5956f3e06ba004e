"""A course on one server: 120 visitors at once, what a first visit transfers, and memory over many uploads."""

import asyncio
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from benchmarks.timing import Row, at_most
from benchmarks.visitors import CODE, Student, Uploader
from explorer.data.limits import MB
from explorer.host.options import Options
from tests.browser.driver import STREAMLIT, App, Server, chromium, serve
from tests.cases import data_path, random_table

VISITORS, UPLOADS = 120, 50
_SHARED = (*STREAMLIT, "--", "--url=http://127.0.0.1:{port}", f"--code={CODE}")
_GRACE = 10


def _megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def _at_the_limit(seed: int, exports: bool) -> bytes:
    """The same model's rows in another order, as many as may be uploaded, or as go in a workbook."""
    frame = random_table(56_000 if exports else 130_000, 10).round(5).sample(frac=1, random_state=seed)
    return frame.to_csv(index=False).encode()[: Options.max_upload * MB].rpartition(b"\n")[0]


def _course(what: str, seconds: int, exports: bool) -> tuple[list[Row], list[float]]:
    """The rows, and the server's memory at each second."""
    students = [Student(number) for number in range(1, VISITORS)]
    uploader, memory = Uploader([_at_the_limit(seed, exports) for seed in range(3)], exports), []

    async def everyone(server: Server) -> None:
        visits = asyncio.gather(*(one.visit(server.url, seconds) for one in (*students, uploader)))
        while not (await asyncio.wait([visits], timeout=1))[0]:
            memory.append(_megabytes(server))
        visits.result()

    with serve(*_SHARED) as server:
        time.sleep(_GRACE)  # the teacher starts it before the class comes
        asyncio.run(everyone(server))
        errors = server.log.count("Traceback")
    waits = [wait for one in students for wait in one.waits]
    errors += sum(one.errors + one.wrong_answers() for one in (*students, uploader))
    answers = f"{errors} in {len(waits) + len(uploader.waits):,}"
    own = f"{np.median(uploader.waits):.3g} s"
    return [
        at_most(f"{what}: 95% of answers", float(np.percentile(waits, 95)), 1, "s"),
        (f"{what}: median and slowest answer", f"{np.median(waits):.2g} and {max(waits):.2g} s", "", True),
        (f"{what}: that one’s own wait", own, "", True),
        (f"{what}: errors and wrong answers", answers, "0", errors == 0),
    ], memory


def _load() -> list[Row]:
    rows, memory = _course("120 visitors, one uploading", 180, exports=False)
    middle, last = float(np.median(memory[60:120])), float(np.median(memory[120:180]))
    shown = f"{middle:.0f} and {last:.0f} MB"
    rows.append(("Memory in their second and third minutes", shown, "within 10%", last < 1.1 * middle))
    more, memory = _course("120 visitors, one exporting", 90, exports=True)
    return [*rows, *more, at_most("Most memory meanwhile", max(memory), 2000, "MB")]


def _transfers() -> list[Row]:
    sizes: list[float] = []
    with serve(*_SHARED) as server, chromium() as browser:
        page = browser.new_page()
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        # The socket's frames are reported in base 64.
        network.on(
            "Network.webSocketFrameReceived",
            lambda event: sizes.append(0.75 * len(event["response"]["payloadData"])),
        )
        totals = []
        for _ in range(2):
            page.goto(f"{server.url}/?code={CODE}")
            page.get_by_role("button", name="Play").wait_for()
            page.wait_for_timeout(3000)
            totals.append(sum(sizes) / 1e6)
            sizes.clear()
            page.goto("about:blank")
    return [
        at_most("A first visit transfers", totals[0], 4, "MB"),
        at_most("A later visit", totals[1], 0.3, "MB"),
    ]


def _memory() -> list[Row]:
    with (
        serve(*STREAMLIT, f"--server.disconnectedSessionTTL={_GRACE}") as server,
        chromium() as browser,
        tempfile.TemporaryDirectory() as folder,
    ):
        file = Path(folder, "large.csv")
        random_table(500_000, 10).round(5).to_csv(file, index=False)
        app = App(browser, server.url)
        app.upload(data_path("titanic.csv"))
        time.sleep(_GRACE)  # by now every library is loaded, which is no part of a visitor's memory
        idle, held = _megabytes(server), []
        for turn in range(UPLOADS):
            if turn % 2:
                app.click("Example")  # the uploader leaves the screen, and forgets its file
            file = file.rename(file.with_stem(f"large-{turn}"))
            app.upload(file)
            held.append(_megabytes(server))
        app.close()
        time.sleep(_GRACE + 5)
        early, late, after = float(np.median(held[5:15])), float(np.median(held[-10:])), _megabytes(server)
    return [
        (
            "Own computer: memory at the 10th and the 50th upload of 500,000 × 10",
            f"{early:.0f} and {late:.0f} MB",
            "within 15%",
            late < 1.15 * early,
        ),
        (
            "Own computer: memory before those uploads, and after the visitor left",
            f"{idle:.0f} and {after:.0f} MB",
            "within 100 MB",
            after < idle + 100,
        ),
    ]


def run() -> list[Row]:
    return _load() + _transfers() + _memory()
