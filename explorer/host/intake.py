"""Holds the files that are on their way to a shared server within its memory."""

import asyncio
from dataclasses import dataclass, field

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from explorer.data.limits import MB
from explorer.host import internals
from explorer.host.shares import Shares

# So many large files arrive at once, and the rest wait. One that is silent for so many seconds loses its place.
_AT_ONCE, _SILENCE = 16, 30
# For the form around the file.
_SPARE_BYTES = 10_000


@dataclass
class Intake:
    app: ASGIApp
    shares: Shares
    _places: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_AT_ONCE))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def unless_silent() -> Message:
            return await asyncio.wait_for(receive(), _SILENCE)

        if scope.get("method") != "PUT":
            return await self.app(scope, receive, send)
        size = Headers(scope=scope).get("content-length")
        if size is None or int(size) > self.shares.upload * MB + _SPARE_BYTES:
            reason = f"An upload must state its size, and this server’s limit is {self.shares.upload} MB."
            return await PlainTextResponse(reason, 413 if size else 411)(scope, receive, send)
        internals.forget_earlier_uploads(scope["path"])
        if int(size) < MB:
            return await self.app(scope, receive, send)
        try:
            async with self._places:
                return await self.app(scope, unless_silent, send)
        except TimeoutError:
            return await PlainTextResponse("The upload stopped. Send it again.", 408)(scope, receive, send)
