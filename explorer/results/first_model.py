"""A first model for a table that nobody has described: the guessed outcome, and the column that tells most about it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.data.columns import holds, kind_of, numbers
from explorer.data.guess import could_predict, guess_outcome, some_rows
from explorer.data.outcome import Outcome, read_outcome
from explorer.data.spec import Spec
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.stats.association import best_split, group_chi_square, trend_chi_square

# A column that one cut divides as the outcome does, to this Youden's J, was probably made from it.
_GIVES_AWAY = 0.97
# What chance adds to χ² for each coefficient, with room to spare, as in AIC.
_PRICE = 2


def guess_spec(table: Table) -> Spec:
    frame = table.frame
    spec, some = guess_outcome(frame, table.weight), some_rows(frame)
    taken = (spec.outcome, spec.size_column, table.weight, *table.written)
    usable = [
        name for name in frame if name not in taken and could_predict(some[name], spec.shape is not None)
    ]
    usable.sort(key=lambda name: kind_of(frame[name]) != "number")
    try:
        outcome = read_outcome(some, spec)
    except InputError:  # its event is still to be marked
        return replace(spec, predictors=tuple(usable[:1]))  # type: ignore[arg-type]
    # A code such as 999 would hide what its column has to tell.
    for name, codes in table.suspicious_codes.items():
        some[name] = some[name].mask(holds(some[name], codes))
    merits = {name: merit for name in usable if (merit := _merit(some[name], outcome)) is not None}
    return replace(spec, predictors=(str(max(merits, key=merits.__getitem__)),) if merits else ())


def _merit(series: pd.Series, outcome: Outcome) -> float | None:
    """The score test of the model on this column alone, less its price. None for a copy of the outcome.

    A measurement that splits the classes, such as the weight behind "low weight", comes after all the others.
    """
    used = ~np.any([series.isna().to_numpy(), *outcome.unusable.values()], axis=0)
    events = outcome.events[used]
    trials = np.ones(len(events)) if outcome.trials is None else outcome.trials[used]
    if not 0 < events.sum() < trials.sum():  # it is filled in for one class only
        return None
    is_number = kind_of(series) != "category"
    groups, distinct = pd.factorize(series[used], sort=is_number)
    if best_split(groups, events, trials, ordered=is_number) >= _GIVES_AWAY:
        return -np.inf if is_number and len(distinct) > 2 else None
    if is_number:
        return trend_chi_square(numbers(series)[used], events, trials) - _PRICE
    return group_chi_square(groups, events, trials) - _PRICE * (len(distinct) - 1)
