"""Wording that the results share."""

import math

import pandas as pd

from explorer.analysis.model import Model
from explorer.analysis.words import decimals_beside, fixed, number, raised
from explorer.data.columns import as_date

# A table of text, ready to show.
Shown = pd.DataFrame
WAITING = "…"


def event_name(model: Model) -> str:
    """ "survived = yes", or the column's own name where it counts the events."""
    return model.sample.event if model.spec.counts_events else f"{model.spec.outcome} = {model.sample.event}"


def figure_text(value: float, decimals: int) -> str:
    return "undefined" if math.isnan(value) else fixed(value, decimals)


def p_text(p: float) -> str:
    """Three decimals, or as many more as show its side of 0.05, which is what a 95% interval shows."""
    return "< 0.001" if p < 0.001 else figure_text(p, decimals_beside(p, 0.05, 3))


def p_phrase(p: float) -> str:
    return f"p {p_text(p)}" if p < 0.001 else f"p = {p_text(p)}"


def ratio_text(log_ratio: float, digits: int = 3) -> str:
    """An odds ratio from its logarithm, with the digits that keep it from reading as 1 when it is not."""
    if abs(log_ratio) > 690:
        return f"10{raised(round(log_ratio / math.log(10)))}"
    if 1e-9 < abs(log_ratio) < 0.1:
        return f"{math.exp(log_ratio):.{digits - 2 - math.floor(math.log10(abs(log_ratio)))}f}"
    return number(math.exp(log_ratio), digits)


def amount(value: float) -> str:
    """A value of a predictor, without trailing zeros."""
    digits, times, power = number(value, 7).partition(" ×")
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + times + power


def value_text(model: Model, name: str, value: float) -> str:
    """A predictor's value (a level's position, for a category) as the user would write it."""
    predictor = model.design.predictor(name)
    if predictor.levels:
        return predictor.levels[int(value)]
    return str(as_date(value)) if predictor.dated else amount(value)
