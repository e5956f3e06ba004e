"""Dates as people write them."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells.arrays import Cells, mask, matches

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"(?:(?:T|,? +)\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:Z|UTC|[-+]\d\d:?\d\d)?)?"
_YEAR = r"(?:\d{4}|\d\d)"
_YEAR_LAST = rf"\d\d?/\d\d?/{_YEAR}|\d\d?-\d\d?-{_YEAR}|\d\d?\. ?\d\d?\. ?\d{{4}}|\d\d\.\d\d\.\d\d"
_DATE = (
    rf"(?i)^(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|{_YEAR_LAST}"
    rf"|(?:\pL+, )?(?:\d\d?[- ]?{_MONTH}[- ]?{_YEAR}|{_MONTH} \d\d?,? \d{{4}})){_TIME}$"
)
_SHORT_YEAR = rf"(?i)^((?:\pL+, )?\d\d?(?:[-/.]\d\d?[-/.]|[- ]?{_MONTH}[- ]?))(\d\d{_TIME})$"
_PARTS = r"^(?P<first>\d\d?)[-/.] ?(?P<second>\d\d?)[-/.] ?(?P<year>\d{4})(?P<time>(?:[T, ].*)?)$"


@dataclass(frozen=True, eq=False)
class Dates:
    values: np.ndarray
    """datetime64; NaT where a cell is not a date."""
    assumed: str | None
    """The order of day and month, if the cells fit both and something else showed it."""
    unsure: np.ndarray
    """The cells that could be two different dates, if nothing shows the order."""
    day_first: bool | None
    """The order in effect, if any cell needs one."""
    short_years: tuple[int, ...] = ()
    """The first and last of the years that were written with two digits."""
    latest_day: str | None = None
    """The last of the dates with such a year, as 2024-12-31."""


def resembles_date(cells: Cells) -> np.ndarray:
    return matches(cells, _DATE)


def parse(
    cells: pa.Array, *, day_first: bool | None, insist: bool = False, latest_day: str | None = None
) -> Dates:
    """Reads trimmed text. `day_first` settles 01/02/2024 where no other cell does, or always if we `insist`.

    A year of two digits is in this century, unless that puts its date after `latest_day` (default: today).
    """
    cells = pc.if_else(resembles_date(cells), cells, None)
    is_short = matches(cells, _SHORT_YEAR)
    if is_short.any():
        cells = pc.replace_substring_regex(cells, _SHORT_YEAR, r"\120\2")
    parts = pc.extract_regex(cells, _PARTS)
    assumed, unsure = None, np.zeros(len(cells), bool)
    if parts.null_count == len(parts):
        day_first = None
    else:
        first, second, year, time = (pc.struct_field(parts, index) for index in range(4))
        days = [mask(pc.greater(part.cast(pa.int8()), 12)).sum() for part in (first, second)]
        if days[0] != days[1] and not insist:
            day_first = bool(days[0] > days[1])
        elif not insist:
            if day_first is None and matches(cells, r"^\d\d?\.").any():
                day_first = True  # No country writes dotted dates with the month first.
            highest = [pc.max(part.cast(pa.int8())).as_py() for part in (first, second)]
            if min(highest) == 1 < max(highest) and len(pc.unique(year.drop_null())) > 1:
                day_first = highest[0] == 1  # The first of each month, over several years.
            if day_first is None:
                unsure = mask(pc.not_equal(first.cast(pa.int8()), second.cast(pa.int8())))
            else:
                assumed = "day, month, year" if day_first else "month, day, year"
        day, month = (
            pc.utf8_lpad(part, 2, "0") for part in ((first, second) if day_first else (second, first))
        )
        iso = pc.binary_join_element_wise(pc.binary_join_element_wise(year, month, day, "-"), time, "")
        cells = pc.coalesce(iso, cells)
    text = cells.to_pandas()
    values = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True).dt.as_unit("us")
    # The general parser is slow, so it gets only names of months and clock times with AM or PM.
    worded = values.isna() & text.str.contains("[A-Za-z]", na=False)
    values[worded] = pd.to_datetime(text[worded], format="mixed", errors="coerce", utc=True).dt.as_unit("us")
    values = values.dt.tz_localize(None)
    ahead = is_short.copy()
    ahead[is_short] = np.datetime_as_string(values[is_short], "D") > (latest_day or str(date.today()))
    values[ahead] = values[ahead] - pd.DateOffset(years=100)
    short = values[is_short].dropna()
    if not len(short):
        return Dates(values.to_numpy(), assumed, unsure, day_first)
    years = (short.min().year, short.max().year)
    return Dates(values.to_numpy(), assumed, unsure, day_first, years, str(short.max().date()))
