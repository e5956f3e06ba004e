"""What Python and `web/cutoff` send each other. An unexplained list has an entry per stop of the slider."""

from typing import Literal

from typing_extensions import TypedDict

from explorer.cutoff.policy import Rule
from explorer.present.charts import Json
from explorer.present.cutoff.views_schema import ViewsMessage, ViewsPart
from explorer.present.cutoff.wobble_schema import WobbleMessage, WobblePart
from explorer.present.slider import Cells, Stops
from explorer.results.judging import CaseSet

Cell = Literal["tp", "fp", "fn", "tn"]
Reading = Literal["higher", "lower", "probability"]


class Measure(TypedDict):
    name: str
    where: str  # empty unless it depends on the prevalence
    meaning: str
    values: list[str]
    remarks: list[str]  # the 95% interval, or why there is no value


class PlacedStops(Stops):
    places: list[float]
    sign: int  # a stop's value times this is what its text says
    raw: bool


class Optimum(TypedDict):
    stop: int
    phrase: str


class ScoredPart(TypedDict):
    outcome: str
    classes: tuple[str, str]
    event: str
    symbol: str  # what comes before a cutoff in the rule, such as "p ≥", and `unit` what follows it
    spelt: str  # the same where "p" could be taken for a p-value
    unit: str
    stops: PlacedStops
    cells: Cells
    sentences: list[str]
    measures: dict[str, Measure]
    baseline: str
    verdict: str
    helps: bool
    picture: Json
    settings: Json
    sampleShare: str
    byHand: str  # in place of a rule's phrase
    rules: dict[Rule, Optimum]


class Units(TypedDict):
    name: str
    kind: Literal["number", "day", "time"]
    places: list[list[str]]


class PredictorPart(TypedDict, total=False):
    who: list[str] | None
    units: Units | None


class JudgedPart(PredictorPart):
    judged: str  # the heading over the judged cases' figures


class Validated(TypedDict):
    """The figures beside the judged cases' own. There are none without a `heading`."""

    heading: str
    notes: tuple[str, str]  # for a fixed cutoff, and for a rule's
    values: dict[str, list[str]]  # by measure: one per stop, then one per rule


class Rows(TypedDict):
    cell: Cell
    note: str
    columns: list[tuple[str, list[str | int]]]


class Bar(TypedDict):
    """What is thresholded and on which cases. Each list holds an option's value and its text."""

    scores: list[tuple[str, str]]  # the model is "", and a column its heading after ":"
    score: str
    readings: list[tuple[str, str]]
    reading: str
    case_sets: list[tuple[str, str]]
    cases: str


class CutoffPayload(ScoredPart, JudgedPart, ViewsPart, WobblePart, total=False):
    bar: Bar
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


class BarMessage(TypedDict, total=False):
    score: str
    reading: Reading
    cases: CaseSet | Literal["choose"]


class CutoffMessage(BarMessage, ViewsMessage, WobbleMessage, total=False):
    choice: Choice
    rows: Cell
    miss_cost: float
    alarm_cost: float
    sensitivity: float
    specificity: float
    share: float
    prevalence: float | None
