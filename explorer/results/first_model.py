"""A first model for a table that nobody has described: the guessed outcome, and the column that tells most about it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.data.columns import holds, kind_of, numbers
from explorer.data.flaws import could_predict
from explorer.data.guess import guess_outcome, some_rows
from explorer.data.outcome import Outcome, read_outcome
from explorer.data.spec import Spec
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.results.giveaways import splits_outcome
from explorer.stats.association import group_chi_square, trend_chi_square
from explorer.stats.tally import tally_levels, tally_numbers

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
    cases = outcome.events[used], None if outcome.trials is None else outcome.trials[used]
    if is_number := kind_of(series) != "category":
        tally = tally_numbers(numbers(series)[used], *cases)
    else:
        tally = tally_levels(pd.factorize(series[used])[0], *cases)
    if not tally.has_both:
        return None
    count = len(tally.values)
    if splits_outcome(tally if is_number else tally.by_share()):
        return -np.inf if is_number and count > 2 else None
    if is_number:
        return trend_chi_square(tally.values, tally.events, tally.trials) - _PRICE
    return group_chi_square(np.arange(count), tally.events, tally.trials) - _PRICE * (count - 1)
