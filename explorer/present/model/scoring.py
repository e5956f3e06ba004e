"""Predictions for new rows, each with its interval, its class and any reason to doubt or withhold it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.cutoff.confusion import confusions
from explorer.cutoff.counts import CountsTable, count
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.metrics import METRICS
from explorer.data.columns import column, levels
from explorer.data.filters import blank_reason, outside_reason
from explorer.data.matching import read_as
from explorer.data.outcome import read_outcome
from explorer.data.reading import Reading, ReadOptions
from explorer.data.reading.new_rows import NewRows, read_like
from explorer.data.reasons import joined, missing
from explorer.errors import InputError
from explorer.present.cutoff.measures import metric_texts
from explorer.present.phrases import Shown, value_text
from explorer.results.model import Model
from explorer.results.prediction import Reason, limiting_columns, predict
from explorer.results.typical_values import TypicalValues
from explorer.stats.goodness import brier
from explorer.text import figure_text, listed

_SHOWN = ("accuracy", "sensitivity", "specificity", "precision")
_MOST_PATTERNS = 200
_CARRIED_OVER = ("missing_codes", "limits", "zeros", "language")


@dataclass(frozen=True, eq=False)
class Performance:
    """The scored rows that hold the outcome. `unknown` counts those whose outcome is blank or not the model's."""

    counts: CountsTable
    brier: float
    unknown: int

    def table(self, cutoff: float) -> Shown:
        counts = self.counts
        at = confusions(counts, counts.flagged(np.array([cutoff])))
        row = {"Cases": f"{counts.positives + counts.negatives:,}"}
        row |= {METRICS[key].name: metric_texts(METRICS[key], at, None)[0] for key in _SHOWN}
        auc = Cutoffs(counts).auc if counts.positives and counts.negatives else np.nan
        return pd.DataFrame([row | {"AUC": figure_text(auc, 3), "Brier score": figure_text(self.brier, 3)}])


def read_new_rows(
    model: Model, content: bytes, name: str, earlier: Reading, options: ReadOptions, **settled: Any
) -> NewRows:
    """Read as the model's own file was: `earlier` and `options` are that file's, and `settled` this one's."""
    spec = model.spec
    roles = (
        *spec.predictors,
        *(rule.column for rule in spec.filters),
        spec.outcome,
        spec.size_column,
    )
    wanted = [one for one in dict.fromkeys(roles) if one is not None]
    own = ReadOptions(**{name: getattr(options, name) for name in _CARRIED_OVER}, **settled)
    return read_like(model.frame, wanted, earlier, content, name, own)


def score(typical_values: TypicalValues, frame: pd.DataFrame) -> pd.DataFrame:
    """By row: probability, low, high and note. A row that cannot be scored has NaN, and its note says why."""
    model = typical_values.model
    found = predict(model, frame)
    scored, flags = ~np.isnan(found.probabilities), {}
    for name, spread in typical_values.spreads.items():
        if not spread.predictor.levels:
            ends = " to ".join(value_text(model, name, end) for end in (spread.low, spread.high))
            outside = (found.values[name] < spread.low) | (found.values[name] > spread.high)
            flags[f"{name} is outside the range of the data ({ends})"] = outside & scored
    flags["the data leave this case to Firth’s penalty alone"] = _silent(model, found.x) & scored
    low, high = np.where(scored, model.band(found.x), np.nan)
    notes = joined(
        {_reason_text(model, one): rows for one, rows in found.withheld.items()} | flags, len(frame)
    )
    return pd.DataFrame(
        {"probability": found.probabilities, "low": low, "high": high, "note": notes}, frame.index
    )


def _reason_text(model: Model, reason: Reason) -> str:
    name, what = reason.columns[0], "combination" if reason.columns[1:] else "value"
    logged = dict(model.spec.transforms).get(name) == "log"
    return {
        "filtered": outside_reason(name),
        "filtered blank": blank_reason(name),
        "missing": missing(name),
        "unreadable": f"{missing(name)} or unreadable",
        "unseen": f"{name} is a category that the model never saw",
        "unusable": f"{name} is not {'a number above zero, as its logarithm needs' if logged else 'a usable number'}",
        "tie": f"the data hold no case with this {what} of {listed(reason.columns, quote=False)}",
    }[reason.obstacle]


def _silent(model: Model, x: np.ndarray) -> np.ndarray:
    """Each pattern costs a linear programme, so there is a limit. A category's levels give few."""
    if model.overlap is None:
        return np.zeros(x.shape[1], dtype=bool)
    patterns = pd.DataFrame((x.T @ model.overlap.free).round(7))
    pattern = patterns.groupby(list(patterns), sort=False).ngroup().to_numpy()
    firsts = np.unique(pattern, return_index=True)[1][:_MOST_PATTERNS]
    return np.isin(pattern, [pattern[row] for row in firsts if model.is_silent_on(x[:, row])])


def unchecked(model: Model, frame: pd.DataFrame) -> str:
    """A sentence on the columns that limit whom the model is for, but that the new rows lack; or nothing."""
    absent = [name for name in limiting_columns(model) if name not in frame]
    if not absent:
        return ""
    return f"The model holds only for some values of {listed(absent)}. This file does not say which its rows have."


def were_fitted(model: Model, scored: pd.DataFrame) -> bool:
    """Whether the new rows hold the model's own again, in the same places or under the same row numbers."""
    p = scored["probability"]
    own = p.iloc[model.sample.used] if len(p) == len(model.frame) else p.reindex(model.sample.row_numbers)
    return np.allclose(own, model.probabilities)


def classified(model: Model, scored: pd.DataFrame, cutoff: float) -> pd.DataFrame:
    """The scores with the class that the cutoff gives, which is missing where the probability is."""
    p, names = scored["probability"].to_numpy(), pd.Index([model.sample.non_event, model.sample.event])
    predicted = pd.Categorical.from_codes(np.where(np.isnan(p), -1, p >= cutoff), names)
    return scored.assign(predicted=predicted)[["probability", "low", "high", "predicted", "note"]]


def beside(frame: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """The rows with their results first. A result's name gives way to a column of the user's."""
    names = []
    for name in results.columns:
        while name in frame:
            name += "_model"
        names.append(name)
    return pd.concat([results.set_axis(names, axis=1), frame], axis=1)


def performance(model: Model, frame: pd.DataFrame, scored: pd.DataFrame) -> Performance | str | None:
    """None where the rows do not hold the outcome, and the reason where they do but it cannot be used."""
    spec = model.spec
    if spec.outcome not in frame or frame[spec.outcome].isna().all():
        return None
    try:
        events, sizes = _outcomes(model, frame)
    except InputError as error:
        return f"The outcome could not be used. {error}"
    p = scored["probability"].to_numpy()
    known = ~np.isnan(p + events) & (sizes > 0)
    if not known.any():
        return f"No scored row has a value of “{spec.outcome}” that the model knows."
    unknown = int((~np.isnan(p) & ~known).sum())
    p, events, sizes = p[known], events[known], sizes[known]
    return Performance(count(p, events, sizes), brier(p, events, sizes), unknown)


def _outcomes(model: Model, frame: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Events and cases per row. New rows may all be of one kind, so the model's own say what each value means."""
    spec = model.spec
    if spec.counts_events:
        outcome = read_outcome(frame, spec)
        return outcome.events, np.asarray(outcome.trials)
    own, is_event = levels(model.frame[spec.outcome]), model.cases.events > 0
    codes = own.codes[model.sample.used]
    found = levels(read_as(model.frame[spec.outcome], column(frame, spec.outcome)))
    yes, no = (
        found.among([own.labels[code] for code in np.unique(codes[side])]) for side in (is_event, ~is_event)
    )
    sizes: np.ndarray = np.ones(len(frame))
    if spec.counts is not None and spec.counts in frame:  # read as trials, for the same checks
        sizes = read_outcome(
            frame, replace(spec, outcome=spec.counts, trials=spec.counts, counts=None)
        ).events
    return sizes * yes, sizes * (yes | no)
