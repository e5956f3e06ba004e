"""Draws one of the app's figures as a PNG with Matplotlib, since Plotly would need a browser on the server.

It knows what a manuscript's figures are made of: lines, markers with whiskers, upright guides and named rows.
"""

import html
import io
import re
import textwrap
import warnings
from functools import cache
from typing import Any

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import MultipleLocator

from explorer import web
from explorer.present.charts import Json

DPI = 300
# Plotly's sizes are in pixels, and Matplotlib's in points.
_INCH, _POINT = 96, 0.75
_TEXT, _CAPTION = 8.5, 7.5
# Of a caption, in pixels: wide enough for most texts.
_LETTER = 6.1
_OWN_FONT = "DejaVu Sans"
_DASHES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}
_SYMBOLS = {"circle": "o", "square": "s", "diamond": "D"}


def png(drawn: Json, width: float, height: float) -> bytes:
    """The sizes are in pixels. One with a "ratio" keeps its axes in that shape."""
    sheet, layout = Figure((width / _INCH, height / _INCH), DPI, layout="constrained"), drawn["layout"]
    FigureCanvasAgg(sheet)
    axes = sheet.add_subplot(box_aspect=1 / drawn["ratio"] if "ratio" in drawn else None)
    for trace in drawn["data"]:
        _trace(axes, trace)
    for guide in layout.get("shapes", ()):
        axes.axvline(guide["x0"], zorder=1, **_line(guide["line"]))
    axes.set(xlim=layout["xaxis"]["range"], ylim=layout["yaxis"]["range"])
    _axis(axes.xaxis, layout["xaxis"])
    _axis(axes.yaxis, layout["yaxis"])
    axes.spines[["top", "right"]].set_visible(False)
    if "yaxis2" in layout:
        beside = axes.secondary_yaxis("right")
        _axis(beside.yaxis, layout["yaxis2"])
        for side in (axes.spines["left"], beside.spines["right"]):
            side.set_visible(False)
    if layout.get("showlegend"):
        ranked = sorted(
            zip(axes.lines, drawn["data"], strict=False), key=lambda pair: pair[1].get("legendrank", 1000)
        )
        named = {line: _plain(trace["name"]) for line, trace in ranked if "name" in trace}
        axes.legend(list(named), list(named.values()), loc="lower right", frameon=False, fontsize=_TEXT)
    # Matplotlib's own wrapping reads $ as the start of a formula.
    caption = textwrap.fill(" ".join(drawn["caption"]), int(width / _LETTER))
    sheet.supxlabel(caption, x=0.01, ha="left", size=_CAPTION, color=_color("@muted"))
    texts = sheet.findobj(Text)
    families = _families(
        "".join(map(str, (layout, drawn["caption"], [one.get("name") for one in drawn["data"]])))
    )
    for text in texts:
        text.set(parse_math=False, fontfamily=families)
    sink = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # no font on this computer has the letter
        sheet.savefig(sink, format="png", metadata={"Software": None}, pil_kwargs={"compress_level": 3})
    return sink.getvalue()


def _trace(axes: Axes, trace: Json) -> None:
    """Adds one line to the axes, if only an unseen one, so that the legend can pair them."""
    x, y, marker = trace["x"], trace["y"], trace.get("marker")
    look = _line(trace["line"]) if "lines" in trace["mode"] else {"linestyle": "none"}
    axes.plot(x, y, **look)
    if not marker:
        return
    if whiskers := trace.get("error_y"):
        lows = [middle - less for middle, less in zip(y, whiskers["arrayminus"], strict=True)]
        highs = [middle + more for middle, more in zip(y, whiskers["array"], strict=True)]
        axes.vlines(x, lows, highs, colors=[_color(whiskers["color"])], linewidth=1)
    fill, edge = (_colors(one["color"]) for one in (marker, marker.get("line", marker)))
    size, symbol = (0.9 * _POINT * marker["size"]) ** 2, _SYMBOLS[marker.get("symbol", "circle")]
    axes.scatter(
        x, y, size, marker=symbol, facecolors=fill, edgecolors=edge, linewidths=1.2, zorder=3, clip_on=False
    )


def _line(style: Json) -> dict[str, Any]:
    dash = _DASHES[style.get("dash", "solid")]
    return {"color": _color(style["color"]), "linewidth": _POINT * style["width"], "linestyle": dash}


def _axis(axis: Axis, own: Json) -> None:
    axis.set_label_text(_plain(own["title"]["text"]), size=_TEXT)
    axis.set_tick_params(labelsize=_TEXT, length=3 if own.get("showgrid", True) else 0)
    if "tickvals" in own:
        axis.set_ticks(own["tickvals"], list(map(_plain, own["ticktext"])))
    if "dtick" in own:
        axis.set_major_locator(MultipleLocator(own["dtick"]))
    if own.get("tickformat", "").endswith("%"):
        axis.set_major_formatter(lambda share, _: f"{100 * share:zg}%")


def _plain(label: str) -> str:
    """From Plotly's markup, in which the user's own text is escaped."""
    return html.unescape(re.sub("</?[bi]>", "", label).replace("<br>", "\n"))


def _colors(tokens: str | list[str]) -> list[tuple[float, float, float, float]]:
    return list(map(_color, [tokens] if isinstance(tokens, str) else tokens))


def _color(token: str) -> tuple[float, float, float, float]:
    name, _, opacity = token.partition("/")
    return to_rgba(_palette().get(name, name), float(opacity or 1))


@cache
def _palette() -> dict[str, str]:
    """The light theme's."""
    sheet = (web.FOLDER / "shared" / "style.css").read_text(encoding="utf-8")
    found = re.findall(r"--le-(\w+): light-dark\((#\w+)", sheet)
    return {"@ink": "black", "@paper": "white"} | {f"@{name}": color for name, color in found}


def _families(text: str) -> list[str]:
    """Matplotlib's own font, and those of this computer that have the letters which it lacks, such as Chinese."""
    families, lacking = [_OWN_FONT], set(map(ord, text)) - _letters(font_manager.findfont(_OWN_FONT))
    for font in font_manager.fontManager.ttflist if lacking else ():
        if font.name not in families and "Last Resort" not in font.name and lacking & _letters(font.fname):
            families.append(font.name)
            if not (lacking := lacking - _letters(font.fname)):
                break
    return families


def _letters(path: str) -> set[int]:
    return set(font_manager.get_font(path).get_charmap())
