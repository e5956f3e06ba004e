"""Everything that a visitor has chosen, as one plain value. All that is shown derives from it and the upload."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from explorer.cutoff.policy import CutoffPolicy
from explorer.data.drawing import MAX_POINTS, Drawing, ruler_for
from explorer.data.examples import EXAMPLES, GENERATED, Recipe, example_table, generate
from explorer.data.spec import Spec
from explorer.data.table import Table
from explorer.results.model import Model
from explorer.results.trace import Trace, run_trace, solvers_for

Source = Literal["Example", "Upload", "Draw"]


@dataclass(frozen=True)
class Scene:
    """`solver` and `learning_rate` are None for the default; `start` is by term, in the user's units."""

    source: Source
    spec: Spec
    example: str = ""
    recipe: Recipe = field(default_factory=Recipe)
    drawing: Drawing = field(default_factory=Drawing)
    solver: str | None = None
    learning_rate: float | None = None
    start: tuple[float, ...] | None = None
    cutoff: float = 0.5
    policy: CutoffPolicy = field(default_factory=CutoffPolicy)
    lesson: int = 1


def example_scene(name: str = "offer") -> Scene:
    return Scene("Example", EXAMPLES[name].spec, name, start=EXAMPLES[name].start)


def drawing_scene(drawing: Drawing) -> Scene:
    return Scene("Draw", drawing.spec, drawing=drawing)


def table_of(scene: Scene) -> Table:
    """The table of an example or a drawing."""
    if scene.source == "Draw":
        return scene.drawing.table()
    return generate(scene.recipe) if scene.example == GENERATED else example_table(scene.example)


def with_spec(scene: Scene, spec: Spec) -> Scene:
    """The scene with another model, less every setting that named a predictor which is gone."""
    predictors = tuple(name for name in spec.predictors if name not in (spec.outcome, spec.size_column))
    spec = replace(
        spec,
        predictors=predictors,
        interactions=tuple(pair for pair in spec.interactions if set(pair) <= set(predictors)),
        transforms=tuple(
            pair for pair in spec.transforms if pair[0] in predictors and pair[0] not in spec.categorical
        ),
    )
    return scene if spec == scene.spec else replace(scene, spec=spec, start=None)


def without_edits(spec: Spec, column: str) -> Spec:
    """`spec` less what it says about the values of a column that now reads differently."""
    return replace(
        spec,
        reference=tuple(pair for pair in spec.reference if pair[0] != column),
        merges=tuple(pair for pair in spec.merges if pair[0] != column),
        transforms=tuple(pair for pair in spec.transforms if pair[0] != column),
        filters=tuple(rule for rule in spec.filters if rule.column != column),
    )


def can_draw(model: Model) -> bool:
    """Whether the model's rows fit on the canvas: one or two numeric predictors, one case a row."""
    predictors = model.sample.predictors
    small = model.cases.trials is None and model.cases.rows <= MAX_POINTS
    return small and len(predictors) in (1, 2) and not any(one.levels for one in predictors)


def as_drawing(model: Model) -> Drawing:
    """The model's rows as points to edit, in their own names and units."""
    sample = model.sample
    rulers = tuple(ruler_for(one.name, sample.values[one.name]) for one in sample.predictors)
    places = [np.round((sample.values[ruler.name] - ruler.low) / ruler.step) for ruler in rulers]
    up = places[1] if len(places) == 2 else np.zeros(len(sample.events))
    drawing = Drawing(rulers, (), model.spec.outcome, sample.event, sample.non_event)
    return drawing.with_points(zip(places[0], up, sample.events, strict=True))


def trace_of(model: Model, scene: Scene, solver: str | None = None) -> Trace:
    """The climb that a scene asks for, or another solver's from the same start. What does not apply is ignored."""
    start = scene.start if scene.start and len(scene.start) == model.cases.terms else None
    return run_trace(model, solver or chosen_solver(model, scene), start, scene.learning_rate)


def chosen_solver(model: Model, scene: Scene) -> str:
    offered = solvers_for(model)
    return scene.solver if scene.solver in offered else "search" if "search" in offered else "newton"
