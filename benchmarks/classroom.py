"""Thirty visitors at once on loopback, and the server's memory over many large uploads.

The visitors speak Streamlit's protocol directly, since thirty browsers would need the server's cores.
"""

import asyncio
import json
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.timing import Row, at_most
from explorer.data.drawing import GRID, blank
from explorer.data.examples import GENERATED, Recipe
from explorer.results.fitting import fit_spec
from explorer.workspace.links import to_link
from explorer.workspace.scene import Scene, drawing_scene, example_scene, table_of
from tests.browser.driver import STREAMLIT, App, chromium, serve
from tests.cases import data_path, random_table

VISITORS, PAUSE, ROUNDS = 30, 3.0, 40
UPLOADS = 50
_GRACE = 10


class _Visitor:
    """Half draw points; half change the solver, the cutoff or the start on a generated sample."""

    def __init__(self, number: int) -> None:
        self.rng = rng = np.random.default_rng(number)
        if number % 2:
            drawing = blank(1 + number // 2 % 2).with_points(
                rng.integers(0, [GRID, GRID, 2], (20 * number, 3))
            )
            self.scene = drawing_scene(drawing)
        else:
            recipe = Recipe([200, 2000, 10_000][number % 3], seed=number)
            self.scene = replace(example_scene(GENERATED), recipe=recipe)
        self.link, self.sequence = f"scene={to_link(self.scene)}", 0
        self.widget = self.fragment = self.page = ""
        self.waits: list[float] = []
        self.shown: list[tuple[Scene, float | None]] = []

    async def visit(self, url: str) -> None:
        await asyncio.sleep(self.rng.uniform(0, PAUSE))
        async with connect(f"ws{url[4:]}/_stcore/stream", proxy=None, max_size=None) as socket:
            await self._ask(socket, None)
            for turn in range(ROUNDS):
                began = time.perf_counter()
                await self._ask(socket, self._action(turn))
                if self.scene.source == "Draw":  # as the page does when the pointer rests
                    await asyncio.sleep(0.3)
                    await self._ask(socket, {"live": False})
                await asyncio.sleep(max(0, began + PAUSE - time.perf_counter()))

    def _action(self, turn: int) -> dict[str, object]:
        rng, drawing = self.rng, self.scene.drawing
        if self.scene.source == "Draw":
            drawing = drawing.with_points([*drawing.points, rng.integers(0, [GRID, GRID, 2])])
            self.scene = replace(self.scene, drawing=drawing)
            return {"points": drawing.points, "live": True}
        solver = ("newton", "gradient", "search")[turn // 3 % 3]
        return ({"solver": solver}, {"cutoff": rng.random()}, {"place": [rng.normal(), rng.normal() / 10]})[
            turn % 3
        ]

    async def _ask(self, socket: ClientConnection, body: dict[str, object] | None) -> None:
        ask = BackMsg()
        ask.rerun_script.query_string, ask.rerun_script.page_script_hash = self.link, self.page
        if body:
            self.sequence += 1
            ask.rerun_script.fragment_id = self.fragment
            message = json.dumps({"message": {"sequence": self.sequence, "body": body}})
            ask.rerun_script.widget_states.widgets.add(id=self.widget, json_value=message)
        began, value = time.perf_counter(), None
        await socket.send(ask.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await asyncio.wait_for(socket.recv(decode=False), 60))
            component = answer.delta.new_element.bidi_component
            self.page = answer.navigation.page_script_hash or self.page
            if component.id.endswith("-fit"):
                self.widget, self.fragment = component.id, answer.delta.fragment_id
                data = json.loads(component.bytes)
                if (data["answered"] or 0) == self.sequence:
                    value = data["payload"]["frames"][-1]["value"]
            if (
                answer.HasField("script_finished")
                and answer.script_finished != answer.FINISHED_EARLY_FOR_RERUN
            ):
                break
        self.shown.append((self.scene, value))
        if body:
            self.waits.append(time.perf_counter() - began)

    def wrong_answers(self) -> int:
        """Answers whose last frame is not the fit of this visitor's own data."""
        fits = (fit_spec(table_of(scene).frame, scene.spec).log_likelihood for scene, _ in self.shown)
        return sum(
            value is None or abs(value - own) > 1e-5 for (_, value), own in zip(self.shown, fits, strict=True)
        )


def _classroom() -> list[Row]:
    visitors = [_Visitor(number) for number in range(VISITORS)]

    async def everyone(url: str) -> None:
        await asyncio.gather(*(visitor.visit(url) for visitor in visitors))

    with serve() as server:
        asyncio.run(everyone(server.url))
        errors = server.log.count("Traceback")
    waits = [wait for visitor in visitors for wait in visitor.waits]
    wrong = sum(visitor.wrong_answers() for visitor in visitors)
    return [
        at_most("30 visitors for two minutes, 95% of answers", float(np.percentile(waits, 95)), 1, "s"),
        (
            "30 visitors, errors and wrong answers",
            f"{errors + wrong} in {len(waits):,}",
            "0",
            errors + wrong == 0,
        ),
    ]


def _memory() -> list[Row]:
    with (
        serve(*STREAMLIT, f"--server.disconnectedSessionTTL={_GRACE}") as server,
        chromium() as browser,
        tempfile.TemporaryDirectory() as folder,
    ):

        def megabytes() -> float:
            return psutil.Process(server.process.pid).memory_info().rss / 1e6

        file = Path(folder, "large.csv")
        random_table(500_000, 10).round(5).to_csv(file, index=False)
        app = App(browser, server.url)
        app.upload(data_path("titanic.csv"))
        time.sleep(_GRACE)  # by now every library is loaded, which is no part of a visitor's memory
        idle, held = megabytes(), []
        for turn in range(UPLOADS):
            if turn % 2:
                app.click("Example")  # the uploader leaves the screen, and forgets its file
            file = file.rename(file.with_stem(f"large-{turn}"))
            app.upload(file)
            held.append(megabytes())
        app.close()
        time.sleep(_GRACE + 5)
        early, late, after = float(np.median(held[5:15])), float(np.median(held[-10:])), megabytes()
    return [
        (
            "Memory at the 10th and the 50th upload of 500,000 × 10",
            f"{early:.0f} and {late:.0f} MB",
            "within 15%",
            late < 1.15 * early,
        ),
        (
            "Memory before those uploads, and after the visitor left",
            f"{idle:.0f} and {after:.0f} MB",
            "within 100 MB",
            after < idle + 100,
        ),
    ]


def run() -> list[Row]:
    return _classroom() + _memory()
