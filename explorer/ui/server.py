"""What surrounds the app on the server: the pictures' files, and guards that keep everything local."""

import asyncio
import socket
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import FileResponse, PlainTextResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import delta_generator

from explorer import web
from explorer.ui import housekeeping, launch

LOOPBACK = ("localhost", "127.0.0.1", "::1")

# Whatever slips into a page, the browser fetches nothing from anywhere else.
# The hash allows the one inline script in Streamlit's own page.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' blob: 'sha256-THxz9J9+wf7rhwR2YkXJoSZ13UCmYyC+3lNDv2+8ugA='; "
    "img-src 'self' data: blob:; font-src 'self' data:; base-uri 'self'; form-action 'self'"
)


class Guard:
    """Turns away other sites' requests, and sends the content policy with every answer."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                if headers.get("content-type", "").startswith("text/html"):  # parsed while Streamlit starts
                    headers["Link"] = "<web/plotly.min.js>; rel=preload; as=script"
                if scope["path"].startswith("/web/"):  # checked on each visit, so an upgrade shows at once
                    headers["Cache-Control"] = "no-cache"
            await send(message)

        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif _welcome(Headers(scope=scope)):
            if scope["path"].startswith("/media/") or st.get_option("server.address") in LOOPBACK:
                # Compressing a large download takes far longer than sending it.
                del MutableHeaders(scope=scope)["accept-encoding"]
            await self.app(scope, receive, with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("Open Logit Explorer at the address that it printed.", 403)(
                scope, receive, send
            )


def _welcome(headers: Headers) -> bool:
    """A foreign Origin must not reach Streamlit, which would ask an outside service for its own address.

    On loopback, a foreign Host is another site's name pointed at this machine.
    """
    host, origin = headers.get("host", ""), headers.get("origin")
    try:
        if origin is not None and urlsplit(origin).netloc != host:
            return False
        return st.get_option("server.address") not in LOOPBACK or urlsplit(f"//{host}").hostname in LOOPBACK
    except ValueError:
        return False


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
    if host not in LOOPBACK:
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
    # Streamlit would otherwise spend 0.2 s of the first run finding out that it is not in a Python prompt.
    delta_generator._use_warning_has_been_displayed = True
    Thread(target=launch.warm_up, daemon=True).start()
    housekeeper = asyncio.create_task(housekeeping.keep_house())
    yield
    housekeeper.cancel()


def options() -> dict[str, Any]:
    """The arguments of `st.App`, beside the function to run."""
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
