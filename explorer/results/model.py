"""A fitted model: the data, the estimate, and what follows from them on demand."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import expit

from explorer.cutoff.counts import CountsTable, count
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.design import Design, Values
from explorer.data.sample import Sample, short_event_name
from explorer.data.spec import Spec
from explorer.numeric import Floats, Ints, Mask
from explorer.results.redundancy import Omission, Tie, ties_of
from explorer.stats.blocks import in_parallel, own_threads
from explorer.stats.coefficients import Coefficients
from explorer.stats.diagnostics import probability_limits
from explorer.stats.estimate import Estimate, Shrunk
from explorer.stats.estimators import Estimator
from explorer.stats.goodness import measures
from explorer.stats.likelihood import Cases, scores
from explorer.stats.overlap import Overlap, overlap_of
from explorer.stats.profile import Profile
from explorer.stats.scaling import Scaling
from explorer.stats.separation import Separation

_HEADINGS = pd.Index(["estimate", "std_error", "z", "p_value"])


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """`cases` and `estimate` are in working units; `scaling` converts.

    Nothing cached here may refer back to the model, or a large one would outlive its last use until the
    next garbage collection.
    """

    frame: pd.DataFrame
    spec: Spec
    sample: Sample
    design: Design
    scaling: Scaling
    cases: Cases
    estimate: Estimate
    omitted: tuple[Omission, ...]

    @property
    def log_likelihood(self) -> float:
        return float(self.estimate.log_likelihood)

    @property
    def observations(self) -> int:
        return int(self.cases.total)

    @property
    def class_sizes(self) -> tuple[int, int]:
        """How many cases are events, and how many are not."""
        events = int(self.cases.events.sum())
        return events, self.observations - events

    @property
    def rarer_class(self) -> tuple[int, str]:
        """Its size and its name."""
        return min(zip(self.class_sizes, (self.sample.event, self.sample.non_event), strict=True))

    @property
    def rows_dropped(self) -> int:
        return self.sample.rows_dropped

    @property
    def separation(self) -> Separation:
        return self.estimate.separation

    @property
    def method(self) -> str:
        return self.estimator.name

    @property
    def estimator(self) -> Estimator:
        return self.estimate.estimator

    @property
    def shrunk(self) -> Shrunk | None:
        return self.estimate.shrunk

    @property
    def penalty(self) -> float | None:
        """The lasso's or ridge's, whether it was given or chosen."""
        return self.shrunk.penalty.size if self.shrunk else None

    @property
    def dropped_terms(self) -> tuple[str, ...]:
        """Those that the penalty sets to zero."""
        slopes = zip(self.design.names[1:], self.estimate.beta[1:], strict=True)
        return tuple(name for name, slope in slopes if slope == 0) if self.shrunk else ()

    @property
    def remaining_predictors(self) -> list[str]:
        """Those with a term that no penalty has dropped."""
        dropped = set(self.dropped_terms)
        used = {name for term in self.design.terms if term.name not in dropped for name in term.predictors}
        return [one.name for one in self.design.predictors if one.name in used]

    def penalty_cost(self, beta: Floats) -> float | None:
        """What the lasso or ridge takes off the log-likelihood at these working coefficients."""
        return self.shrunk.penalty.cost(beta) if self.shrunk else None

    @property
    def outcome_name(self) -> str:
        return self.spec.name_of(self.spec.outcome)

    @property
    def short_event_name(self) -> str:
        return short_event_name(self.spec, self.sample)

    @cached_property
    def by_term(self) -> Coefficients:
        return Coefficients(self.profile, self.scaling.to_user)

    @property
    def coefficients(self) -> pd.DataFrame:
        """By term, in the user's units: estimate, std_error, z and p_value."""
        with own_threads(self.cases.x.size):
            found = self.by_term
            p_values = [found.p_value(position) for position in range(self.cases.terms)]
        table = np.column_stack([found.estimates, found.errors, found.z, p_values])
        return pd.DataFrame(table, pd.Index(self.design.names, name="term"), _HEADINGS.copy(), copy=False)

    def intervals(self) -> pd.DataFrame:
        """By term, in the user's units: the 95% profile-likelihood limits `low` and `high`."""
        limits = [self.profile.interval(contrast) for contrast in self.scaling.to_user]
        return pd.DataFrame(limits, pd.Index(self.design.names, name="term"), ["low", "high"])

    @cached_property
    def overlap(self) -> Overlap | None:
        """None unless the separation is quasi-complete."""
        return overlap_of(self.cases, self.estimate.beta) if self.separation == "quasi-complete" else None

    def is_silent_on(self, contrast: Floats) -> bool:
        """Whether the data leave this combination of working coefficients to the estimator's penalty alone."""
        return self.overlap is not None and self.overlap.is_silent_on(contrast)

    @cached_property
    def silent_terms(self) -> tuple[str, ...]:
        terms = zip(self.design.names[1:], self.scaling.to_user[1:], strict=True)
        return tuple(name for name, contrast in terms if self.is_silent_on(contrast))

    @cached_property
    def ties(self) -> tuple[Tie, ...]:
        return ties_of(self.omitted, self.sample.values, self.design, self.scaling, self.cases)

    @cached_property
    def profile(self) -> Profile:
        return Profile(self.cases, self.estimate)

    @property
    def summary(self) -> Mapping[str, float]:
        """Measures of fit by name, per case. `aic` and `bic` are NaN under separation, and when shrunk."""
        return measures(self.cases, self.estimate, self.probabilities)

    @cached_property
    def probabilities(self) -> Floats:
        """The fitted probability of each row in use."""
        fitted = self.probabilities_at(self.estimate.beta)
        fitted.flags.writeable = False
        return fitted

    @cached_property
    def scored(self) -> ScoredRows:
        return ScoredRows(self.sample.positions, self.probabilities, self.cases.events, self.cases.trials)

    @property
    def counts(self) -> CountsTable:
        return self.scored.counts

    def probabilities_at(self, beta: Floats) -> Floats:
        """The probability of each row in use under other working coefficients."""
        return expit(scores(self.cases.x, beta))

    def flagged_at(self, betas: Floats, cutoffs: Floats) -> list[tuple[Ints, Ints]]:
        """True and false positives at each cutoff, under each row of working coefficients."""

        def confusions(beta: Floats) -> tuple[Ints, Ints]:
            if np.array_equal(beta, self.estimate.beta):
                return self.counts.flagged(cutoffs)
            return count(self.probabilities_at(beta), self.cases.events, self.cases.trials).flagged(cutoffs)

        return (
            in_parallel(confusions, list(betas))
            if self.cases.rows > 20_000
            else [confusions(beta) for beta in betas]
        )

    def matrix(self, values: Values, rows: int) -> Floats:
        """The working matrix (terms, rows) of any predictor values."""
        return self.scaling.apply(self.design.columns(values), rows)

    def breaks_ties(self, values: Values, x: Floats, between: bool = False) -> Mask:
        """Where the model cannot speak for made-up cases: see `Tie.broken`."""
        nowhere = np.zeros(x.shape[1] - between, dtype=bool)
        return np.any([nowhere, *(tie.broken(values, x, between) for tie in self.ties)], axis=0)

    def band(self, x: Floats) -> tuple[Floats, Floats]:
        return probability_limits(self.estimate, x)

    def cutoffs(self) -> Cutoffs:
        return Cutoffs(self.counts)
