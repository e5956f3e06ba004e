"""Two groups as two blocks, which a handle splits into a pair of bars for each stratum.

A bar is as wide as its share of its group and as high as its share of events, so a split keeps each group's area.
"""

import numpy as np

from explorer.lessons.effects.strata import Strata
from explorer.lessons.pictures import grip, large, wrapped
from explorer.lessons.schema import Plot
from explorer.present.charts import Json, area, axis, key_marker, line, literal, markers, points, rounded_out
from explorer.results.model import Model
from explorer.text import number, shortened, whole_percent

_COLORS = ("@accent", "@good")
_PADDED = ("{}\N{THIN SPACE}", "\N{THIN SPACE}{}")
_TRACK = (0.2, 0.8)
# Within this share of either end, the handle counts as being there.
_SNAP = 0.08
_LETTERS_ACROSS = 42


def split_at(across: float) -> float:
    """From 0, all together, to 1, for the handle's place."""
    share = float(np.interp(across, _TRACK, [0, 1]))
    return share if _SNAP < share < 1 - _SNAP else round(share)


class Bars:
    """Across the picture is 0 to 1. The first group's bars reach left from a divider, and the second's right."""

    def __init__(self, model: Model, strata: Strata, groups: list[str], event: str) -> None:
        self.strata, count = strata, len(strata.names)
        self.added = model.design.predictors[1].name
        self.rates = strata.events / strata.sizes.clip(min=1)
        self.dividers = (np.arange(count) + 0.5) / count
        self.widths = strata.shares * min(0.47 / count / strata.shares.max(), 0.47)
        self.top = top = min(1, rounded_out(0, self.rates.max())[1])
        self.track = [(end, 1.3 * top) for end in _TRACK]
        traces = [
            area("low", "@ink/0.07"),
            _texts("low-label", ["Below average"], "bottom center", "@muted", 13),
            line("track", _TRACK, [1.3 * top] * 2, "@muted/0.5", 5),
            markers("end", _TRACK[1:], [1.3 * top], 16, {"color": "@muted", "symbol": "triangle-right"}),
            _texts(
                "names",
                [wrapped(name, _LETTERS_ACROSS // count) for name in strata.names],
                "bottom center",
                "@ink",
            ),
            _texts("everyone", ["All cases together"], "bottom center", "@ink"),
        ]
        for side, (name, color) in enumerate(zip(groups, _COLORS, strict=True)):
            corner = ("top left", "top right")[side]
            rates = [
                _PADDED[side].format(_percent(p, top)) if size else ""
                for p, size in zip(self.rates[side], strata.sizes[side], strict=True)
            ]
            traces += [
                key_marker(f"group-{side}", literal(name, 30), 13, {"color": color, "symbol": "square"}),
                area(f"bars-{side}", f"{color}/0.75"),
                _texts(f"rates-{side}", rates, corner, color, 13),
                _texts(
                    f"pooled-{side}",
                    [_PADDED[side].format(_percent(strata.pooled[side], top))],
                    corner,
                    color,
                    18,
                ),
            ]
        ticks = {"tickvals": [0, top / 2, top], "tickformat": ".3~p"}
        up = axis(f"Share {shortened(event, 24)}", [-0.22 * top, 1.38 * top], **ticks)
        description = f"Share of {model.sample.event} by {model.design.predictors[0].name} and {self.added}"
        self.still = large(
            description, traces, {"visible": False, "range": [0, 1]}, up, margin={"b": 2, "r": 4}
        )

    def plot(self, split: float) -> Plot:
        strata, together, apart = self.strata, split == 0, split == 1
        low, half = self.dividers[strata.below_average & apart], 0.5 / len(self.dividers)
        shade = (
            np.add.outer(low, [-half, -half, half, half]).ravel(),
            np.tile([0, 1, 1, 0], len(low)) * self.top,
        )
        # The label goes over the middle of the shade, or over one stratum where that has gaps.
        middle = [low.mean()] if len(low) and np.ptp(low) < 2 * half * (len(low) - 0.5) else low[-1:]
        moves = {
            "low": points(*shade),
            "low-label": points(middle, [0.99 * self.top] * len(middle)),
            "names": points(self.dividers, np.full(len(self.dividers), -0.02 * self.top))
            if apart
            else points(),
            "everyone": points([0.5], [-0.02 * self.top]) if together else points(),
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
        place = float(np.interp(split, [0, 1], _TRACK)), self.track[0][1]
        handle = grip("split", f"Add {shortened(self.added, 15)}", place, self.track)
        return Plot(figure=self.still, moves=moves, grips=[handle])


def _texts(uid: str, texts: list[str], position: str | list[str], color: str, size: int = 15) -> Json:
    """Labels that move as a trace does."""
    return markers(
        uid, mode="text", text=texts, textposition=position, textfont={"color": color, "size": size}
    )


def _percent(share: float, top: float) -> str:
    """Whole, unless all the shares are small, or it would read as none or all."""
    if top < 0.1:
        return f"{number(100 * share, 2)}%"
    return "&lt;1%" if 0 < share <= 0.005 else "&gt;99%" if 0.995 <= share < 1 else whole_percent(share)
