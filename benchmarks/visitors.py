"""Visitors who speak Streamlit's protocol directly, since a class of browsers would need the server's cores."""

import asyncio
import json
import time
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

import numpy as np
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from explorer.data.drawing import GRID, blank
from explorer.data.examples import GENERATED, Recipe
from explorer.results.fitting import fit_spec
from explorer.workspace.links import to_link
from explorer.workspace.scene import Scene, drawing_scene, example_scene, table_of
from explorer.workspace.uploads import afresh
from explorer.workspace.workspace import File, Workspace

CODE, PAUSE = "benchmark", 5.0


class Visitor:
    """Arrives within the first `PAUSE`, then acts once in each. `waits` are the seconds that each answer took."""

    socket: ClientConnection
    first_turn = 0

    def __init__(self, number: int, scene: Scene) -> None:
        self.rng, self.scene = np.random.default_rng(number), scene
        self.query = urlencode({"code": CODE, "scene": to_link(scene)})
        self.url = self.session = self.page = ""
        self.sequence, self.errors = 0, 0
        # By key or label: the element as it was last sent, and its fragment.
        self.seen: dict[str, tuple[Any, str]] = {}
        self.waits: list[float] = []

    async def visit(self, url: str, seconds: float) -> None:
        self.url, ends = url, time.perf_counter() + seconds
        await asyncio.sleep(self.rng.uniform(0, PAUSE))
        stream = f"ws{url[4:]}/_stcore/stream?code={CODE}"
        async with connect(stream, proxy=None, max_size=None) as self.socket:
            await self.rerun()
            await asyncio.sleep(PAUSE)
            turn = self.first_turn
            while (began := time.perf_counter()) < ends:
                await self.act(turn)
                await asyncio.sleep(max(0, began + PAUSE - time.perf_counter()))
                turn += 1

    async def act(self, turn: int) -> None:
        raise NotImplementedError

    async def rerun(self, widget: str = "", **value: Any) -> float | None:
        """Give a widget a value. Returns the last log-likelihood of the Fit page that comes back."""
        ask, shown = BackMsg(), None
        ask.rerun_script.query_string, ask.rerun_script.page_script_hash = self.query, self.page
        if widget:
            element, ask.rerun_script.fragment_id = self.seen[widget]
            ask.rerun_script.widget_states.widgets.add(id=element.id, **value)
        self.seen.pop("answer", None)
        await self.socket.send(ask.SerializeToString())
        while (await self.until("script_finished")) == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass
        if "answer" in self.seen and (data := json.loads(self.seen["answer"][0].bytes))["payload"]["frames"]:
            shown = (
                data["payload"]["frames"][-1]["value"] if (data["answered"] or 0) == self.sequence else None
            )
        return shown

    async def until(self, kind: str) -> Any:
        """Take note of every message up to one of this kind."""
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(decode=False), 120))
            self.session = message.new_session.initialize.session_id or self.session
            self.page = message.navigation.page_script_hash or self.page
            self._note(message.delta)
            if message.HasField(kind):
                return getattr(message, kind)

    def _note(self, delta: Any) -> None:
        kind = delta.new_element.WhichOneof("type")
        element = getattr(delta.new_element, kind) if kind else delta.add_block.popover
        self.errors += kind == "exception" or (kind == "alert" and element.format == element.ERROR)
        for name in (getattr(element, "id", "").rpartition("-")[2], getattr(element, "label", "")):
            self.seen[name] = element, delta.fragment_id
        if kind == "bidi_component" and element.id.endswith("-fit"):
            self.seen["answer"] = self.seen["fit"]


class Student(Visitor):
    """Half draw points; half change the solver, the cutoff or the start on a generated sample."""

    def __init__(self, number: int) -> None:
        if number % 2:
            points = np.random.default_rng(number).integers(0, [GRID, GRID, 2], (20 * (number % 30), 3))
            scene = drawing_scene(blank(1 + number // 2 % 2).with_points(points))
        else:
            scene = replace(
                example_scene(GENERATED), recipe=Recipe([200, 2000, 10_000][number % 3], seed=number)
            )
        super().__init__(number, scene)
        self.first_turn = number // 6 % 9  # so that at any time each solver and each action has its share
        self.shown: list[tuple[Scene, float | None]] = []

    async def act(self, turn: int) -> None:
        rng, drawing = self.rng, self.scene.drawing
        if self.scene.source == "Draw":
            drawing = drawing.with_points([*drawing.points, rng.integers(0, [GRID, GRID, 2])])
            self.scene = replace(self.scene, drawing=drawing)
            await self._tell({"points": drawing.points, "live": True})
            await asyncio.sleep(0.3)  # as the page does when the pointer rests
            await self._tell({"live": False})
        else:
            solver = ("newton", "gradient", "search")[turn // 3 % 3]
            place = [rng.normal(), rng.normal() / 10]
            await self._tell(({"solver": solver}, {"cutoff": rng.random()}, {"place": place})[turn % 3])

    async def _tell(self, body: dict[str, Any]) -> None:
        self.sequence += 1
        began, message = time.perf_counter(), {"message": {"sequence": self.sequence, "body": body}}
        self.shown.append((self.scene, await self.rerun("fit", json_value=json.dumps(message))))
        self.waits.append(time.perf_counter() - began)

    def wrong_answers(self) -> int:
        """Answers whose last frame is not the fit of this visitor's own data."""
        return sum(_is_wrong(value, table_of(scene).frame, scene) for scene, value in self.shown)


class Uploader(Visitor):
    """Sends these files in turn. One who `exports` asks for the workbook after each, the slowest thing on offer."""

    def __init__(self, files: list[bytes], exports: bool) -> None:
        super().__init__(0, example_scene())
        self.files, self.exports, self.http = files, exports, requests.Session()
        self.http.trust_env = False
        self.http.headers["Connection"] = "close"  # the server drops an idle one after 5 s
        self.shown: list[tuple[bytes, float | None]] = []

    async def act(self, turn: int) -> None:
        if not turn:
            await self.rerun("source", string_array_value={"data": ["Upload"]})
            await asyncio.to_thread(self.http.get, f"{self.url}/_stcore/health")
        began, content, name = time.perf_counter(), self.files[turn % len(self.files)], f"{turn}.csv"
        ask = BackMsg(
            file_urls_request={"request_id": name, "file_names": [name], "session_id": self.session}
        )
        await self.socket.send(ask.SerializeToString())
        (urls,) = (await self.until("file_urls_response")).file_urls
        sent = await asyncio.to_thread(
            self.http.put,
            f"{self.url}{urls.upload_url}?code={CODE}",
            files={"file": (name, content)},
            headers={"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]},
        )
        sent.raise_for_status()
        about = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        shown = await self.rerun("Your table", file_uploader_state_value={"uploaded_file_info": [about]})
        self.shown.append((content, shown))
        if self.exports:
            await self.rerun("export", bool_value=True)
            file = {"file_id": self.seen["Workbook"][0].deferred_file_id}
            request = {"request_id": name, "session_id": self.session, "deferred_file": file}
            await self.socket.send(BackMsg(backend_operation_request=request).SerializeToString())
            self.errors += bool((await self.until("backend_operation_response")).error_msg)
        self.waits.append(time.perf_counter() - began)

    def wrong_answers(self) -> int:
        first = afresh(Workspace(), File("first.csv", content=self.files[0])).workspace.scene
        tables = {one: afresh(Workspace(), File("a.csv", content=one)).table for one in self.files}
        return sum(_is_wrong(value, tables[content].frame, first) for content, value in self.shown)


def _is_wrong(shown: float | None, frame: Any, scene: Scene) -> bool:
    return shown is None or abs(shown - fit_spec(frame, scene.spec).log_likelihood) > 1e-5
