"""What Python and `web/cutoff` send each other. An unexplained list has an entry per stop of the slider."""

from typing import Literal

from typing_extensions import TypedDict

from explorer.cutoff.policy import Rule
from explorer.present.charts import Json
from explorer.present.slider import Cells, Stops

Cell = Literal["tp", "fp", "fn", "tn"]


class Measure(TypedDict):
    name: str
    where: str  # empty unless it depends on the prevalence
    meaning: str
    values: list[str]
    remarks: list[str]  # the 95% interval, or why there is no value


class ViewChart(TypedDict):
    figure: Json
    x: list[float]  # the markers' places
    ys: list[list[float | None]]
    upright: bool


class View(ViewChart):
    label: str
    caption: str
    reads: list[str]  # keys of the measures that its caption quotes


class PlacedStops(Stops):
    places: list[float]


class Optimum(TypedDict):
    stop: int
    phrase: str


class ScoredPart(TypedDict):
    outcome: str
    classes: tuple[str, str]
    event: str
    symbol: str
    stops: PlacedStops
    cells: Cells
    sentences: list[str]
    measures: dict[str, Measure]
    baseline: str
    verdict: str
    helps: bool
    picture: Json
    views: list[View]
    settings: Json
    sampleShare: str
    rules: dict[Rule, Optimum]


class Units(TypedDict):
    name: str
    kind: Literal["number", "day", "time"]
    places: list[list[str]]


class PredictorPart(TypedDict, total=False):
    who: list[str] | None
    units: Units | None


class Validated(TypedDict):
    notes: tuple[str, str]  # for a fixed cutoff, and for a rule's
    values: dict[str, list[str]]  # by measure: one per stop, then one per rule


class Rows(TypedDict):
    cell: Cell
    note: str
    columns: list[tuple[str, list[str | int]]]


class CutoffPayload(ScoredPart, PredictorPart, total=False):
    cutoff: float
    rule: Rule | None
    validated: Validated | None  # None while it is under way
    rows: Rows
    problem: str | None


class Choice(TypedDict, total=False):
    """One of these. A `value` is in the sole predictor's units."""

    cutoff: float
    value: float | str
    rule: Rule


class CutoffMessage(TypedDict, total=False):
    choice: Choice
    rows: Cell
    miss_cost: float
    alarm_cost: float
    sensitivity: float
    specificity: float
    share: float
    prevalence: float | None
