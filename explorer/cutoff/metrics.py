"""Every measure of a cutoff, defined once. An undefined value is NaN."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.cutoff.counts import ConfusionMatrices
from explorer.cutoff.policy import CutoffPolicy
from explorer.numeric import Z95, Floats


@dataclass(frozen=True)
class Metric:
    """A ratio of two `parts` of the confusion matrix.

    proportion  it is a count out of a count, so it has a Wilson interval
    shifts      it depends on the prevalence
    """

    name: str
    parts: Callable[[ConfusionMatrices], tuple[Floats, Floats | float]]
    proportion: bool = True
    shifts: bool = True

    def of(self, matrices: ConfusionMatrices, prevalence: float | None = None) -> Floats:
        above, below = self.parts(matrices.at_prevalence(prevalence if self.shifts else None))
        return above / np.where(below == 0, np.nan, below)

    def interval(
        self, matrices: ConfusionMatrices, prevalence: float | None = None
    ) -> tuple[Floats, Floats] | None:
        """95% limits; None unless it is a proportion of cases that were really counted."""
        if not self.proportion or (self.shifts and prevalence is not None):
            return None
        return wilson(*self.parts(matrices))


def wilson(hits: Floats, cases: Floats | float) -> tuple[Floats, Floats]:
    """(k + z²/2 ± z sqrt(k (n - k) / n + z²/4)) / (n + z²); NaN where there are no cases."""
    n = np.where(cases == 0, np.nan, cases)
    centre, half = hits + Z95**2 / 2, Z95 * np.sqrt(hits * (n - hits) / n + Z95**2 / 4)
    return ((centre - half) / (n + Z95**2)).clip(0, 1), ((centre + half) / (n + Z95**2)).clip(0, 1)


def _matthews(t: ConfusionMatrices) -> tuple[Floats, Floats]:
    return t.tp * t.tn - t.fp * t.fn, np.sqrt((t.tp + t.fp) * (t.fn + t.tn) * t.positives * t.negatives)


_Ratio = partial(Metric, proportion=False)
METRICS = {
    "sensitivity": Metric("Sensitivity", lambda t: (t.tp, t.positives), shifts=False),
    "specificity": Metric("Specificity", lambda t: (t.tn, t.negatives), shifts=False),
    "precision": Metric("Precision", lambda t: (t.tp, t.tp + t.fp)),
    "npv": Metric("Negative predictive value", lambda t: (t.tn, t.tn + t.fn)),
    "accuracy": Metric("Accuracy", lambda t: (t.tp + t.tn, t.total)),
    "flagged": Metric("Share flagged", lambda t: (t.tp + t.fp, t.total)),
    "f1": _Ratio("F1", lambda t: (2 * t.tp, t.tp + t.fp + t.positives)),
    "mcc": _Ratio("Matthews correlation", _matthews),
    "youden": _Ratio(
        "Youden’s J",
        lambda t: (t.tp * t.negatives - t.fp * t.positives, t.positives * t.negatives),
        shifts=False,
    ),
    "lr_positive": _Ratio(
        "Positive likelihood ratio", lambda t: (t.tp * t.negatives, t.fp * t.positives), shifts=False
    ),
    "lr_negative": _Ratio(
        "Negative likelihood ratio", lambda t: (t.fn * t.negatives, t.tn * t.positives), shifts=False
    ),
}


def expected_cost(matrices: ConfusionMatrices, policy: CutoffPolicy) -> Floats:
    """The cost of the misses and false alarms, per case."""
    t = matrices.at_prevalence(policy.prevalence)
    return (policy.miss_cost * t.fn + policy.alarm_cost * t.fp) / t.total


def net_benefit(matrices: ConfusionMatrices, cutoffs: Floats, prevalence: float | None = None) -> Floats:
    """(tp - fp c / (1 - c)) / n at each cutoff c (Vickers and Elkin); NaN at 1.

    At another prevalence, the odds that a cutoff stands for shift by the inverse of the non-events' weight.
    The two cancel, which leaves only the new total.
    """
    odds = np.divide(cutoffs, 1 - cutoffs, out=np.full(len(cutoffs), np.nan), where=cutoffs < 1)
    harm = matrices.fp * odds
    # 7 caught against 3 false alarms at 0.7 is 0, not a rounding error.
    even = np.abs(matrices.tp - harm) <= 1e-13 * harm
    return np.where(even, 0, matrices.tp - harm) / matrices.at_prevalence(prevalence).total
