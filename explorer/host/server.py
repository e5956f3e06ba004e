"""What surrounds the app on the server: its start, and the layers that a request passes through."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from threading import Thread
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.types import ASGIApp

from explorer.data.limits import impose
from explorer.host import housekeeping, internals, launch
from explorer.host.announcement import announce
from explorer.host.assets import Assets
from explorer.host.gate import Gate
from explorer.host.guard import Guard
from explorer.host.hosting import Hosting
from explorer.host.intake import Intake
from explorer.host.paths import FromPublicPath, ToStreamlitPath
from explorer.host.seats import Seats
from explorer.host.turns import Turns
from explorer.ui.work import Job

# Seconds: a run's turn, and how long a busy thread may keep the interpreter from one that is waiting.
_TURN, _SWITCH = 0.1, 0.001
# Seconds that a browser has to start on a download.
_TO_FETCH = 30


def _apologise(error: Exception) -> bool:
    """Streamlit has logged the traceback to the terminal; the page gets a sentence."""
    st.error("Something went wrong on this page. Your data are safe: change a setting or open another page.")
    return True


def _share_out(seats: Seats) -> None:
    shares, turns = seats.shares, Turns(_TURN, seats.is_short)
    impose(shares.limits)
    internals.around_each_run(turns.take())
    internals.around_each_download(turns.giving_way())
    Job.pacing = turns
    sys.setswitchinterval(_SWITCH)
    gc.set_threshold(50_000)  # at Python's own pace, collecting takes a tenth of a busy server's time
    # Downloads are made on these threads, and a few slow ones must not hold up everyone's Save.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(shares.visitors + 4))


@asynccontextmanager
async def _lifespan(host: Hosting, app: st.App) -> AsyncIterator[None]:
    announce(host.site, host.seats.shares if host.seats else None, host.offered is not None)
    if host.seats:
        _share_out(host.seats)
    internals.skip_prompt_check()
    internals.keep_download_ids()
    internals.keep_downloads(_TO_FETCH)
    Thread(target=launch.warm_up, args=[host.is_shared], daemon=True).start()
    housekeeper = asyncio.create_task(housekeeping.keep_house(host.seats))
    yield
    housekeeper.cancel()


def _layers(app: ASGIApp, host: Hosting) -> ASGIApp:
    """From the innermost out."""
    site, app = host.site, ToStreamlitPath(app)
    if host.seats:
        app = Intake(app, host.seats.shares)
    return Guard(FromPublicPath(Gate(Assets(app, site), site), site), site)


def arguments(host: Hosting) -> dict[str, Any]:
    """Of `st.App`."""
    # Starlette would pass an upload of over 1 MB through a temporary file. Zero means never.
    MultiPartParser.spool_max_size = 0
    return {
        "script_path": partial(launch.run, host),
        "lifespan": partial(_lifespan, host),
        "middleware": [Middleware(_layers, host)],
        "on_script_error": _apologise,
    }
