"""Numbers written with enough digits for the sentence beside them to be checked by hand."""

from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.special import expit

from explorer.data.columns import DAYS_A_YEAR
from explorer.data.design import Predictor
from explorer.text import counted, decimals_for, fixed, probability, with_unit

# The coarsest that splits a span thirty ways is used: its name, NumPy's code, and how many make a day.
_TIMES = (("day", "D", 1), ("minute", "m", 1440), ("second", "s", 86_400))


@dataclass(frozen=True)
class Units:
    """How the values of a predictor are written, in a picture that is `span` wide."""

    predictor: Predictor
    span: float

    def rounded(self, value: float) -> float:
        """The value that `text` names. Work from this, and what follows is true of what is printed."""
        if self.predictor.dated:
            return 1970 + self._ticks(value) / self._time[2] / DAYS_A_YEAR
        return round(value, decimals_for(self.span))

    def text(self, value: float) -> str:
        if self.predictor.dated:
            return str(np.array(self._ticks(value)).astype(f"datetime64[{self._time[1]}]")).replace("T", " ")
        return fixed(value, decimals_for(self.span))

    def named(self, value: float) -> str:
        return f"{self.predictor.name} {with_unit(self.text(value), self.predictor.unit)}"

    def distance(self, start: float, end: float) -> tuple[float, str]:
        """From one value to another as they are printed, as a number to compare and in words."""
        if self.predictor.dated:
            ticks = abs(self._ticks(end) - self._ticks(start))
            return ticks, counted(ticks, self._time[0])
        gap = self.rounded(abs(self.rounded(end) - self.rounded(start)))
        return gap, with_unit(self.text(gap), self.predictor.unit)

    def round_step(self, about: float) -> float:
        """The nearest of 1, 2, 5, 10 and so on, in the unit that `text` counts in."""
        unit = 1 / self._time[2] / DAYS_A_YEAR if self.predictor.dated else 10.0 ** -decimals_for(self.span)
        wanted = max(1, about / unit)
        sizes = 10 ** np.floor(np.log10(wanted)) * np.array([1, 2, 5, 10])
        return unit * float(sizes[abs(np.log(sizes / wanted)).argmin()])

    @property
    def _time(self) -> tuple[str, str, int]:
        return next((one for one in _TIMES if self.span * DAYS_A_YEAR * one[2] > 30), _TIMES[-1])

    def _ticks(self, years: float) -> int:
        return round((years - 1970) * DAYS_A_YEAR * self._time[2])


def rounds_to(value: float, text: str) -> bool:
    """Whether `text`, a plain decimal, is `value` to the decimals that it has."""
    return fixed(value, len(text.partition(".")[2])) == text


def probability_of(log_odds: float) -> str:
    """A curve's probability, which is never 0 or 1."""
    p = float(expit(log_odds))
    return probability(p) if 1e-5 <= p <= 1 - 1e-5 else "under 0.00001" if p < 0.5 else "over 0.99999"


def log_odds_and_probability(log_odds: float) -> tuple[str, str]:
    """Both, with the decimals that it takes for the first to give the second."""
    p = probability_of(log_odds)
    return next(fixed(log_odds, n) for n in count(2) if probability_of(round(log_odds, n)) == p), p
