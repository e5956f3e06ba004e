"""What Python and the views beside the main picture send each other. An unexplained list is by stop."""

from typing_extensions import TypedDict

from explorer.present.charts import Json


class ViewChart(TypedDict):
    figure: Json
    x: list[float]  # the markers' places
    ys: list[list[float | None]]
    upright: bool


class View(ViewChart):
    label: str
    caption: str
    reads: list[str]  # keys of the measures that its caption quotes
    compares: bool  # whether it can show rivals


class RivalWords(TypedDict):
    verdicts: list[tuple[str, str]]  # by rival: its name, and the rest of a sentence
    warning: str
    absent: str


class GroupShares(TypedDict):
    values: list[str]
    intervals: list[str]
    counts: list[str]
    worse: list[int]  # the stops at which it is clearly below the other groups'


class GroupView(TypedDict):
    """Without `groups`, the `note` says why."""

    column: str
    headings: list[str]
    groups: list[tuple[str, list[GroupShares]]]  # a name, and an entry for each heading
    sentences: list[str]
    note: str


class CalibrationView(TypedDict):
    figure: Json | None
    verdict: str
    caption: str
    alert: str  # a fault in brief, for the other views


class ViewMenus(TypedDict):
    """Each list holds an option's value and its text. The pinned model is "pinned", and a column follows ":"."""

    rivals: list[tuple[str, str]]
    chosen: list[str]
    most: int
    groups: list[tuple[str, str]]
    group: str


class ViewsPart(TypedDict):
    views: list[View]
    rivals: RivalWords | None
    byGroup: GroupView | None
    calibration: CalibrationView | None
    menus: ViewMenus | None  # None in a report


class ViewsMessage(TypedDict, total=False):
    rivals: list[str]
    group: str
