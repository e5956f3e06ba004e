"""How well probabilities match what happened in rows that they were not fitted to."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from explorer.cutoff.scored_rows import ScoredRows
from explorer.numeric import Z95, Floats
from explorer.stats.estimate import estimate
from explorer.stats.goodness import brier
from explorer.stats.grouping import Groups, calibration_group_count, grouped
from explorer.stats.likelihood import Cases


@dataclass(frozen=True)
class Estimated:
    """A coefficient and its 95% Wald limits."""

    value: float
    low: float
    high: float

    def excludes(self, mark: float) -> bool:
        return not self.low <= mark <= self.high


@dataclass(frozen=True, eq=False)
class JudgedCalibration:
    """`predicted` is the mean probability, and `groups` are by probability.

    slope      of the outcome on the log-odds, ideally 1; None if they are all alike or split the classes
    intercept  what must be added to the log-odds, with the slope held at 1; ideally 0
    certain    cases at exactly 0 or 1, which have no log-odds and so no part in those two
    refuted    those of them that had the other outcome
    """

    cases: int
    events: int
    predicted: float
    brier: float
    slope: Estimated | None
    intercept: Estimated | None
    certain: int
    refuted: int
    groups: Groups

    @property
    def observed(self) -> float:
        return self.events / self.cases

    @property
    def blind_brier(self) -> float:
        """Of giving every case the observed share."""
        return self.observed * (1 - self.observed)


def calibration_of(rows: ScoredRows) -> JudgedCalibration:
    """The scores must be probabilities."""
    p, events, sizes = rows.scores, rows.events, rows.sizes
    cases, sure = int(sizes.sum()), (p == 0) | (p == 1)
    slope, intercept = _recalibration(rows.take(~sure))
    return JudgedCalibration(
        cases,
        int(events.sum()),
        float(sizes @ p / cases),
        brier(p, events, sizes),
        slope,
        intercept,
        int(sizes[sure].sum()),
        int(np.abs(events - sizes * p)[sure].sum()),
        grouped(p, p, events, rows.trials, calibration_group_count(cases)),
    )


def _recalibration(rows: ScoredRows) -> tuple[Estimated | None, Estimated | None]:
    if not rows.has_both_classes:
        return None, None
    log_odds, ones = logit(rows.scores), np.ones(len(rows.scores))
    centre, spread = float(log_odds.mean()), float(log_odds.std())
    # Centred, so that the climb starts near its end however far off the probabilities are.
    intercept = _last_coefficient(Cases(ones[None], rows.events, rows.trials, log_odds - centre), 1, -centre)
    if spread < 1e-9:
        return None, intercept
    x: Floats = np.array([ones, (log_odds - centre) / spread])
    return _last_coefficient(Cases(x, rows.events, rows.trials), 1 / spread, 0), intercept


def _last_coefficient(cases: Cases, times: float, plus: float) -> Estimated | None:
    fitted = estimate(cases)
    if fitted.separation != "none":
        return None
    value, margin = float(fitted.beta[-1]) * times + plus, Z95 * math.sqrt(fitted.covariance[-1, -1]) * times
    return Estimated(value, value - margin, value + margin)
