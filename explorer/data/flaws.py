"""Why a column would make a poor predictor, whatever the outcome."""

import re
from typing import Literal

import numpy as np
import pandas as pd

from explorer.data.cells.doubts import find_doubt
from explorer.data.columns import kind_of, numbers
from explorer.text import name_words

Identifier = Literal["named", "numbered", "coded", "text"]
Flaw = Identifier | Literal["doubtful", "infinite", "empty", "constant", "levels", "sparse"]
MOST_LEVELS = 20

_IDENTIFIER = re.compile(
    r"\b(id|uid|uuid|rownames?|mrn|zip|zipcode|postcode|unnamed)\b|^\W*$"
    r"|^(obs|case|record|row|serial|subject|patient|participant|respondent) ?(id|no|nr|num|number|code)$"
)
# Body mass index, phone service and the number of rooms are no identifiers, so these need the values to agree.
_PERHAPS = re.compile(r"\b(key|index|row|serial|phone)\b|\b(no|nr|num|number|code)$|^(obs|case|record|freq)$")
_PERSON = re.compile(r"subject|patient|participant|respondent")
# Fewer whole numbers than this can all differ, and lie close together, by chance.
_FEWEST_NUMBERED = 20


def could_predict(series: pd.Series, grouped: bool) -> bool:
    """Whether it is safe to pick unasked, which the least hint of an identifier rules out."""
    name = name_words(series.name)
    hinted = _PERHAPS.search(name) or _PERSON.fullmatch(name)
    return not hinted and flaw_of(series, series.nunique(), kind_of(series) == "category", grouped, 0) is None


def flaw_of(
    series: pd.Series, distinct: int, is_category: bool, grouped: bool, fewest: int = _FEWEST_NUMBERED
) -> Flaw | None:
    """For a column with so many `distinct` values. Rows that are `grouped` differ from each other by design."""
    name, filled = name_words(series.name), series.count()
    if distinct < 2:
        return "constant" if distinct else "empty"
    if _IDENTIFIER.search(name) or (_PERSON.fullmatch(name) and distinct > 5):
        return "named"
    if is_category:
        if find_doubt(series):
            return "doubtful"
        if not grouped and distinct > filled / 2 and (filled >= fewest or distinct == filled > 4):
            return "text"
        if distinct > MOST_LEVELS:
            return "levels"
    elif np.isinf(values := numbers(series)).any():
        return "infinite"
    elif not grouped and filled >= fewest and (found := _serial(values, distinct / filled, name)):
        return found
    return "sparse" if filled < len(series) / 2 else None


def _serial(values: np.ndarray, variety: float, name: str) -> Identifier | None:
    """`variety` is 1 where all the values differ."""
    hinted = _PERHAPS.search(name)
    if variety < 0.9 or (values[:100] % 1 > 0).any() or ((values := values[~np.isnan(values)]) % 1).any():
        return None
    if variety < 1:
        return "named" if hinted else None
    gaps = np.diff(values)
    if np.ptp(values) < 1.25 * len(values) or (len(values) > 30 and ((gaps > 0).all() or (gaps < 0).all())):
        return "numbered"
    if values.min() >= 1e5 and len(str(int(values.min()))) == len(str(int(values.max()))):
        return "coded"
    return "named" if hinted else None
