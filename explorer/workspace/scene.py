"""One source of data with all that was chosen for it. Its fields are the keys in links and saved files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

import numpy as np
from annotated_types import Gt, Interval, Len

from explorer.cutoff.policy import CutoffPolicy
from explorer.data.drawing import MAX_POINTS, Drawing, ruler_for
from explorer.data.examples import EXAMPLES, GENERATED, OPENING, Recipe, example_table, generate
from explorer.data.spec import Holdout, Spec
from explorer.data.table import Table
from explorer.results.bends import best_bend
from explorer.results.handles import can_try
from explorer.results.judging import CaseSet, Scorer
from explorer.results.model import Model
from explorer.results.trace import Trace, run_trace, solvers_for
from explorer.workspace.judging import Judging, among, marker_threshold

Source = Literal["Example", "Upload", "Draw"]
# The places of the two or three handles that set a curve by hand.
Handles = Annotated[tuple[tuple[float, float], ...], Len(2, 3)]
MOST_PINS = 6
Panel = Literal["solvers", "comparison"]
# By the number of coefficients, the rows on which Search takes about a second.
_MOST_ROWS_TO_SEARCH = {1: 500_000, 2: 500_000, 3: 250_000}


@dataclass(frozen=True)
class Scene:
    """`solver` and `learning_rate` are None for the default; `start` is by term, in the user's units.

    pinned   the model that the current one is compared with
    handles  the curve that is being tried by hand, and `pins` the attempts that were kept
    pair     the terms that the likelihood's surface is drawn over
    panels   what is open on the Fit page; None until the visitor opens or closes one
    by_size  effects are listed from the largest down, and not in the model's order
    optimism was asked for, which matters where it is too slow to work out unasked
    case     by predictor, what was typed to get one prediction; a date is its day's number from 1 January of year 1
    """

    source: Source
    spec: Spec
    example: str = ""
    recipe: Recipe = field(default_factory=Recipe)
    drawing: Drawing = field(default_factory=Drawing)
    solver: str | None = None
    learning_rate: Annotated[float, Gt(0)] | None = None
    start: tuple[float, ...] | None = None
    cutoff: Annotated[float, Interval(ge=0, le=1)] = 0.5
    policy: CutoffPolicy = field(default_factory=CutoffPolicy)
    lesson: Annotated[int, Interval(ge=1, le=7)] = 1
    pinned: Spec | None = None
    handles: Handles | None = None
    pins: Annotated[tuple[Handles, ...], Len(0, MOST_PINS)] = ()
    pair: tuple[int, int] = (0, 1)
    case: tuple[tuple[str, str | float], ...] = ()
    panels: tuple[Panel, ...] | None = None
    by_size: bool = False
    optimism: bool = False
    judging: Judging = field(default_factory=Judging)

    @property
    def slot(self) -> tuple[Source, int]:
        """A workspace keeps one scene in each."""
        return self.source, len(self.drawing.rulers)


def example_scene(name: str = OPENING) -> Scene:
    return Scene("Example", EXAMPLES[name].spec, name, start=EXAMPLES[name].start)


def drawing_scene(drawing: Drawing) -> Scene:
    return Scene("Draw", drawing.spec, drawing=drawing)


def table_of(scene: Scene) -> Table:
    """The table of an example or a drawing."""
    if scene.source == "Draw":
        return scene.drawing.table()
    return generate(scene.recipe) if scene.example == GENERATED else example_table(scene.example)


def with_spec(scene: Scene, spec: Spec) -> Scene:
    """The scene with another model, less any interaction of a predictor which is gone. Its own settings wait for it."""
    predictors = tuple(name for name in spec.predictors if name not in (spec.outcome, spec.size_column))
    spec = replace(
        spec,
        predictors=predictors,
        interactions=tuple(pair for pair in spec.interactions if set(pair) <= set(predictors)),
        transforms=tuple(pair for pair in spec.transforms if pair[0] not in spec.categorical),
    )
    if (spec.outcome, predictors) != (scene.spec.outcome, scene.spec.predictors):
        scene = replace(scene, handles=None, pins=(), pair=(0, 1))
    if scene.drawing.curved and (spec.transforms, spec.interactions) != (
        scene.spec.transforms,
        scene.spec.interactions,
    ):
        scene = replace(scene, drawing=replace(scene.drawing, curved=False))  # terms chosen by hand stay
    usable = set(scene.judging.columns) - {spec.outcome, spec.size_column}
    scene = replace(scene, judging=among(scene.judging, {name: name for name in usable}))
    if scene.pinned and spec.holdout != scene.spec.holdout:  # the two are only ever compared on one split
        scene = replace(scene, pinned=replace(scene.pinned, holdout=spec.holdout))
    return scene if spec == scene.spec else replace(scene, spec=spec, start=None)


def with_test_set(scene: Scene, holdout: Holdout | None, cases: CaseSet) -> Scene:
    return replace(
        with_spec(scene, replace(scene.spec, holdout=holdout)), judging=replace(scene.judging, cases=cases)
    )


def with_curve(scene: Scene, curved: bool) -> Scene:
    """A drawing with a straight boundary, or with the curved one that its points call for."""
    drawing = replace(scene.drawing, curved=curved)
    spec = best_bend(drawing, scene.spec) if curved else replace(scene.spec, transforms=(), interactions=())
    return replace(with_spec(scene, spec), drawing=drawing)


def with_points(scene: Scene, points: Iterable[Sequence[int]]) -> Scene:
    """A point that is only moved leaves the terms alone, so the boundary does not jump under the pointer."""
    drawn = replace(scene, drawing=scene.drawing.with_points(points), start=None)
    moved = len(drawn.drawing.points) == len(scene.drawing.points)
    return with_curve(drawn, True) if scene.drawing.curved and not moved else drawn


def with_cutoff(scene: Scene, cutoff: float, typed: float | None = None) -> Scene:
    """A cutoff that comes from no rule. One that was `typed` in the predictor's units is shown as it was typed."""
    policy = replace(scene.policy, rule=None, typed=scene.policy.typed if typed is None else typed)
    return replace(scene, cutoff=min(1.0, max(0.0, float(cutoff))), policy=policy)


def threshold_of(scene: Scene, scorer: Scorer) -> tuple[float, CutoffPolicy]:
    """The cutoff as a score, and how it was chosen. The model and the marker each have their own."""
    if isinstance(scorer, Model) or not scene.judging.marker:
        return scene.cutoff, scene.policy
    return marker_threshold(scorer, scene.judging.marker, scene.policy)


def suited(scene: Scene, model: Model) -> Scene:
    """The scene less what this model cannot show for now, such as handles while a predictor is bent."""
    terms = model.cases.terms if can_try(model) else 0
    return replace(
        scene,
        handles=scene.handles if len(scene.handles or ()) == terms else None,
        pins=tuple(pin for pin in scene.pins if len(pin) == terms),
        pair=scene.pair if len({*scene.pair} & {*range(model.cases.terms)}) == 2 else (0, 1),
    )


def can_draw(model: Model) -> bool:
    """Whether the model's rows fit on the canvas: one or two numeric predictors, one case a row."""
    predictors = model.sample.predictors
    small = model.cases.trials is None and model.cases.rows <= MAX_POINTS
    return small and len(predictors) in (1, 2) and not any(one.levels for one in predictors)


def on_canvas(scene: Scene, model: Model) -> Scene:
    """The model's rows as points to edit, in their own names and units, with the scene's cutoff and solver."""
    sample = model.sample
    rulers = tuple(ruler_for(one.heading, sample.values[one.name]) for one in sample.predictors)
    places = [
        np.round((x - ruler.low) / ruler.step)
        for x, ruler in zip(sample.values.values(), rulers, strict=True)
    ]
    up = places[1] if len(places) == 2 else np.zeros(len(sample.events))
    drawing = Drawing(rulers, (), model.outcome_name, sample.event, sample.non_event)
    drawing = drawing.with_points(zip(places[0], up, sample.events, strict=True))
    return replace(
        scene,
        source="Draw",
        example="",
        spec=drawing.spec,
        drawing=drawing,
        start=None,
        pinned=None,
        judging=Judging(),
    )


def trace_of(model: Model, scene: Scene, solver: str | None = None) -> Trace:
    """The climb that a scene asks for, or another solver's from the same start. What does not apply is ignored."""
    start = scene.start if scene.start and len(scene.start) == model.cases.terms else None
    return run_trace(model, solver or chosen_solver(model, scene), start, scene.learning_rate)


def chosen_solver(model: Model, scene: Scene) -> str:
    if scene.solver in solvers_for(model):
        return scene.solver
    return "search" if model.cases.rows <= _MOST_ROWS_TO_SEARCH.get(model.cases.terms, 0) else "newton"


def usual_start(scene: Scene) -> tuple[float, ...] | None:
    """An example's own start, while its model is the example's."""
    example = EXAMPLES.get(scene.example)
    return example.start if example and example.spec == scene.spec else None


def open_panels(scene: Scene) -> tuple[Panel, ...]:
    """A scene that has chosen a solver shows it, unless it says otherwise."""
    if scene.panels is None:
        return ("solvers",) if scene.solver else ()
    return scene.panels
