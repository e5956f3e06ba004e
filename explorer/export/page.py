"""Joins markup, payloads and the app's own modules into one HTML file that needs nothing else."""

import base64
import json
import posixpath
import re
from html import escape
from pathlib import Path
from string import Template

from explorer import web
from explorer.present.charts import Json

_FOLDERS = ("shared", "chart", "fit", "cutoff", "report")


class Page:
    """Collects the payloads of the pictures that its placeholders stand for."""

    def __init__(self) -> None:
        self.payloads: list[Json] = []

    def picture(self, module: str, payload: Json) -> str:
        self.payloads.append(payload)
        return f'<div class="le-root" data-module="{module}" data-payload="{len(self.payloads) - 1}"></div>'

    def chart(self, figure: Json, height: int = 260) -> str:
        return self.picture("chart", {"figure": figure, "height": height})

    def html(self, title: str, body: str) -> bytes:
        template = Template(_read(Path(__file__).with_name("templates") / "report.html"))
        return template.substitute(
            title=escape(title),
            body=body,
            styles="\n".join(map(_read, _files("*.css"))),
            # With no "<" left in it, no text can close the element that holds it.
            payloads=json.dumps(self.payloads, allow_nan=False, separators=(",", ":")).replace(
                "<", "\\u003c"
            ),
            plotly=_read(web.PLOTLY),
            modules=json.dumps({"imports": dict(map(_module, _files("*.js")))}),
        ).encode()


def _files(pattern: str) -> list[Path]:
    return [path for folder in _FOLDERS for path in sorted((web.FOLDER / folder).glob(pattern))]


def _module(path: Path) -> tuple[str, str]:
    """An import-map entry. A data URL has no folder, so relative imports become the map's own names."""

    def by_name(found: re.Match[str]) -> str:
        return f'from "{posixpath.normpath(posixpath.join(path.parent.name, found[1]))}"'

    source = re.sub(r'from "(\.[^"]+)"', by_name, _read(path))
    return (
        f"{path.parent.name}/{path.name}",
        f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}",
    )


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
