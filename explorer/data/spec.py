"""What to fit, as plain hashable values. Category values are always held as their labels."""

from dataclasses import dataclass
from typing import Literal, get_args

Transform = Literal["square", "log"]
Shape = Literal["trials", "non_events", "counts"]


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
    non_events: str | None = None

    @property
    def shape(self) -> Shape | None:
        """The role of the column that says how many cases a row holds; None for one case a row."""
        return next((role for role in get_args(Shape) if getattr(self, role) is not None), None)

    @property
    def size_column(self) -> str | None:
        return getattr(self, self.shape) if self.shape else None

    @property
    def columns(self) -> tuple[str, ...]:
        """Every column that is named, the outcome first."""
        edited = (name for name, _ in (*self.reference, *self.transforms, *self.merges))
        named = (*self.predictors, *self.categorical, *edited, *(rule.column for rule in self.filters))
        return tuple(dict.fromkeys((self.outcome, *filter(None, [self.size_column]), *named)))

    @property
    def counts_events(self) -> bool:
        """Whether the outcome is a number of events, and not a class."""
        return self.shape in ("trials", "non_events")
