"""The axis that scores and cutoffs lie along."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from explorer.cutoff.counts import CountsTable
from explorer.numeric import Floats
from explorer.present.charts import Json, axis, padded, rounded_out

_FURTHEST = 25.0


@dataclass(frozen=True)
class Scale:
    """Plain, or probabilities `stretched` by log-odds. A score beyond `low` or `high` waits at that edge."""

    stretched: bool = False
    low: float = 0.0
    high: float = 1.0

    @property
    def limits(self) -> list[float]:
        return padded(self.low, self.high, 0.02)

    def place(self, scores: Floats) -> Floats:
        return (logit(scores) if self.stretched else scores).clip(self.low, self.high)

    def evenly(self, count: int) -> Floats:
        """Scores at even distances from edge to edge."""
        places = self.low + (self.high - self.low) * np.arange(count) / (count - 1)
        return expit(places) if self.stretched else places

    def axis(self, title: str, ticks: int = 6) -> Json:
        if not self.stretched:
            marks = {"tickvals": self.evenly(ticks).tolist()} if self == Scale() else {"nticks": ticks}
            return axis(title, self.limits, **marks, showgrid=False)
        step = (self.high - self.low) / ticks
        texts = [_round_near(self.low + (i + 0.5) * step, step / 4) for i in range(ticks)]
        places = logit([float(text) for text in texts]).tolist()
        return axis(f"{title} (log-odds scale)", self.limits, tickvals=places, ticktext=texts, showgrid=False)


def scale_for(counts: CountsTable) -> Scale:
    """Stretched where a plain axis would pile the cases up: a rare class, or probabilities all much alike."""
    if counts.raw:
        return Scale(False, *rounded_out(*counts.bounds))
    p = counts.scores
    # Each class's bulk, less one case in a thousand at either end.
    ends = [
        p[np.searchsorted(-above, -share * above[0]).clip(1, len(p)) - 1]
        for above in (counts.tp, counts.fp)
        for share in (0.999, 0.001)
    ]
    share = counts.positives / (counts.positives + counts.negatives)
    low, high = logit([min(ends), max(ends)]).clip(-_FURTHEST, _FURTHEST).tolist()
    if high - low < 1e-6 or (0.05 < share < 0.95 and max(ends) - min(ends) > 0.1):
        return Scale()
    return Scale(True, *padded(low, high, 0.06))


def _round_near(place: float, slack: float) -> str:
    """The shortest probability within `slack` of this log-odds."""
    texts = [f"{expit(place):.{decimals}f}" for decimals in range(1, 16)]
    return next((text for text in texts if abs(logit(float(text)) - place) <= slack), texts[-1])
