"""What Python and `web/shrinkage` send each other."""

from typing import Annotated, Literal

from annotated_types import Interval
from typing_extensions import TypedDict

from explorer.data.spec import MOST_PENALTY
from explorer.present.charts import Json

Rule = Literal["best", "one_se"]


class PenaltyStop(TypedDict):
    value: float
    text: str
    place: float  # along the charts
    sentence: str
    heights: list[float]  # by term
    texts: list[str]
    heldOut: float | None


class RuleMark(TypedDict):
    rule: Rule
    label: str
    meaning: str
    stop: int
    note: str


class ShrinkagePayload(TypedDict):
    stops: list[PenaltyStop]  # by rising penalty
    stop: int
    rule: Rule | None
    rules: list[RuleMark]
    note: str  # where no rule chose the penalty
    elsewhere: str  # in a report, at any other stop
    terms: list[str]
    termsTitle: str
    paths: Json
    heldOut: Json | None


class ShrinkageMessage(TypedDict):
    penalty: Annotated[float, Interval(ge=0, le=MOST_PENALTY)] | Rule
