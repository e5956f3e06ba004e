"""Keeps everything local: other sites cannot reach the app, and its pages fetch nothing from them."""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Whatever slips into a page, the browser fetches nothing from anywhere else.
# The hash allows the one inline script in Streamlit's own page.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' blob: 'sha256-THxz9J9+wf7rhwR2YkXJoSZ13UCmYyC+3lNDv2+8ugA='; "
    "img-src 'self' data: blob:; font-src 'self' data:; base-uri 'self'; form-action 'self'"
)


def serves_others() -> bool:
    return st.get_option("server.address") not in _LOOPBACK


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
            if scope["path"].startswith("/media/") or not serves_others():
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
        return serves_others() or urlsplit(f"//{host}").hostname in _LOOPBACK
    except ValueError:
        return False
