"""What the public functions accept."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import pandas as pd

from explorer.data.columns import label
from explorer.data.spec import Spec
from explorer.errors import InputError


def several(value: Any) -> tuple[Any, ...]:
    """None, one value or a collection of them, as a tuple."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


def require_frame(frame: object, function: str) -> None:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"{function} needs a DataFrame, such as read_table(path).frame.")


def whole_number(value: Any, name: str, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} is a whole number of at least {least}, not {value!r}.")
    return int(value)


def outcome_spec(
    outcome: str, positive: Any, negative: Any, trials: str | None, non_events: str | None, counts: str | None
) -> Spec:
    """With no predictors."""
    yes, no = (tuple(map(label, several(side))) for side in (positive, negative))
    return Spec(outcome, positive=yes, negative=no, trials=trials, non_events=non_events, counts=counts)
