"""What Python and `web/fit` send each other."""

from typing import Annotated, Literal, NotRequired

from annotated_types import Gt, Interval, Len
from typing_extensions import TypedDict

from explorer.data.drawing import GRID, MAX_POINTS
from explorer.present.charts import Json, Points
from explorer.present.slider import Cells, Stops
from explorer.workspace.scene import Handles, Panel

Kind = Literal["curve", "field", "score"]
Place = Annotated[list[float], Len(2, 2)]
_OnGrid = Annotated[int, Interval(ge=0, le=GRID)]


class Markers(TypedDict):
    across: list[float]
    up: list[float]
    events: list[int]
    sizes: NotRequired[list[float]]  # radii, as shares of the largest
    plain: NotRequired[bool]  # grey, showing no class


class Basis(TypedDict):
    """Any score is a column of a `basis` times a frame's `weights`, so the browser needs no design matrix."""

    basis: list[list[float]]


class StageDots(Markers, Basis):
    pass


class Grid(Basis):
    nodes: list[list[float]]
    blends: NotRequired[list[list[list[float]]]]  # by axis, anchor and node; the basis is then at the anchors


class StagePayload(TypedDict, total=False):
    kind: Kind
    picture: Json
    dots: StageDots
    grid: Grid
    gaps: bool  # the curve breaks between a category's levels


class Product(TypedDict):
    factors: list[tuple[int, str, bool]]  # the point's position, its factor, and whether it is an event
    equals: str
    total: str


class Costs(TypedDict, total=False):
    heights: list[int]  # by point, in hundredths of the strip
    texts: list[str]
    against: int  # the frame that these are compared with
    focus: tuple[int, str]  # the point that the sentence names, and its label


class Candidate(TypedDict):
    name: str
    text: str
    length: float  # of its bar, from 0 to 1
    weights: NotRequired[list[float]]  # the curve so far has none
    kept: NotRequired[bool]


class Trial(TypedDict):
    title: str
    measure: str
    rows: list[Candidate]


class SharesPayload(Basis):
    across: list[float]
    up: list[float]


class FramePayload(Cells, total=False):
    title: str
    sentence: str
    step: int
    reported: bool
    value: float  # on the climb’s chart
    logLikelihood: str
    weights: list[float]
    likelihood: str  # where it is large enough to read
    equation: str
    trial: Trial
    costs: Costs
    product: Product
    boundaryTexts: list[str]
    place: Place  # on the surface
    rejectedPlaces: list[Place]


class ScoredStops(Stops):
    scores: list[float]


class SurfacePayload(TypedDict):
    figure: Json
    pair: list[int]
    terms: list[str]
    note: str


class CanvasPayload(TypedDict):
    points: list[tuple[int, int, int]]
    rulers: list[tuple[float, float]]
    grid: int
    most: int
    spread: float
    curved: bool | None  # None for terms that were chosen by hand


class Pin(TypedDict):
    weights: list[float]
    text: str
    place: NotRequired[Place]


class FitPayload(StagePayload, total=False):
    id: str  # a new one starts the player afresh
    subject: str
    classes: tuple[str, str]
    event: str
    note: str
    advice: str  # in place of a fit, on a canvas with too few points
    frames: list[FramePayload]
    stops: ScoredStops
    cutoff: float
    follows: bool  # it has no counts or slider, and follows a cutoff that is set elsewhere
    climb: Json
    penalised: bool  # what is climbed is the log-likelihood less a penalty
    band: Points
    strip: tuple[float, float]  # the part of the upright axis that holds the costs
    shares: SharesPayload
    meaning: str
    ending: str  # how the climb came to the fit
    panels: list[Panel]
    moved: bool  # the start is not the usual one
    upload: str  # tells one file from another
    surface: SurfacePayload
    solvers: list[tuple[str, str]]
    solver: str
    rates: list[tuple[str, str]]
    rate: float | None
    canTry: bool
    falls: bool
    hand: Handles | None
    pins: list[Pin]
    canvas: CanvasPayload
    live: bool  # in the middle of a stroke


class FitMessage(TypedDict, total=False):
    cutoff: Annotated[float, Interval(ge=0, le=1)]
    solver: Literal["search", "gradient", "newton"]
    rate: Annotated[float, Gt(0)] | None
    panels: Annotated[list[Panel], Len(0, 2)]
    reset: bool
    pair: Annotated[list[int], Len(2, 2)]
    place: Place  # on the surface, to start from
    hand: Handles | None
    pin: Handles
    carryOn: bool
    points: Annotated[list[tuple[_OnGrid, _OnGrid, int]], Len(0, MAX_POINTS)]
    curved: bool
    stroke: float  # the points of one stroke are one step to undo
    live: bool
