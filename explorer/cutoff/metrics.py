"""Every measure of a cutoff, defined once. An undefined value is NaN, and the metric says why."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from explorer.cutoff.confusion import Confusions
from explorer.cutoff.counts import Floats
from explorer.cutoff.settings import Settings

Z95 = float(ndtri(0.975))


@dataclass(frozen=True)
class Metric:
    """A ratio of two `parts` of the confusion matrix. "{yes}" and "{no}" in `meaning` stand for the classes' names.

    proportion  it is a count out of a count, so it has a Wilson interval
    shifts      it depends on the prevalence
    """

    name: str
    meaning: str
    parts: Callable[[Confusions], tuple[Floats, Floats | float]]
    undefined: str = ""
    proportion: bool = True
    shifts: bool = True

    def of(self, confusions: Confusions, prevalence: float | None = None) -> Floats:
        above, below = self.parts(confusions.at_prevalence(prevalence if self.shifts else None))
        return np.divide(above, below, out=np.full(len(above), np.nan), where=np.not_equal(below, 0))

    def interval(
        self, confusions: Confusions, prevalence: float | None = None
    ) -> tuple[Floats, Floats] | None:
        """95% limits; None unless it is a proportion of cases that were really counted."""
        if not self.proportion or (self.shifts and prevalence is not None):
            return None
        return wilson(*self.parts(confusions))


def wilson(hits: Floats, cases: Floats | float) -> tuple[Floats, Floats]:
    """(k + z²/2 ± z sqrt(k (n - k) / n + z²/4)) / (n + z²); NaN where there are no cases."""
    n = np.where(cases == 0, np.nan, cases)
    centre, half = hits + Z95**2 / 2, Z95 * np.sqrt(hits * (n - hits) / n + Z95**2 / 4)
    return ((centre - half) / (n + Z95**2)).clip(0, 1), ((centre + half) / (n + Z95**2)).clip(0, 1)


def _matthews(t: Confusions) -> tuple[Floats, Floats]:
    return t.tp * t.tn - t.fp * t.fn, np.sqrt((t.tp + t.fp) * (t.fn + t.tn) * t.positives * t.negatives)


METRICS = {
    "sensitivity": Metric(
        "Sensitivity",
        "Of the cases that are {yes}, the share flagged. Also called recall.",
        lambda t: (t.tp, t.positives),
        shifts=False,
    ),
    "specificity": Metric(
        "Specificity",
        "Of the cases that are {no}, the share not flagged.",
        lambda t: (t.tn, t.negatives),
        shifts=False,
    ),
    "precision": Metric(
        "Precision",
        "Of those flagged, the share that are {yes}. Also called positive predictive value.",
        lambda t: (t.tp, t.tp + t.fp),
        "none is flagged",
    ),
    "npv": Metric(
        "Negative predictive value",
        "Of those not flagged, the share that are {no}.",
        lambda t: (t.tn, t.tn + t.fn),
        "all are flagged",
    ),
    "accuracy": Metric(
        "Accuracy", "The share of all cases predicted correctly.", lambda t: (t.tp + t.tn, t.total)
    ),
    "flagged": Metric(
        "Share flagged", "The share of all cases predicted {yes}.", lambda t: (t.tp + t.fp, t.total)
    ),
    "f1": Metric(
        "F1",
        "The harmonic mean of precision and sensitivity: near 1 only when both are.",
        lambda t: (2 * t.tp, t.tp + t.fp + t.positives),
        proportion=False,
    ),
    "mcc": Metric(
        "Matthews correlation",
        "The correlation of prediction with outcome: 0 is guessing and 1 is perfect.",
        _matthews,
        "all are predicted alike",
        proportion=False,
    ),
    "youden": Metric(
        "Youden’s J",
        "Sensitivity + specificity − 1: 0 is guessing and 1 is perfect.",
        lambda t: (t.tp * t.negatives - t.fp * t.positives, t.positives * t.negatives),
        proportion=False,
        shifts=False,
    ),
    "lr_positive": Metric(
        "Positive likelihood ratio",
        "A flag multiplies the odds of {yes} by this. Higher is better.",
        lambda t: (t.tp * t.negatives, t.fp * t.positives),
        "no false alarms",
        proportion=False,
        shifts=False,
    ),
    "lr_negative": Metric(
        "Negative likelihood ratio",
        "No flag multiplies the odds of {yes} by this. Lower is better.",
        lambda t: (t.fn * t.negatives, t.tn * t.positives),
        "no true negatives",
        proportion=False,
        shifts=False,
    ),
}


def expected_cost(confusions: Confusions, settings: Settings) -> Floats:
    """The cost of the misses and false alarms, per case."""
    t = confusions.at_prevalence(settings.prevalence)
    return (settings.miss_cost * t.fn + settings.alarm_cost * t.fp) / t.total


def net_benefit(confusions: Confusions, cutoffs: Floats, prevalence: float | None = None) -> Floats:
    """(tp - fp c / (1 - c)) / n at each cutoff c (Vickers and Elkin); NaN at 1.

    At another prevalence, the odds that a cutoff stands for shift by the inverse of the non-events' weight.
    The two cancel, which leaves only the new total.
    """
    odds = np.divide(cutoffs, 1 - cutoffs, out=np.full(len(cutoffs), np.nan), where=cutoffs < 1)
    harm = confusions.fp * odds
    # 7 caught against 3 false alarms at 0.7 is 0, not a rounding error.
    even = np.abs(confusions.tp - harm) <= 1e-13 * harm
    return np.where(even, 0, confusions.tp - harm) / confusions.at_prevalence(prevalence).total
