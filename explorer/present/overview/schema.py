"""What the overview is sent, and what it sends back. Pairs are of the non-events and then the events."""

from typing import Annotated, Literal, NotRequired

from annotated_types import MaxLen
from typing_extensions import TypedDict

Typed = Annotated[str, MaxLen(500)]


class RatioCell(TypedDict):
    """A `value` with its `interval`, or else `words` in their place."""

    value: str
    interval: str
    words: str


class OverviewLine(TypedDict):
    """A level, or a number's step. Each class has a figure and what goes in brackets after it."""

    label: str
    classes: list[tuple[str, str]]
    crude: RatioCell
    adjusted: RatioCell


class Sketch(TypedDict):
    """Heights are from 0 to 1. `level` is that of the share of events in all the rows that have the column.

    thin  which bars stand on few cases
    """

    bars: bool
    heights: list[float]
    thin: list[bool]
    level: float
    words: str


class ColumnMark(TypedDict):
    label: str
    why: str


class Findings(TypedDict):
    """`sizes` are what the table is sorted by."""

    lines: list[OverviewLine]
    sketch: Sketch | None
    missing: str
    auc: str
    mark: ColumnMark | None
    about: str
    sizes: dict[str, float | None]


class Settings(TypedDict):
    """A control is left out where its value is None, or it has no options.

    steps  for a date, the only ones on offer
    """

    kind: Literal["number", "category"]
    kinds: list[tuple[str, str]]
    name: str
    unit: str | None
    step: str | None
    usual_step: str
    steps: list[tuple[str, str]]
    reference: str
    levels: list[str]
    codes: str | None
    keep: bool | None


class OverviewRow(TypedDict):
    """`role` is empty for a column that can be a predictor. `found` is None until it is known."""

    column: str
    heading: str
    role: str
    used: bool
    found: Findings | None
    settings: Settings | None


class ColumnProblem(TypedDict):
    column: str
    text: str


class OverviewPayload(TypedDict):
    """The browser asks again while there is `progress` to show. It can select all once every column is `marked`."""

    rows: list[OverviewRow]
    classes: list[tuple[str, str]]
    share: str
    scope: str
    notes: list[str]
    fitted: str
    warning: str
    progress: str
    marked: bool
    problem: ColumnProblem | None


class ColumnChange(TypedDict):
    column: str
    used: NotRequired[bool]
    kind: NotRequired[Literal["number", "category"]]
    name: NotRequired[Typed]
    unit: NotRequired[Typed]
    step: NotRequired[Typed]
    reference: NotRequired[str]
    codes: NotRequired[Typed]
    keep: NotRequired[bool]


class OverviewMessage(TypedDict):
    """Every change since the last message was answered. With none, it asks for what has been found since."""

    changes: list[ColumnChange]
