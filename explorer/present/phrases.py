"""Wording that the results share."""

import pandas as pd

from explorer.data.columns import as_date
from explorer.results.model import Model
from explorer.text import (
    amount,
)

SCORE = "Score: all predictors combined, in log-odds"

# A table of text, ready to show.
Shown = pd.DataFrame
WAITING = "…"


def event_name(model: Model) -> str:
    """ "survived = yes", or the column's own name where it counts the events."""
    return model.sample.event if model.spec.counts_events else f"{model.spec.outcome} = {model.sample.event}"


def value_text(model: Model, name: str, value: float) -> str:
    """A predictor's value (a level's position, for a category) as the user would write it."""
    predictor = model.design.predictor(name)
    if predictor.levels:
        return predictor.levels[int(value)]
    return str(as_date(value)) if predictor.dated else amount(value)


def level_text(model: Model, name: str, code: int) -> str:
    """One of `level_codes`, as the user wrote it."""
    values = model.sample.values[name]
    value = code if model.design.predictor(name).levels else values.max() if code else values.min()
    return value_text(model, name, value)
