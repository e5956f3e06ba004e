"""What the public functions accept."""

from collections.abc import Iterable
from typing import Any


def several(value: Any) -> tuple[Any, ...]:
    """None, one value or a collection of them, as a tuple."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
