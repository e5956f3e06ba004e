"""The forest plot of odds ratios."""

import math
import textwrap
from collections.abc import Collection, Sequence

import numpy as np

from explorer.present.captions import captioned, model_caption
from explorer.present.cells import odds_ratio_texts
from explorer.present.charts import axis, figure, line, literal, markers, padded
from explorer.present.model.blocks import Figure
from explorer.present.model.chart_parts import named_rows, told_apart, upright
from explorer.present.model.effects import Effect, doubt
from explorer.present.phrases import full_event_name
from explorer.results.inference import Limits
from explorer.results.model import Model
from explorer.text import amount

# Odds ratios past a million to one run off the chart, so that the others stay readable.
_FURTHEST = math.log(1e6)
# The axis spans at least this much either way, so that its ticks differ.
_NEAREST = 1e-5
# A label's longest line, which leaves the intervals some room on a phone, and on a page.
_LINE, _PAGE_LINE = 26, 44


def forest(effects: Sequence[Effect], limits: Sequence[Limits], model: Model, paged: bool = False) -> Figure:
    """Drawn in log odds ratios, and labelled in odds ratios. A hollow marker could be chance.

    The limits are NaN for a fit that has none. A `paged` one is for paper, and has wider, lower rows.
    """
    exact = np.array([[one.ratio.log_ratio, *ends] for one, ends in zip(effects, limits, strict=True)])
    limited = not np.isnan(exact[:, 1:]).all()
    middle, low, high = (exact if limited else exact[:, [0, 0, 0]]).clip(-_FURTHEST, _FURTHEST).T
    colors = ["@event" if one > 0 else "@other" for one in middle]
    ratios = [odds_ratio_texts(one, ends * limited) for one, *ends in exact.tolist()]
    interval = " ({}–{})" if paged else "<br>{} to {}"
    texts = [f"<b>{one}</b>" + (interval.format(*ends) if ends else "") for one, *ends in ratios]
    bars = [
        line(f"interval-{row}", [low[row], high[row]], [row, row], color, 2.5, hoverinfo="skip")
        for row, color in enumerate(colors)
    ]
    look = {
        "color": ["@paper" if doubt(ends) else color for ends, color in zip(limits, colors, strict=True)],
        "line": {"color": colors, "width": 2},
        "symbol": "square",
    }
    dots = markers("ratios", middle, np.arange(len(effects)), 10, look, text=texts, hoverinfo="text")
    ends = padded(min(low.min(), -_NEAREST), max(high.max(), _NEAREST), 0.08)
    ticks = _ratio_ticks(*ends)
    across = axis(
        f"Odds ratio{', 95% interval' * limited} (1 is no difference)",
        ends,
        tickvals=np.log(ticks).tolist(),
        tickangle=0,
    )
    across["ticktext"] = [amount(tick) for tick in ticks]
    names = _row_names(effects, _PAGE_LINE if paged else _LINE)
    drawn = figure(
        f"Odds ratios for {full_event_name(model)}",
        [*bars, dots | {"yaxis": "y2"}],
        across,
        named_rows(["<br>".join(lines) for lines in names]),
        yaxis2=named_rows(texts, overlaying="y", side="right"),
        shapes=[upright(0)],
    )
    lines = max(map(len, names))
    row = 14 * lines + 10 if paged else max(50, 17 * lines + 8)
    hollow = "A hollow square marks an interval that includes 1." * any(map(doubt, limits))
    return Figure(captioned(drawn, hollow, model_caption(model)), 56 + row * max(2, len(effects)))


def _row_names(effects: Sequence[Effect], most: int) -> list[list[str]]:
    """Each effect's lines. A long label breaks after the predictor's name, and keeps what tells it from the others."""
    names = [one.ratio.change.predictor for one in effects]
    sides = [
        one.change.removeprefix(f"{name}: ").split(" against ", 1)
        for one, name in zip(effects, names, strict=True)
    ]
    levels, wheres = {side for pair in sides for side in pair}, {one.where for one in effects}

    def lines(text: str, others: Collection[str]) -> list[str]:
        return textwrap.wrap(told_apart(text, others, 2 * most - 8), most)

    def row(effect: Effect, name: str, pair: list[str]) -> list[str]:
        detail = " against ".join(pair)
        if len(effect.change) <= most:
            change = [effect.change]
        elif len(detail) <= most or len(pair) == 1:
            change = [*lines(name, names), detail]
        else:
            new, old = (told_apart(side, levels, most) for side in pair)
            change = [*lines(name, names), new, *textwrap.wrap(f"against {old}", most)]
        return [*map(literal, change), *(f"<i>{literal(one)}</i>" for one in lines(effect.where, wheres))]

    return list(map(row, effects, names, sides))


def _ratio_ticks(low: float, high: float) -> list[float]:
    """At most five round odds ratios, with 1 among them."""
    if high - low < 1.4:
        width = math.exp(high) - math.exp(low)
        power = 10.0 ** math.floor(math.log10(width / 4))
        step = next(power * times for times in (1, 2, 5, 10) if width / (power * times) <= 4)
        ticks = [1 + step * place for place in range(-5, 6)]
    else:
        leads = (1, 2, 5) if high - low < 3.6 else (1, 3) if high - low < 5.5 else (1,)
        stride = math.ceil((high - low) / math.log(10) / 4)
        ticks = [lead * 10.0 ** (stride * place) for place in range(-5, 6) for lead in leads]
    return [tick for tick in ticks if tick > 0 and low <= math.log(tick) <= high]
