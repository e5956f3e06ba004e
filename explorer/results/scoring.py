"""Scoring new rows: reading them as the model's own were read, and how well the model does on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.reading.new_rows import NewRows, read_like
from explorer.data.sample import Sampled
from explorer.data.table import Reading, ReadOptions
from explorer.errors import InputError
from explorer.results.judging import NewCases, cases_of
from explorer.results.model import Model

_MOST_PATTERNS = 200
_CARRIED_OVER = ("missing_codes", "limits", "zeros", "language")


@dataclass(frozen=True)
class UnusableOutcome:
    """The new rows hold the outcome, but reading it gave this `error`, or else no value that the model knows."""

    error: str | None = None


def read_new_rows(
    model: Sampled,
    content: bytes,
    name: str,
    earlier: Reading,
    options: ReadOptions,
    also: Sequence[str] = (),
    **settled: Any,
) -> NewRows:
    """Read as the model's own file was: `earlier` and `options` are that file's, and `settled` this one's.

    The columns that the model names are read, and those in `also`.
    """
    spec = model.spec
    roles = (*spec.predictors, *(rule.column for rule in spec.filters), spec.outcome, spec.size_column, *also)
    wanted = [one for one in dict.fromkeys(roles) if one is not None]
    own = ReadOptions(**{name: getattr(options, name) for name in _CARRIED_OVER}, **settled)
    units = {one.column: one.unit for one in spec.labels if one.unit} | dict(earlier.units)
    return read_like(model.frame, wanted, replace(earlier, units=units), content, name, own)


def silent_rows(model: Model, x: np.ndarray) -> np.ndarray:
    """Those left to the penalty alone. Each pattern costs a linear programme, so there is a limit."""
    if model.overlap is None:
        return np.zeros(x.shape[1], dtype=bool)
    patterns = pd.DataFrame((x.T @ model.overlap.free).round(7))
    pattern = patterns.groupby(list(patterns), sort=False).ngroup().to_numpy()
    firsts = np.unique(pattern, return_index=True)[1][:_MOST_PATTERNS]
    return np.isin(pattern, [pattern[row] for row in firsts if model.is_silent_on(x[:, row])])


def were_fitted(model: Model, scored: pd.DataFrame) -> bool:
    """Whether the new rows hold the model's own again, in the same places or under the same row numbers."""
    p = scored["probability"]
    own = p.iloc[model.sample.used] if len(p) == len(model.frame) else p.reindex(model.sample.row_numbers)
    return np.allclose(own, model.probabilities)


def classified(model: Model, scored: pd.DataFrame, cutoff: float) -> pd.DataFrame:
    """The scores with the class that the cutoff gives, which is missing where the probability is."""
    p, names = scored["probability"].to_numpy(), pd.Index([model.sample.non_event, model.sample.event])
    predicted = pd.Categorical.from_codes(np.where(np.isnan(p), -1, p >= cutoff), names)
    limits = ["low", "high"] * model.estimator.has_inference
    return scored.assign(predicted=predicted)[["probability", *limits, "predicted", "note"]]


def performance(model: Model, frame: pd.DataFrame, scored: pd.DataFrame) -> NewCases | UnusableOutcome | None:
    """None where the rows do not hold the outcome, or none was scored."""
    spec = model.spec
    if spec.outcome not in frame or frame[spec.outcome].isna().all() or scored["probability"].isna().all():
        return None
    try:
        found = cases_of(model, frame, scored["probability"].to_numpy(), {}, raw=False)
    except InputError as error:
        return UnusableOutcome(str(error))
    return found if len(found.scored.scores) else UnusableOutcome()
