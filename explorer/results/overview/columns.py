"""Each column by outcome, on the training rows that pass the filters and have both."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

import numpy as np
import pandas as pd

from explorer.data.columns import MISSING_LEVEL, Kind, column, kind_of, levels, numbers
from explorer.data.design import LARGEST, Predictor
from explorer.data.encoding import category
from explorer.data.flaws import MOST_LEVELS, Flaw, Identifier, flaw_of
from explorer.data.sample import build_sample
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.numeric import Floats, Mask
from explorer.numeric.quantiles import quantiles
from explorer.results.giveaways import Giveaway, giveaway_of
from explorer.results.overview.crude import Crude, crude_fit, is_separated
from explorer.results.overview.sketch import Sketched, sketched
from explorer.results.typical_values import Distribution, distribution_of
from explorer.stats.association import auc_alone, level_deviance
from explorer.stats.blocks import THREADS, in_parallel
from explorer.stats.estimators import ESTIMATORS
from explorer.stats.profile import ChiSquare
from explorer.stats.tally import Tally, tally_levels, tally_numbers

_ROWS_FOR_THREADS = 20_000


@dataclass(frozen=True, eq=False)
class Summary:
    """Pairs are of the non-events and then the events, and count cases. What a column cannot have is None or NaN.

    distinct   how many different values it has
    counts     (2, values) for a category of few levels, or a number with two values
    quartiles  (2, 3) for any other number
    """

    predictor: Predictor
    kind: Kind
    distinct: int
    filled: Floats
    missing: Floats
    mark: Flaw | Giveaway | None
    distribution: Distribution | None = None
    counts: Floats | None = None
    quartiles: Floats | None = None
    sketch: Sketched | None = None
    auc: float = np.nan
    p_value: float = np.nan
    crude: Crude | None = None
    awaits_fit: bool = False

    @property
    def is_identifier(self) -> bool:
        return self.mark in get_args(Identifier)

    @property
    def counts_blanks(self) -> bool:
        """Whether its blanks are in a level: they are where they are the reference, or are merged with others."""
        return self.counts is not None and bool(self.counts.sum() > self.filled.sum())


def row_choices(spec: Spec) -> Spec:
    """What every column's summary depends on. Odds ratios with intervals call for no shrinkage."""
    kept = ("positive", "negative", "trials", "counts", "non_events", "filters", "excluded", "holdout")
    method = "firth" if spec.method == "firth" else "auto"
    return replace(Spec(spec.outcome), method=method, **{name: getattr(spec, name) for name in kept})  # type: ignore[arg-type]


def _column_choices(spec: Spec, name: str) -> Spec:
    """What this column's alone depends on. Names, units and steps only change how it is told."""
    merges = tuple(pair for pair in spec.merges if pair[0] == name)
    needs_blanks = (name, MISSING_LEVEL) in spec.reference or any(
        MISSING_LEVEL in group for _, group in merges
    )
    return Spec(
        spec.outcome,
        (name,),
        categorical=(name,) * (name in spec.categorical),
        reference=tuple(pair for pair in spec.reference if pair[0] == name),
        merges=merges,
        keep_missing=(name,) * (needs_blanks and name in spec.keep_missing),
    )


class Overview:
    """Summarises columns when asked, and remembers them. It serves every Spec with the same `row_choices`."""

    def __init__(self, frame: pd.DataFrame, spec: Spec) -> None:
        self.frame, self._estimator = frame, ESTIMATORS[row_choices(spec).method]
        self.sample = sample = build_sample(frame, row_choices(spec))
        total = len(sample.events) if sample.trials is None else sample.trials.sum()
        self.class_sizes = np.array([total - sample.events.sum(), sample.events.sum()])
        self.columns = [name for name in frame.columns if name not in (spec.outcome, spec.size_column)]
        self._known: dict[Spec, Summary] = {}

    def known(self, spec: Spec, name: str) -> Summary | None:
        return self._known.get(_column_choices(spec, name))

    def summaries(self, spec: Spec, names: Sequence[str]) -> list[Summary]:
        list(self.fill(spec, names))
        return [self._known[_column_choices(spec, name)] for name in names]

    def against(self, spec: Spec, summary: Summary, reference: str | None) -> Summary:
        """With the model's reference, which is another where the model's rows have no case of the usual one."""
        own = summary.predictor
        if reference is None or reference == own.reference or reference not in own.levels:
            return summary
        return self.summaries(replace(spec, reference=((own.column, reference),)), [own.column])[0]

    def fill(self, spec: Spec, names: Sequence[str]) -> Iterator[None]:
        """Makes them `known`, a few at each step. Firth's fits can take seconds, so they come after all else."""

        def learn(name: str, hurried: bool) -> None:
            found = self._known.get(own := _column_choices(spec, name))
            if found is None or (found.awaits_fit and not hurried):
                self._known[own] = self._summarise(own, name, hurried)

        size = 2 * THREADS if len(self.frame) >= _ROWS_FOR_THREADS else 1
        for first in range(0, len(names), size):
            if size == 1:
                learn(names[first], hurried=True)
            else:
                in_parallel(partial(learn, hurried=True), names[first : first + size])
            yield
        for name in names:
            learn(name, hurried=False)
            yield

    def _summarise(self, spec: Spec, name: str, hurried: bool) -> Summary:
        series = column(self.frame, name)
        kind: Kind = "category" if spec.categorical else kind_of(series)
        predictor, tally, filled = self._tally(series, spec, kind)
        distinct, ranked = len(tally.values), tally.by_share() if kind == "category" else tally
        grouped = self.sample.trials is not None
        flaw = flaw_of(series.iloc[self.sample.used], distinct, kind == "category", grouped)
        if flaw == "doubtful" and spec.categorical:  # the user has settled it
            flaw = "levels" if distinct > MOST_LEVELS else None
        if kind != "category" and distinct and np.abs(tally.values[[0, -1]]).max() > LARGEST:
            flaw = "infinite"
        gives = giveaway_of(ranked, self.class_sizes) if flaw in (None, "sparse", "constant") else None
        found = Summary(predictor, kind, distinct, filled, self.class_sizes - filled, gives or flaw)
        if flaw in ("empty", "doubtful", "infinite"):
            return found
        if kind == "category" and (distinct > MOST_LEVELS or flaw == "text"):
            # With a level for nearly every row, a perfect AUC would say nothing.
            if not tally.has_both or (not grouped and distinct > filled.sum() / 2):
                return found
            test = ChiSquare(level_deviance(tally), distinct - 1)
            return replace(found, auc=auc_alone(ranked), p_value=test.p_value)
        found = _described(found, tally)
        if not tally.has_both:
            return found
        found = replace(found, auc=auc_alone(ranked))
        if distinct < 2:
            return found
        if hurried and (self._estimator.penalised or is_separated(predictor, tally)):
            return replace(found, awaits_fit=True)
        crude = crude_fit(predictor, tally, self._estimator)
        return replace(found, crude=crude, p_value=crude.p_value)

    def _tally(self, series: pd.Series, spec: Spec, kind: Kind) -> tuple[Predictor, Tally, Floats]:
        """With the non-events and the events that have the column."""
        sample, (name,) = self.sample, spec.predictors
        predictor = Predictor(name, name, dated=kind == "date")

        def cases(present: Mask) -> tuple[Floats, Floats | None]:
            rows = slice(None) if present.all() else present
            return sample.events[rows], None if sample.trials is None else sample.trials[rows]

        if kind == "category":
            whole = levels(series)
            whole = replace(whole, codes=whole.codes[sample.used])
            present = whole.codes >= 0
            if not present.any():
                return predictor, Tally(*np.empty((3, 0))), np.zeros(2)
            counted = present | bool(spec.keep_missing)
            try:
                predictor, values = category(name, whole, counted, spec)
            except InputError:  # it has no such reference, which is for the model to say
                predictor, values = category(name, whole, counted, replace(spec, reference=()))
            tally = tally_levels(values, *cases(counted))
        else:
            values = numbers(series)[sample.used]
            present = ~np.isnan(values)
            tally = tally_numbers(values if present.all() else values[present], *cases(present))
        events, trials = cases(present)
        total = len(events) if trials is None else trials.sum()
        return predictor, tally, np.array([total - events.sum(), events.sum()], dtype=float)


def _described(found: Summary, tally: Tally) -> Summary:
    predictor = found.predictor
    values = np.arange(found.distinct) if predictor.levels else tally.values
    found = replace(
        found,
        sketch=sketched(tally, bars=bool(predictor.levels) or found.distinct <= 2),
        distribution=distribution_of(predictor, values, tally.trials),
    )
    if predictor.levels or found.distinct <= 2:
        return replace(found, counts=np.array(tally.sides))
    quartiles = [
        quantiles(tally.values, side, [0.25, 0.5, 0.75]) if side.any() else np.full(3, np.nan)
        for side in tally.sides
    ]
    return replace(found, quartiles=np.array(quartiles))
