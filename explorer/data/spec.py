"""What to fit, as plain hashable values. Category values are always held as their labels."""

from dataclasses import dataclass
from typing import Literal

Transform = Literal["square", "log"]


@dataclass(frozen=True)
class Filter:
    """Keep the rows whose `column` is one of `levels`, or else lies from `low` to `high`.

    Rows in which it is missing are kept only if `blank`.
    """

    column: str
    levels: tuple[str, ...] | None = None
    low: float | None = None
    high: float | None = None
    blank: bool = False


@dataclass(frozen=True)
class Spec:
    """The arguments of `fit`, plus the edits that the app offers.

    merges    (column, levels): those levels count as one, named by joining them with " + "
    excluded  rows to leave out, by the frame's index
    """

    outcome: str
    predictors: tuple[str, ...] = ()
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    interactions: tuple[tuple[str, str], ...] = ()
    trials: str | None = None
    counts: str | None = None
    reference: tuple[tuple[str, str], ...] = ()
    transforms: tuple[tuple[str, Transform], ...] = ()
    method: Literal["auto", "firth"] = "auto"
    merges: tuple[tuple[str, tuple[str, ...]], ...] = ()
    filters: tuple[Filter, ...] = ()
    excluded: tuple[int, ...] = ()
