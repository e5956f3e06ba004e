"""`marker`, and what it and `model.cutoffs()` return."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.api.arguments import outcome_spec, require_frame, whole_number
from explorer.cutoff.bootstrap import REPEATS, CutoffBootstrap, bootstrap
from explorer.cutoff.counts import ConfusionMatrix
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.delong import AucComparison, compare_aucs
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.scored_rows import ScoredRows
from explorer.errors import InputError
from explorer.results.markers import marker_of


@dataclass(frozen=True, eq=False, repr=False)
class PublicCutoffs:
    """Scored `rows` of a table with this `index`. Cutoffs are in the score's own units: see `Marker.sign`."""

    rows: ScoredRows
    index: pd.Index
    sign: int = 1

    def __repr__(self) -> str:
        return f"Cutoffs(auc={self.auc:.4f}, direction={self.direction!r})"

    @property
    def direction(self) -> str:
        """ "higher" if a case is flagged at or above the cutoff, and "lower" if at or below."""
        return "higher" if self.sign > 0 else "lower"

    @property
    def auc(self) -> float:
        return self._scores.auc

    def auc_interval(self) -> tuple[float, float]:
        """DeLong's 95% limits."""
        return self._scores.auc_interval()

    def at(self, cutoff: float) -> ConfusionMatrix:
        return self._in_units(self._scores.at(self.sign * cutoff))

    def best(self, rule: str, **numbers: float | None) -> ConfusionMatrix:
        """The exact optimum of a rule: see `Cutoffs.best`."""
        return self._in_units(self._scores.best(rule, **numbers))

    def good_range(self) -> tuple[float, float]:
        """The unbroken range around Youden's optimum in which J is nearly as good."""
        low, high = sorted(self.sign * end for end in self._scores.good_range())
        return low, high

    def compare(self, other: "PublicCutoffs") -> AucComparison:
        """The paired DeLong test of this AUC less the other's, on the rows that both have."""
        if not isinstance(other, PublicCutoffs):
            raise InputError("Compare with the result of marker(...) or of model.cutoffs().")
        return compare_aucs(self.rows, other._by_position_in(self.index))

    def bootstrap(self, rule: str, repeats: int = REPEATS, seed: int = 0, **numbers: Any) -> CutoffBootstrap:
        """The cutoffs that a rule, with the `numbers` that `best` takes, chooses in resamples of the cases."""
        repeats, seed = whole_number(repeats, "repeats", least=1), whole_number(seed, "seed", least=0)
        found = bootstrap(self.rows.counts, CutoffPolicy(rule, **numbers), repeats, seed)
        return replace(found, cutoffs=self.sign * found.cutoffs)

    @property
    def _scores(self) -> Cutoffs:
        return Cutoffs(self.rows.counts)

    def _in_units(self, matrix: ConfusionMatrix) -> ConfusionMatrix:
        return replace(matrix, cutoff=self.sign * matrix.cutoff + 0.0)

    def _by_position_in(self, index: pd.Index) -> ScoredRows:
        """Rows of another table are paired by their labels."""
        if index.equals(self.index):
            return self.rows
        if not (index.is_unique and self.index.is_unique):
            raise InputError(
                "The two come from different tables, whose rows cannot be paired: an index repeats."
            )
        places = index.get_indexer(self.index[self.rows.positions])
        order = np.argsort(places)
        return replace(self.rows, positions=places).take(order[places[order] >= 0])


def marker(
    frame: pd.DataFrame,
    outcome: str,
    column: str,
    positive: Any = None,
    *,
    negative: Any = None,
    trials: str | None = None,
    non_events: str | None = None,
    counts: str | None = None,
    direction: str | None = None,
) -> PublicCutoffs:
    """Threshold a numeric column as it is, with no fit. The outcome's arguments are those of `fit`.

    `direction` is "higher" or "lower": which values mean the event. By default it is whichever gives an AUC of 0.5
    or more.
    """
    require_frame(frame, "marker")
    if direction not in (None, "higher", "lower"):
        raise InputError(f"The direction is “higher” or “lower”, not “{direction}”.")
    spec = outcome_spec(outcome, positive, negative, trials, non_events, counts)
    found = marker_of(frame, spec, column, direction == "lower" if direction else None, is_probability=False)
    return PublicCutoffs(found.scored, frame.index, found.sign)
