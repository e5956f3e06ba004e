"""What the Model page’s charts are made of."""

import textwrap
from collections.abc import Collection, Sequence

from explorer.data.columns import DAYS_A_YEAR
from explorer.present.charts import Json, axis, literal
from explorer.text import shortened


def wrapped(text: str, width: int, lines: int = 2) -> str:
    parts = textwrap.wrap(text, width)
    return "<br>".join(
        literal(part, width) for part in [*parts[: lines - 1], " ".join(parts[lines - 1 :])] if part
    )


def told_apart(text: str, others: Collection[str], most: int) -> str:
    """At most `most` characters of a name. Where its start is like another's, the part that differs is kept."""
    rivals = [other for other in others if other != text]
    alike = sum(any(other.startswith(text[: at + 1]) for other in rivals) for at in range(len(text)))
    if len(text) <= most or alike < most - 6:
        return shortened(text, most)
    head = text[: most // 2].rpartition(" ")[0] or text[: most // 4]
    room = most - len(head) - 2
    start = text.rfind(" ", alike - room // 2, alike) + 1 or alike - 3
    return f"{head}… {shortened(text[start:], room)}"


def upright(x: float, dash: str = "dash") -> Json:
    """A guide across the whole height of a chart."""
    style = {"color": "@muted", "width": 1.5, "dash": dash}
    return {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": style}


def named_rows(names: Sequence[str], **more: object) -> Json:
    """An axis with a row per name, from the top down, and room for the names."""
    rows = {"range": [len(names) - 0.5, -0.5], "tickvals": list(range(len(names))), "ticktext": list(names)}
    return axis("", showgrid=False, tickfont={"color": "@ink"}, ticklabelstandoff=8) | rows | more


def by_date(drawn: Json) -> Json:
    """A figure whose x is in years, with days on its axis instead."""
    for trace in drawn["data"]:
        trace["x"] = [round((years - 1970) * DAYS_A_YEAR * 86_400_000) for years in trace["x"]]
        if "hovertemplate" in trace:
            trace["hovertemplate"] = trace["hovertemplate"].replace(":.4~r", "|%Y-%m-%d")
    drawn["layout"]["xaxis"]["type"] = "date"
    return drawn
