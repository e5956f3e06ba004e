"""Keeps everything local: other sites cannot reach the app, and its pages fetch nothing from them."""

import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from explorer.host.replies import refuse
from explorer.host.site import LOOPBACK, Site

# Whatever slips into a page, the browser fetches nothing from anywhere else.
# The hash allows the one inline script in Streamlit's own page.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' blob: 'sha256-THxz9J9+wf7rhwR2YkXJoSZ13UCmYyC+3lNDv2+8ugA='; "
    "img-src 'self' data: blob:; font-src 'self' data:; base-uri 'self'; form-action 'self'"
)
# By which an open page can tell that the server has been started again.
_START = secrets.token_hex(4)
_BY_PROXY = ("forwarded", "x-forwarded-for", "x-real-ip")
_ELSEWHERE = "Open Logit Explorer at the address that it printed. Behind a proxy, start it with --url."


@dataclass
class Guard:
    """Turns away other sites' requests, and sends the content policy with every answer."""

    app: ASGIApp
    site: Site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers["Referrer-Policy"] = "same-origin"  # the address holds the class code
                headers["Logit-Explorer-Start"] = _START
            await send(message)

        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif self._welcomes(Headers(scope=scope)):
            # Given an Origin that a proxy made unlike the Host, Streamlit would ask an outside service about it.
            del MutableHeaders(scope=scope)["origin"]
            await self.app(scope, receive, with_policy)
        else:
            await refuse(PlainTextResponse(_ELSEWHERE, 403), scope, receive, send)

    def _welcomes(self, headers: Headers) -> bool:
        """On loopback, a foreign Host is another site's name pointed at this machine, or a proxy nobody named."""
        host, origin, told = headers.get("host", ""), headers.get("origin"), urlsplit(self.site.told or "")
        if not self.site.serves_others and any(name in headers for name in _BY_PROXY):
            return False
        try:
            sender = urlsplit(origin or "")
            is_public = self.site.told and sender[:2] == told[:2]
            if origin is not None and sender.netloc != host and not is_public:
                return False
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return self.site.listens_widely or name in (*LOOPBACK, told.hostname)
