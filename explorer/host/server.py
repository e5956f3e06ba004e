"""What surrounds the app on the server: its start, the pictures' files, and the guard."""

import asyncio
import socket
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.responses import FileResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from explorer import web
from explorer.host import housekeeping, internals, launch
from explorer.host.guard import Guard, serves_others


def _apologise(error: Exception) -> bool:
    """Streamlit has logged the traceback to the terminal; the page gets a sentence."""
    st.error("Something went wrong on this page. Your data are safe: change a setting or open another page.")
    return True


def _announce() -> None:
    """Print the address and open it. Streamlit opens no browser for an `st.App`."""
    host, port = st.get_option("server.address"), st.get_option("server.port")
    everywhere = host in (None, "0.0.0.0", "::")
    name = socket.gethostname() if everywhere else f"[{host}]" if ":" in host else host
    print(f"Logit Explorer is at http://{name}:{port} (Ctrl+C stops it).", flush=True)
    if serves_others():
        print(
            "Anyone who can reach this computer can open it. Each visitor's uploads stay their own.",
            flush=True,
        )
    if not st.get_option("server.headless"):
        Thread(
            target=webbrowser.open, args=[f"http://{'localhost' if everywhere else name}:{port}"], daemon=True
        ).start()


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    _announce()
    internals.skip_prompt_check()
    internals.keep_download_ids()
    Thread(target=launch.warm_up, daemon=True).start()
    housekeeper = asyncio.create_task(housekeeping.keep_house())
    yield
    housekeeper.cancel()


def options() -> dict[str, Any]:
    """The arguments of `st.App`, beside the function to run."""
    # Starlette would pass an upload of over 1 MB through a temporary file. Zero means never.
    MultiPartParser.spool_max_size = 0
    routes = [
        Route("/web/plotly.min.js", lambda request: FileResponse(web.PLOTLY)),
        Mount("/web", StaticFiles(directory=web.FOLDER)),
    ]
    return {
        "lifespan": lifespan,
        "routes": routes,
        "middleware": [Middleware(Guard)],
        "on_script_error": _apologise,
    }
