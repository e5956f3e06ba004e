"""What the server answers by itself, to a request that does not reach the app."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from starlette.responses import HTMLResponse, Response
from starlette.types import Receive, Scope, Send

_PROMPT = Template(Path(__file__).with_name("code-prompt.html").read_text(encoding="utf-8"))
_ICON = (Path(__file__).parents[1] / "ui" / "icon.svg").read_text(encoding="utf-8")


async def refuse(response: Response, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close", "code": 1008})
    else:
        response.headers["Cache-Control"] = "no-store"
        await response(scope, receive, send)


def code_prompt(status: int, problem: str, typed: str, kept: Iterable[tuple[str, str]]) -> Response:
    """A form that asks for the same address again, with the code beside the `kept` parameters."""
    hidden = "".join(
        f'<input type="hidden" name="{escape(name)}" value="{escape(value)}">' for name, value in kept
    )
    page = _PROMPT.substitute(
        icon=f"data:image/svg+xml,{quote(_ICON)}",
        hidden=hidden,
        typed=escape(typed),
        problem=escape(problem),
        invalid=str(bool(problem)).lower(),
    )
    return HTMLResponse(page, status)
