"""Wording that the results share."""

from explorer.data.columns import as_date
from explorer.data.design import Predictor
from explorer.data.sample import Sampled
from explorer.results.cross_validation import FEWEST, TooFewCases
from explorer.results.model import Model
from explorer.text import amount, with_unit

SIZE_ROLES = {"trials": "Trials", "non_events": "Non-events", "counts": "Cases in each row"}

SCORE = "Score: all predictors combined, in log-odds"


def full_event_name(own: Sampled) -> str:
    """ "survived = yes", or the column's own name where it counts the events."""
    spec, event = own.spec, own.sample.event
    return event if spec.counts_events else f"{spec.name_of(spec.outcome)} = {event}"


def class_name(model: Model, is_event: bool) -> str:
    return model.sample.event if is_event else model.sample.non_event


def value_text(predictor: Predictor, value: float) -> str:
    """A predictor's value (a level's position, for a category) as the user would write it."""
    if predictor.levels:
        return predictor.levels[int(value)]
    return str(as_date(value)) if predictor.dated else with_unit(amount(value), predictor.unit)


def level_text(model: Model, name: str, code: int) -> str:
    """One of `level_codes`, as the user wrote it."""
    predictor, values = model.design.predictor(name), model.sample.values[name]
    return value_text(predictor, code if predictor.levels else values.max() if code else values.min())


def too_few_text(few: TooFewCases) -> str:
    return f"Too few cases to cross-validate: it takes {FEWEST} of each outcome, and “{few.name}” has {few.count}."


def sentences(*parts: str) -> str:
    """Those that are not empty, as a paragraph."""
    return " ".join(filter(None, parts))
