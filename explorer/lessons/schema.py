"""What Python and `web/lessons` send each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple, NotRequired

from annotated_types import Interval, Len
from typing_extensions import TypedDict

from explorer.present.charts import Json, Points
from explorer.present.fit.schema import Markers, Place, StagePayload

# The most wins, and the most losses, in the lesson on odds.
MOST_GAMES = 100
Copies = Literal[1, 10, 1000]


class SmallPrint(TypedDict, total=False):
    power: str
    note: str


# Lines of text, (above, below) fractions and small print.
Formula = Sequence[Sequence[str | tuple[str, str] | SmallPrint]]


class Tile(NamedTuple):
    """A number under the picture. `tone` is a colour's name: "event", "other", "accent" or "good"."""

    label: str
    value: str
    note: str = ""
    tone: str = ""


class Grip(TypedDict):
    """A handle that sends {name: place}."""

    name: str
    label: str
    place: Place
    track: list[Place] | None  # points from left to right, to slide along
    text: NotRequired[str]  # shown in place of the label
    above: NotRequired[bool]
    event: NotRequired[bool]  # it looks like an event's marker
    stepped: NotRequired[bool]  # the track's points are its only stops, and an arrow key moves to the next


class Plot(TypedDict, total=False):
    """A `figure` that stays, with new points for its traces by uid; or else `stems`, with `weights` by uid."""

    figure: Json
    moves: dict[str, Points]
    dots: Markers
    stems: StagePayload
    weights: dict[str, list[float]]
    grips: list[Grip]
    caption: list[str]
    ratio: float  # of width to height, inside the axes


class Games(TypedDict):
    counts: list[int]
    most: int


class Factor(TypedDict):
    dot: int
    text: str
    event: bool
    soFar: str


class Factors(TypedDict):
    shown: list[Factor]
    more: bool


class Rivals(TypedDict):
    rows: list[list[str]]  # a curve's uid and name, then its figures
    copies: Copies
    sizes: list[tuple[Copies, str]]


class Extras(TypedDict, total=False):
    games: Games
    factors: Factors
    rivals: Rivals
    again: str  # the label of a button that draws another sample


@dataclass(frozen=True)
class Page:
    """`text` holds no user's words, and **marks** its terms. `met` says which goals hold at this moment.

    `lacks` says why this is the example's page, where the user's data were asked for.
    """

    text: Sequence[str]
    formula: Formula
    reading: str
    plots: list[Plot]
    tiles: Sequence[Tile] = ()
    met: Sequence[bool] = ()
    note: str = ""
    extra: Extras = field(default_factory=Extras)
    lacks: str = ""


class LessonPayload(TypedDict):
    lessons: list[tuple[str, str, bool]]  # each one's name, its tab's text, and whether it is done
    number: int
    desk: str
    title: str
    about: str
    steps: tuple[str, ...]
    step: int
    goals: list[tuple[str, bool]]
    moral: str
    atWork: tuple[str, str]
    own: bool | None  # whether the user's data were asked for; None if the lesson takes none
    lacks: str  # why the example is shown in their place
    page: Page


_Scales = TypedDict("_Scales", {"Probability": Place, "Odds": Place, "Log-odds": Place}, total=False)


class Moves(_Scales, total=False):
    """A lesson's controls. Each `Place` is a grip's."""

    step: Annotated[int, Interval(ge=0, le=4)]
    games: Annotated[list[Annotated[int, Interval(ge=0, le=MOST_GAMES)]], Len(2, 2)]
    copies: Copies
    keep: bool
    probe: Place
    midpoint: Place
    steepness: Place
    tip: Place
    outlier: Place
    far: Place
    event: Place
    other: Place
    case: Place
    split: Place
    terms: Place
    penalty: Place
    again: bool


class LessonMessage(Moves, total=False):
    lesson: Annotated[int, Interval(ge=1, le=7)]
    own: bool
    desk: str
    reset: bool
