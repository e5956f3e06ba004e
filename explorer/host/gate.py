"""Lets in only those who have the class code, and remembers them by a cookie."""

import asyncio
import secrets
import time
from dataclasses import dataclass

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from explorer.host import codes
from explorer.host.paths import is_page
from explorer.host.replies import code_prompt, refuse
from explorer.host.site import Site

# Tells one browser's tabs from another's, for their share of the server.
VISITOR_COOKIE = "logit-explorer-visitor"
# It says only "ok", and is what a monitor asks for.
_OPEN = "/_stcore/health"
_DAYS_REMEMBERED = 30


@dataclass
class Gate:
    """The cookie holds a secret of this run, and the code's digest.

    The secret lets a visitor straight in, whoever is guessing from the same address. After a restart the digest
    is tried like a typed code, so an unchanged code need not be typed again.
    """

    app: ASGIApp
    site: Site

    def __post_init__(self) -> None:
        self._guesses = codes.Guesses(codes.digest(self.site.code or ""))
        self._pass = f"{secrets.token_urlsafe()}.{self._guesses.right}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or not (self.site.code or self.site.serves_others):
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        verdict = not self.site.code or scope["path"] == _OPEN or await self._judge(request)
        if not verdict:
            return await refuse(_refusal(request, heard=verdict is False), scope, receive, send)

        async def with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start":
                for cookie in self._cookies(request):
                    MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        return await self.app(scope, receive, with_cookies if is_page(scope) else send)

    async def _judge(self, request: HTTPConnection) -> bool | None:
        """None if there have been too many wrong codes to hear this one."""
        held, typed = request.cookies.get(_pass_cookie(), ""), request.query_params.get("code")
        if secrets.compare_digest(held.encode(), self._pass.encode()):
            return True
        address = request.client.host if request.client else ""
        for tried in filter(None, (typed and codes.digest(typed), held[-len(self._guesses.right) :])):
            verdict, wait = self._guesses.judge(tried, address, time.monotonic())
            await asyncio.sleep(wait)
            if verdict is not False:
                return verdict
        return False

    def _cookies(self, request: HTTPConnection) -> list[str]:
        cookies = {VISITOR_COOKIE: request.cookies.get(VISITOR_COOKIE) or secrets.token_urlsafe()}
        cookies |= {_pass_cookie(): self._pass} if self.site.code else {}
        jar, path = Response(), request.scope["public_path"] or "/"
        secure = request.scope["scheme"] == "https"
        for name, value in cookies.items():
            jar.set_cookie(name, value, _DAYS_REMEMBERED * 86400, path=path, secure=secure, httponly=True)
        return jar.headers.getlist("set-cookie")


def _pass_cookie() -> str:
    """Browsers share cookies between the ports of a host, where two classes may each have a code."""
    return f"logit-explorer-{st.get_option('server.port')}"


def _refusal(request: HTTPConnection, heard: bool) -> Response:
    status, typed = 401 if heard else 429, request.query_params.get("code", "")
    if not is_page(request.scope):
        response: Response = PlainTextResponse("Reload this page, and enter the class code.", status)
    else:
        problem = "That code is wrong, or has been changed." if typed else ""
        if not heard:
            problem = "Many wrong codes are being tried. Yours will be checked in a few seconds."
        kept = [pair for pair in request.query_params.multi_items() if pair[0] != "code"]
        response = code_prompt(status, problem, "" if heard else typed, kept)
    if not heard:
        response.headers["Retry-After"] = response.headers["Refresh"] = str(codes.MOST_WAIT)
    return response
