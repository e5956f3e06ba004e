"""What Python and the resampled cutoffs' picture send each other."""

from typing_extensions import TypedDict


class Bracket(TypedDict):
    places: tuple[float, float]
    labels: list[str]  # the longest first


class WobbleEnd(TypedDict):
    finding: str
    key: str  # to the picture's colours
    caveat: str
    chosen: Bracket
    good: Bracket | None


class Pile(TypedDict):
    """`edges` are the places that part the axis into columns. `columns` has one for each resample so far."""

    edges: list[float]
    columns: list[int]
    repeats: int
    tallest: float  # how many the fullest column is heading for
    doing: str
    end: WobbleEnd | None  # None while it is under way


class WobblePart(TypedDict, total=False):
    wobble: Pile


class WobbleMessage(TypedDict, total=False):
    wobble: bool
