"""The scripts and styles, Streamlit's and our own: compressed once for all visitors, and cached by each."""

import asyncio
import gzip
import mimetypes
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from explorer import web
from explorer.host import internals
from explorer.host.paths import is_page
from explorer.host.site import Site

# Windows' registry may call these plain text, and a browser would then refuse them.
_TYPES = {".js": "text/javascript", ".css": "text/css"}
# By the start of the path. Streamlit's names change with their content. Ours are checked on each visit.
_FOLDERS = {
    "/static/": (StaticFiles(directory=internals.STATIC_FOLDER), "private, immutable, max-age=31536000"),
    f"/web/{web.PLOTLY.name}": (StaticFiles(directory=web.PLOTLY.parent), "no-cache"),
    "/web/": (StaticFiles(directory=web.FOLDER), "no-cache"),
}
# Without dots that lead out of a folder, or what Windows would take for a drive or another computer.
_PLAIN = re.compile(r"(/[\w-][\w.-]*)+")
_compressing = Lock()


@dataclass
class Assets:
    app: ASGIApp
    site: Site

    def __post_init__(self) -> None:
        for suffix, kind in _TYPES.items():
            mimetypes.add_type(kind, suffix)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_preload(message: Message) -> None:
            if message["type"] == "http.response.start":  # Plotly is parsed while Streamlit starts
                MutableHeaders(scope=message)["Link"] = f"<web/{web.PLOTLY.name}>; rel=preload; as=script"
            await send(message)

        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if scope["path"].startswith("/media/") or not self.site.serves_others:
            # On loopback, and for a large download, compressing takes far longer than sending.
            del MutableHeaders(scope=scope)["accept-encoding"]
        start = next(filter(scope["path"].startswith, _FOLDERS), None)
        if start and _PLAIN.fullmatch(scope["path"]):
            return await (await _file(*_FOLDERS[start], scope))(scope, receive, send)
        return await self.app(scope, receive, with_preload if is_page(scope) else send)


async def _file(folder: StaticFiles, caching: str, scope: Scope) -> Response:
    try:
        response = await folder.get_response(scope["path"].split("/", 2)[2], scope)
    except HTTPException as error:
        return PlainTextResponse(error.detail, error.status_code)
    wanted = "gzip" in Headers(scope=scope).get("accept-encoding", "")
    if wanted and isinstance(response, FileResponse) and Path(response.path).suffix in _TYPES:
        tag = response.headers["etag"]
        content = await asyncio.to_thread(_compressed_once, Path(response.path), tag)
        headers = {"Content-Encoding": "gzip", "ETag": f"W/{tag}"}
        response = Response(content, headers=headers, media_type=response.media_type)
    response.headers.update({"Cache-Control": caching, "Vary": "Accept-Encoding"})
    return response


def _compressed_once(file: Path, tag: str) -> bytes:
    with _compressing:  # a class arrives all at once
        return _compressed(file, tag)


@cache
def _compressed(file: Path, tag: str) -> bytes:
    """The `tag` changes with the file."""
    return gzip.compress(file.read_bytes())
