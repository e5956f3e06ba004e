"""Each column in a line: its kind, its range and how much of it is missing."""

import pandas as pd

from explorer.data.columns import kind_of, label, levels
from explorer.text import count_text

_NAMED_LEVELS = 6


def describe(frame: pd.DataFrame, categorical: tuple[str, ...] = ()) -> pd.DataFrame:
    rows = []
    for name, series in frame.items():
        kind = "category" if name in categorical else kind_of(series)
        rows.append((name, kind.capitalize(), _range(series, kind), int(series.isna().sum())))
    return pd.DataFrame(rows, columns=["Column", "Kind", "Range", "Missing"])


def _range(series: pd.Series, kind: str) -> str:
    if not series.count():
        return ""
    if kind == "date":
        return f"{series.min():%Y-%m-%d} to {series.max():%Y-%m-%d}"
    if kind == "number":
        return " to ".join(label(float(f"{end:.10g}")) for end in (series.min(), series.max()))
    if (distinct := series.nunique()) > _NAMED_LEVELS:
        return f"{count_text(distinct)} different values"
    return ", ".join(levels(series).counts())
