"""Which rows are kept from the fit, to test it on."""

import math
from datetime import date

import numpy as np
import pandas as pd

from explorer.data.columns import as_date, column, kind_of, levels, numbers
from explorer.data.filters import passes
from explorer.data.outcome import MOST_OUTCOME_CODES, Outcome
from explorer.data.spec import Filter, Share, Spec
from explorer.errors import InputError
from explorer.numeric import Mask

CHANGE_IT = "Change the test set on the Cutoff page."
# Such a row holds one outcome, so without it the fit would meet its predictors with the other outcome alone.
NO_SHARE_OF_COUNTS = (
    "Each row here counts many cases of one outcome, so a random share of the rows is no fair test set."
)


def held_out_rows(frame: pd.DataFrame, spec: Spec, outcome: Outcome) -> Mask:
    if isinstance(spec.holdout, Filter):
        return passes(column(frame, spec.holdout.column), spec.holdout)
    if spec.counts is not None:
        raise InputError(f"{NO_SHARE_OF_COUNTS} {CHANGE_IT}")
    assert spec.holdout is not None
    return _drawn(spec.holdout, outcome)


def _drawn(share: Share, outcome: Outcome) -> Mask:
    """Of the rows with an event and of those without, the share that have the lowest lots.

    A row's lot depends on its position alone. So every model of an outcome is tested on the same rows, and a
    corrected cell or an added row moves few others. Links rely on NumPy's promise never to change this stream.
    """
    lots = np.random.PCG64(share.seed).random_raw(len(outcome.events))
    held = np.zeros(len(lots), dtype=bool)
    known = ~np.any([held, *outcome.unusable.values()], axis=0)
    for side in (outcome.events > 0, outcome.events == 0):
        rows = np.flatnonzero(known & side)
        if count := round(share.share * len(rows)):
            held[rows[np.argpartition(lots[rows], count - 1)[:count]]] = True
    return held


def splitting_values(series: pd.Series, coded: bool) -> list[str] | None:
    """Those that rows can be held out by; None for a date or a measurement, which is split at a point."""
    kind = "category" if coded else kind_of(series)
    if kind == "date" or (kind == "number" and series.nunique() > MOST_OUTCOME_CODES):
        return None
    return list(levels(series).counts())


def late_start(series: pd.Series) -> float | None:
    """A whole day or a round number, from which on lie about three rows in ten."""
    values = numbers(series)
    if not len(values := values[np.isfinite(values)]):
        return None
    low, point, high = np.quantile(values, [0.6, 0.7, 0.8]).tolist()
    if kind_of(series) == "date":
        return from_day(series, as_date(point))
    return round(point, -math.floor(math.log10(high - low))) if high > low else point


def from_day(series: pd.Series, day: date) -> float:
    """Its first moment, in the column's own time zone, on the scale of `numbers`."""
    moment = pd.Timestamp(day).tz_localize(series.dt.tz, ambiguous=True, nonexistent="shift_forward")
    return float(numbers(pd.Series([moment]))[0])
