"""What Python and the views beside the main picture send each other."""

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


class ViewsPart(TypedDict):
    views: list[View]


class ViewsMessage(TypedDict, total=False):
    rivals: list[str]
