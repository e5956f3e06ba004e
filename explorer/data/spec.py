"""What to fit, as plain hashable values. Category values are always held as their labels."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from annotated_types import Interval

Transform = Literal["square", "log", "spline"]
Shape = Literal["trials", "non_events", "counts"]
Method = Literal["auto", "firth", "lasso", "ridge"]

MOST_PENALTY = 1e9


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
class Share:
    """This share of the rows, drawn at random from a `seed`."""

    share: Annotated[float, Interval(gt=0, lt=1)]
    seed: Annotated[int, Interval(ge=0)] = 0


# The rows that are kept from the fit, to test it on: those that pass a filter, or a share of all.
Holdout = Filter | Share


@dataclass(frozen=True)
class Label:
    """How results speak of a `column`: its `name` if not the file's, its `unit`, and the `step` of its odds ratio."""

    column: str
    name: str = ""
    unit: str = ""
    step: Annotated[float, Interval(ge=1e-75, le=1e75)] | None = None


@dataclass(frozen=True)
class Spec:
    """The arguments of `fit`, plus the edits that the app offers.

    merges        (column, levels): those levels count as one, named by joining them with " + "
    excluded      rows to leave out, by the frame's index
    keep_missing  predictors whose blanks stay in: as a level, or as the median with an indicator
    penalty       the lasso's or ridge's, on glmnet's scale. None leaves it to cross-validation, where the
                  `penalty_rule` takes the best, or the largest within one standard error of the best

    Columns go by the file's own headings here, whatever their `labels`.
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
    method: Method = "auto"
    merges: tuple[tuple[str, tuple[str, ...]], ...] = ()
    filters: tuple[Filter, ...] = ()
    excluded: tuple[int, ...] = ()
    non_events: str | None = None
    keep_missing: tuple[str, ...] = ()
    labels: tuple[Label, ...] = ()
    holdout: Holdout | None = None
    penalty: Annotated[float, Interval(ge=0, le=MOST_PENALTY)] | None = None
    penalty_rule: Literal["best", "one_se"] = "best"

    def label(self, column: str) -> Label:
        return next((one for one in self.labels if one.column == column), Label(column))

    def name_of(self, column: str) -> str:
        """What the results call a column."""
        return self.label(column).name or column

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
        splitting = [self.holdout.column] if isinstance(self.holdout, Filter) else []
        described = (*self.keep_missing, *(one.column for one in self.labels), *splitting)
        return tuple(dict.fromkeys((self.outcome, *filter(None, [self.size_column]), *named, *described)))

    @property
    def counts_events(self) -> bool:
        """Whether the outcome is a number of events, and not a class."""
        return self.shape in ("trials", "non_events")
