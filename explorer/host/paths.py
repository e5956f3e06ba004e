"""Serving under a sub-path. Between these two layers, every path is as if the app were at the root."""

from dataclasses import dataclass
from urllib.parse import quote

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from explorer.host.site import Site, streamlit_path


@dataclass
class FromPublicPath:
    """Takes the sub-path off, unless the proxy has, and leaves it in the scope as "public_path"."""

    app: ASGIApp
    site: Site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        prefix = self.site.path if f"{scope['path']}/".startswith(f"{self.site.path}/") else ""
        path = scope["path"].removeprefix(prefix)
        if scope["type"] == "http" and (mended := _mended(path, prefix)):
            query = scope["query_string"].decode("latin-1")
            return await RedirectResponse(f"{mended}?{query}" if query else mended)(scope, receive, send)
        return await self.app({**scope, "path": path, "public_path": prefix}, receive, send)


@dataclass
class ToStreamlitPath:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            scope = {**scope, "path": streamlit_path() + scope["path"]}
        await self.app(scope, receive, send)


def is_page(scope: Scope) -> bool:
    """Whether this asks for the root or a page such as /learn, and not for a file, the socket or an upload."""
    return scope["type"] == "http" and not {"/", "."} & set(scope["path"][1:])


def _mended(path: str, prefix: str) -> str:
    """A page finds its scripts relative to its address, so the root must end in one slash and any other in none.

    The answer is relative too, and so right whatever a proxy has made of the address. It is empty if all is well.
    """
    if not path:
        return f"./{prefix.rpartition('/')[2]}/"
    page = path.rstrip("/")
    extra = len(path) - len(page or "/")
    return "../" * extra + quote(page.rpartition("/")[2]) if extra else ""
