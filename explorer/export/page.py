"""Renders sections of blocks, with the app's own modules, as one HTML file that needs nothing else."""

import base64
import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from explorer import web
from explorer.export.markup import block_html
from explorer.present.charts import ChartPayload
from explorer.present.model.blocks import Beside, Block, Figure, Interactive, Paged, Slow, Work

_FOLDERS = ("shared", "chart", "fit", "cutoff", "shrinkage", "report")


class _Renderer:
    """Collects the payloads of the pictures that its placeholders stand for."""

    def __init__(self) -> None:
        self.payloads: list[object] = []
        self._results = cache(Work.results)

    def html(self, *blocks: Block) -> str:
        return "".join(map(self._one, blocks))

    def _one(self, block: Block) -> str:
        match block:
            case Interactive(module, payload):
                self.payloads.append(payload)
                return f'<div class="le-root" data-module="{module}" data-payload="{len(self.payloads) - 1}"></div>'
            case Figure(drawn, height):
                return self.html(Interactive("chart", ChartPayload(figure=drawn, height=height)))
            case Beside(parts):
                inner = "".join(f"<div>{self.html(*part)}</div>" for part in parts)
                return f'<div class="le-beside">{inner}</div>'
            case Paged():
                # In halves, since one picture of them all could be taller than a sheet.
                halves = block.items[: block.printed // 2], block.items[block.printed // 2 : block.printed]
                return "".join(
                    self.html(*block.blocks(some)) for at, some in enumerate(halves) if some or not at
                )
            case Slow():
                return self.html(block.block(self._results(block.work)))
        return block_html(block)


def page_html(title: str, sections: Mapping[str, Sequence[Block]]) -> bytes:
    renderer = _Renderer()
    body = "\n".join(
        f"<section><h2>{name}</h2>{renderer.html(*some)}</section>" for name, some in sections.items()
    )
    page = Template(_read(Path(__file__).with_name("templates") / "report.html")).substitute(
        title=escape(title),
        body=body,
        styles="\n".join(map(_read, _files("*.css"))),
        # With no "<" left in it, no text can close the element that holds it.
        payloads=json.dumps(renderer.payloads, allow_nan=False, separators=(",", ":")).replace(
            "<", "\\u003c"
        ),
        plotly=_read(web.PLOTLY),
        modules=json.dumps({"imports": dict(map(_module, _files("*.js")))}),
    )
    return page.encode()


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
