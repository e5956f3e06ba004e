"""How a boundary on one predictor is rounded and written: as a number, a day, or a day and a time."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

import numpy as np

from explorer.cutoff.decimals import shortest_between
from explorer.data.columns import DAYS_A_YEAR
from explorer.data.design import Predictor
from explorer.numeric import Floats, Mask
from explorer.results.model import Model
from explorer.text import decimals_for, in_full, is_plain

_HUGE = 1e13
_DAY = 86_400
_EPOCH = datetime(1970, 1, 1)
_CALENDAR = (datetime.min - _EPOCH).total_seconds(), (datetime.max - _EPOCH).total_seconds()


@dataclass(frozen=True)
class Numbers:
    """`decimals` is the fewest to write."""

    decimals: int
    kind: Literal["number"] = "number"

    def measure(self, values: Floats) -> Floats:
        """The model's values in the units that the other methods take."""
        return values

    def rounded(self, low: Floats, high: Floats, near: Floats, starts: Mask) -> Floats:
        """The roundest value from `low` to `high`. The flagged values start there where `starts`."""
        size = np.abs(near.clip(low, high))
        huge = np.isfinite(size) & (size >= _HUGE)
        decimals = np.full(near.shape, self.decimals)
        decimals[huge] = 2 - np.floor(np.log10(size[huge]))
        return shortest_between(low, high, near, decimals)

    def text(self, value: float) -> str:
        return in_full(value, self.decimals)

    def entry(self, value: float) -> str:
        """As it would be typed."""
        return np.format_float_positional(value, trim="-") if is_plain(value) else repr(value)


@dataclass(frozen=True)
class Dates:
    """Measured in seconds from 1970. Where no case has a time of day, an end is the first or last day flagged."""

    kind: Literal["day", "time"]
    zone: str = ""

    def measure(self, values: Floats) -> Floats:
        # A date in years is good to about ten microseconds.
        seconds = ((values.clip(2, 9998) - 1970) * DAYS_A_YEAR * _DAY).round(4)
        return np.where(np.isinf(values), values, seconds)

    def rounded(self, low: Floats, high: Floats, near: Floats, starts: Mask) -> Floats:
        step = _DAY if self.kind == "day" else 60
        steps = near / step
        steps = np.where(starts, np.ceil(steps), np.floor(steps)) if self.kind == "day" else np.rint(steps)
        first, last = -(-low.clip(*_CALENDAR) // step), high.clip(*_CALENDAR) // step
        finer = shortest_between(low, high, near)
        return np.where((first <= last) & np.isfinite(finer), step * steps.clip(first, last), finer)

    def text(self, value: float) -> str:
        return self.entry(value).replace("T", " ") + self.zone

    def entry(self, value: float) -> str:
        moment = _EPOCH + timedelta(seconds=value)
        if self.kind == "day":
            return moment.date().isoformat()
        if moment.microsecond:
            return moment.isoformat().rstrip("0")
        return moment.isoformat(timespec="seconds" if moment.second else "minutes")


def notation_of(model: Model, predictor: Predictor) -> Numbers | Dates:
    values = model.sample.values[predictor.name][model.sample.known(predictor)]
    if predictor.dated:
        if model.frame[predictor.column].dt.tz:
            return Dates("time", " UTC")
        return Dates("time" if (Dates("time").measure(values) % _DAY).any() else "day")
    some = values[:: 1 + len(values) // 1000]
    return Numbers(decimals_for(np.subtract(*np.percentile(some, [95, 5])) or np.ptp(values)))
