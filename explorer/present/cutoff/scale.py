"""The axis that scores and cutoffs lie along."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import expit, logit

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.scored_cases import ScoredCases
from explorer.numeric import Floats
from explorer.numeric.quantiles import quantiles
from explorer.present.charts import Json, axis, padded, rounded_out
from explorer.text import amount

_FURTHEST = 25.0
# A column is skewed when its bulk reaches this many times as far above its median as below.
_SKEWED = 3
# A scale of fewer whole points than this is drawn from its first to its last.
_FEW_POINTS = 20
_DECADE = math.log(10)
_THIRD = _DECADE / 3


@dataclass(frozen=True)
class Scale:
    """Values lie from `low` to `high`, as they are or by a `stretch`. One beyond those waits at that edge.

    A value is a score times `sign`, so where low values mean the event, higher scores lie to the left.
    """

    stretch: Literal["log-odds", "log"] | None = None
    low: float = 0.0
    high: float = 1.0
    sign: int = 1

    @property
    def limits(self) -> list[float]:
        return padded(self.low, self.high, 0.02)

    def place(self, scores: Floats) -> Floats:
        values = self.sign * scores
        if self.stretch:
            with np.errstate(divide="ignore"):
                values = np.log(values.clip(0)) if self.stretch == "log" else logit(values)
        return values.clip(self.low, self.high)

    def evenly(self, count: int) -> Floats:
        """Ascending scores at even distances from edge to edge."""
        places = self.low + (self.high - self.low) * np.arange(count) / (count - 1)
        values = {"log-odds": expit, "log": np.exp, None: np.asarray}[self.stretch](places)
        return self.sign * values[:: self.sign]

    def axis(self, title: str, ticks: int = 6) -> Json:
        if not self.stretch:
            marks = {"tickvals": self.evenly(ticks).tolist()} if self == Scale() else {"nticks": ticks}
            return axis(title, self.limits, **marks, showgrid=False)
        if self.stretch == "log":
            values = _round_values(self.low, self.high, ticks + 2)
            places, texts = np.log(values), list(map(amount, values))
        else:
            step = (self.high - self.low) / ticks
            texts = [_round_near(self.low + (i + 0.5) * step, step / 4) for i in range(ticks)]
            places = logit([float(text) for text in texts])
        marks = {"tickvals": places.tolist(), "ticktext": texts}
        return axis(f"{title} ({self.stretch} scale)", self.limits, **marks, showgrid=False)


def scale_for(cases: ScoredCases) -> Scale:
    """Stretched where a plain axis would pile the cases up: a rare class, like probabilities or a skewed column."""
    counts = cases.counts
    if counts.raw:
        return _raw_scale(counts, cases.sign)
    # Each class's bulk, less one case in a thousand at either end.
    ends = _at_shares(counts, 0.999, 0.001).ravel().tolist()
    share = counts.positives / (counts.positives + counts.negatives)
    low, high = logit([min(ends), max(ends)]).clip(-_FURTHEST, _FURTHEST).tolist()
    piled = max(ends) - min(ends) <= 0.1 or not 0.05 < share < 0.95
    if cases.score_name:  # unlike a fit's, its probabilities need not lie near the share of events
        piled |= float(np.ptp(_at_shares(counts, 0.9, 0.1))) < 0.2
    if high - low < 1e-6 or not piled:
        return Scale()
    low, high = padded(low, high, 0.06)
    return Scale("log-odds", low, high)


def _at_shares(counts: CountsTable, *shares: float) -> Floats:
    """By class, the highest score that at least each of these shares of it reach."""
    lines = [
        np.searchsorted(-above, -np.array(shares) * above[0], "right") for above in (counts.tp, counts.fp)
    ]
    return counts.scores[np.clip(lines, 1, len(counts.scores)) - 1]


def _raw_scale(counts: CountsTable, sign: int) -> Scale:
    """A value that is far from both classes' bulk does not stretch the axis."""
    values, bulk = sign * counts.scores[::sign], sign * _at_shares(counts, 0.95, 0.05)
    low, high = bulk.min(), bulk.max()
    middle = float(quantiles(sign * counts.scores, -np.diff(counts.tp + counts.fp).astype(float), 0.5))
    few = counts.whole and np.ptp(values) < _FEW_POINTS
    if (
        not few
        and values[0] >= 0 < middle
        and high - middle > _SKEWED * (middle - low)
        and high > 2 * _SKEWED * low
    ):
        least, most = _within_reach(np.log(values[values > 0]), np.log(low or middle / 10), np.log(high))
        # Zeros wait at the left edge, apart from the least value that has a logarithm.
        ends = np.floor(least / _THIRD - 1e-9) - (values[0] == 0), np.floor(most / _THIRD) + 1
        return Scale("log", float(ends[0] * _THIRD), float(ends[1] * _THIRD), sign)
    least, most = (
        (values[0] - 0.5, values[-1] + 0.5) if few else rounded_out(*_within_reach(values, low, high))
    )
    return Scale(None, least, most, sign)


def _within_reach(values: Floats, low: float, high: float) -> tuple[float, float]:
    """The ends of ascending values, less those that are further from the bulk than twice its width."""
    reach = 2 * (high - low) or np.inf
    near = values[(values >= low - reach) & (values <= high + reach)]
    return float(near[0]), float(near[-1])


def _round_values(low: float, high: float, most: int) -> list[float]:
    """Between two logarithms: the 1s, 2s and 5s, or as few of those as there is room for."""
    powers = range(math.floor(low / _DECADE), math.ceil(high / _DECADE) + 1)
    for leads in ((1, 2, 5), (1, 3), (1,)):
        values = [float(f"{lead}e{power}") for power in powers for lead in leads]
        if (
            len(values := [one for one in values if one > 0 and low - 1e-9 <= math.log(one) <= high + 1e-9])
            <= most
        ):
            break
    return values[:: math.ceil(len(values) / most)]


def _round_near(place: float, slack: float) -> str:
    """The shortest probability within `slack` of this log-odds."""
    texts = [f"{expit(place):.{decimals}f}" for decimals in range(1, 16)]
    return next((text for text in texts if abs(logit(float(text)) - place) <= slack), texts[-1])
