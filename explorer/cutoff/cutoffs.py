"""What `model.cutoffs()` returns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.cutoff.counts import ConfusionMatrix, CountsTable
from explorer.cutoff.delong import placements
from explorer.cutoff.metrics import METRICS
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.rules import best_line, last_maximum, reachable
from explorer.numeric import Z95

# Youden's J within this of its best counts as about as good.
NEARLY_BEST = 0.02


@dataclass(frozen=True, eq=False)
class Cutoffs:
    """A higher score always means the event, so an AUC below 0.5 is reported as it is."""

    counts: CountsTable

    def at(self, cutoff: float) -> ConfusionMatrix:
        return self.counts.at(cutoff)

    def best(self, rule: str, **numbers: float | None) -> ConfusionMatrix:
        """The exact optimum of a rule, midway between the neighbouring scores.

        "youden", "f1", "accuracy"
        "cost"          with miss_cost and alarm_cost
        "sensitivity"   at least `sensitivity`; "specificity" likewise
        "top"           flag at most `share` of the cases
        Any of them takes `prevalence`.
        """
        return self.chosen(CutoffPolicy(rule, **numbers))  # type: ignore[arg-type]

    def chosen(self, policy: CutoffPolicy) -> ConfusionMatrix:
        """`best`, for the rule and numbers in `policy`."""
        low, high = self.counts.giving(best_line(reachable(self.counts), policy))
        return self.at((low + high) / 2)

    def good_range(self) -> tuple[float, float]:
        """The lowest and highest cutoff of the unbroken range around Youden's optimum with J nearly as good."""
        j = METRICS["youden"].of(reachable(self.counts))
        best = last_maximum(j)
        worse = np.flatnonzero(j < j[best] - NEARLY_BEST - 1e-12)
        first, last = worse[worse < best].max(initial=-1) + 1, worse[worse > best].min(initial=len(j)) - 1
        return self.counts.giving(first)[0], self.counts.giving(last)[1]

    @cached_property
    def auc(self) -> float:
        """The chance that an event has a higher score than a non-event, with a tie counting half."""
        return placements(self.counts).mean

    def auc_interval(self) -> tuple[float, float]:
        """DeLong's 95% limits, kept within 0 and 1; NaN when a class has a single case."""
        margin = Z95 * np.sqrt(placements(self.counts).variance)
        low, high = np.clip([self.auc - margin, self.auc + margin], 0, 1).tolist()
        return low, high
