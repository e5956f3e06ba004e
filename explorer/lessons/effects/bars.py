"""Two groups as two blocks, which a handle splits into a pair of bars for each stratum.

A bar is as wide as its share of its group and as high as its share of events, so a split keeps each group's area.
"""

import textwrap

import numpy as np

from explorer.lessons.effects.strata import Strata
from explorer.lessons.pictures import grip, large
from explorer.lessons.schema import Plot
from explorer.present.charts import Json, area, axis, key_marker, line, literal, markers, points
from explorer.results.model import Model
from explorer.text import shortened, whole_percent

_COLORS = ("@accent", "@good")
_TRACK, _TRACK_HEIGHT = (0.25, 0.75), 1.2
# Within this share of either end, the handle counts as being there.
_SNAP = 0.08
_LETTERS_ACROSS = 42


def split_at(across: float) -> float:
    """From 0, all together, to 1, for the handle's place."""
    share = float(np.interp(across, _TRACK, [0, 1]))
    return share if _SNAP < share < 1 - _SNAP else round(share)


class Bars:
    """Across the picture is 0 to 1. The first group's bars reach left from a divider, and the second's right."""

    def __init__(self, model: Model, strata: Strata, groups: list[str]) -> None:
        self.strata, count = strata, len(strata.names)
        self.added = model.design.predictors[1].name
        self.rates = strata.events / strata.sizes.clip(min=1)
        self.dividers = (np.arange(count) + 0.5) / count
        self.widths = strata.shares * min(0.47 / count / strata.shares.max(), 0.47)
        traces = [line("track", _TRACK, [_TRACK_HEIGHT] * 2, "@muted/0.5", 5), markers("ends", _TRACK, [_TRACK_HEIGHT] * 2, 11, {"color": "@muted"})]
        traces += [
            _texts("track-ends", ["Together  ", "  Split"], ["middle left", "middle right"], "@muted") | points(_TRACK, [_TRACK_HEIGHT] * 2),
            _texts("names", _names(strata.names), "bottom center", "@ink"),
            _texts("everyone", ["All cases together"], "bottom center", "@ink"),
        ]
        for side, (name, color) in enumerate(zip(groups, _COLORS, strict=True)):
            corner = ("top left", "top right")[side]
            rates = [_percent(p) if size else "" for p, size in zip(self.rates[side], strata.sizes[side], strict=True)]
            traces += [
                key_marker(f"group-{side}", literal(name, 30), 13, {"color": color, "symbol": "square"}),
                area(f"bars-{side}", f"{color}/0.75"),
                _texts(f"rates-{side}", rates, corner, color, 13),
                _texts(f"pooled-{side}", [f" {_percent(strata.pooled[side])} "], corner, color, 18),
            ]
        ticks = {"tickvals": [0, 0.5, 1], "tickformat": ".0%"}
        up = axis(f"Share {shortened(model.short_event_name, 24)}", [-0.2, 1.3], **ticks)
        description = f"Share of {model.sample.event} by {model.design.predictors[0].name} and {self.added}"
        self.still = large(description, traces, {"visible": False, "range": [0, 1]}, up, margin={"b": 2, "r": 4})

    def plot(self, split: float) -> Plot:
        strata, together, apart = self.strata, split == 0, split == 1
        moves = {
            "names": points(self.dividers, np.full(len(self.dividers), -0.01)) if apart else points(),
            "everyone": points([0.5], [-0.01]) if together else points(),
        }
        for side, way in enumerate((-1, 1)):
            widths = self.widths[side]
            stacked = 0.5 + way * (np.cumsum(widths[::way]) - widths[::way])[::way]
            inner = stacked + split * (self.dividers - stacked)
            heights = strata.pooled[side] + split * (self.rates[side] - strata.pooled[side])
            corners = inner[:, None] + way * np.outer(widths, [0, 0, 1, 1])
            moves |= {
                f"bars-{side}": points(corners.ravel(), np.outer(heights, [0, 1, 1, 0]).ravel()),
                f"rates-{side}": points(self.dividers, heights) if apart else points(),
                f"pooled-{side}": points([0.5], [strata.pooled[side]]) if together else points(),
            }
        place = float(np.interp(split, [0, 1], _TRACK)), _TRACK_HEIGHT
        handle = grip("split", f"Add {shortened(self.added, 18)}", place, [(end, _TRACK_HEIGHT) for end in _TRACK])
        return Plot(figure=self.still, moves=moves, grips=[handle])


def _texts(uid: str, texts: list[str], position: str | list[str], color: str, size: int = 15) -> Json:
    """Labels that move as a trace does."""
    return markers(uid, mode="text", text=texts, textposition=position, textfont={"color": color, "size": size})


def _percent(share: float) -> str:
    """Whole, unless that would read as none or all."""
    return "&lt;1%" if 0 < share < 0.005 else "&gt;99%" if 0.995 <= share < 1 else whole_percent(share)


def _names(names: list[str]) -> list[str]:
    """Each on up to two lines of its slot's width. A name that is too long keeps both its ends."""
    most = _LETTERS_ACROSS // len(names)

    def lines(name: str) -> list[str]:
        wrapped = textwrap.wrap(name, most)
        return wrapped if len(wrapped) <= 2 else [name[:most], f"…{name[1 - most :]}"]

    return ["<br>".join(map(literal, lines(name))) for name in names]
