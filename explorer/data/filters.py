"""Which rows a filter keeps, and why it leaves out the others."""

import numpy as np
import pandas as pd

from explorer.data.cells.doubts import find_doubt
from explorer.data.columns import kind_of, levels, numbers
from explorer.data.reasons import missing
from explorer.data.spec import Filter
from explorer.errors import InputError
from explorer.numeric import Mask


def passes(series: pd.Series, rule: Filter) -> Mask:
    if rule.levels is not None:
        kept = levels(series).among(rule.levels)
    elif kind_of(series) == "category":
        doubt, plain = (
            find_doubt(series),
            f"“{rule.column}” is not numeric, so it cannot be filtered by a range.",
        )
        raise InputError(doubt.message if doubt else plain)
    else:
        values = numbers(series)
        low, high = -np.inf if rule.low is None else rule.low, np.inf if rule.high is None else rule.high
        kept = (values >= low) & (values <= high)
    return kept | series.isna().to_numpy() if rule.blank else kept


def filtered_out(series: pd.Series, rule: Filter, name: str) -> dict[str, Mask]:
    """The rows that a filter leaves out, by reason. A blank is not known to lie outside, so it has its own."""
    blank = series.isna().to_numpy()
    reasons = {outside_reason(name): ~(passes(series, rule) | blank)}
    return reasons if rule.blank else reasons | {blank_reason(name): blank}


def outside_reason(name: str) -> str:
    return f"{name} is outside the filter"


def blank_reason(name: str) -> str:
    return f"{missing(name)} and its filter keeps no blanks"
