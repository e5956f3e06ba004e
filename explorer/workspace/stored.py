"""What links and saved files share: JSON checked against the types, and what the types cannot say."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from explorer.data.examples import EXAMPLES, MAX_SIZE
from explorer.data.spec import Spec
from explorer.workspace.scene import Scene, table_of

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")


def from_json(kind: type[T], text: bytes) -> T:
    """Raises ValueError for an unknown key or a value of another type. An absent key takes its default."""
    return adapter(kind).validate_json(b"[" + text + b"]", strict=True)[0]  # type: ignore[arg-type]


@cache
def adapter(kind: type) -> "TypeAdapter[Any]":
    """For a tuple of one `kind`, since a dataclass or a TypedDict takes no configuration of its own."""
    from pydantic import ConfigDict, TypeAdapter  # slow to import, and the first screen can do without it

    config = ConfigDict(extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)
    return TypeAdapter(tuple[kind], config=config)  # type: ignore[valid-type]


def check_scene(scene: Scene, uploaded: Collection[str] = ()) -> None:
    """Raises ValueError unless values are in range and columns exist. `uploaded` are the upload's columns."""
    recipe, drawing = scene.recipe, scene.drawing
    need(scene.example in EXAMPLES if scene.source == "Example" else not scene.example)
    need(2 <= recipe.size <= MAX_SIZE and 0 <= recipe.overlap <= 1 and 0.01 <= recipe.share <= 0.99)
    need(
        recipe.seed >= 0 and len(drawing.rulers) in (1, 2) and drawing.with_points(drawing.points) == drawing
    )
    need(all(1e-50 < one.step < 1e50 and abs(one.low) < 1e12 * one.step for one in drawing.rulers))
    if scene.source == "Upload" and not uploaded:
        return need(scene.spec == Spec("") and not scene.pinned)
    if scene.source != "Upload":
        uploaded = list(table_of(replace(scene, recipe=replace(recipe, size=2))).frame.columns)
    need(set(scene.judging.columns) <= set(uploaded))
    shape = EXAMPLES[scene.example].spec.shape if scene.example else None
    for spec in filter(None, (scene.spec, scene.pinned)):
        roles = [spec.outcome, *spec.predictors]
        need(set(spec.columns) <= set(uploaded) and len(set(roles)) == len(roles))
        need(all(set(pair) <= set(spec.predictors) for pair in spec.interactions))
        need(scene.source == "Upload" or spec.shape == shape)
        need(scene.source != "Draw" or (roles == list(drawing.spec.columns) and not spec.categorical))
        need(scene.source != "Draw" or not spec.holdout)
    return None


def need(condition: object) -> None:
    if not condition:
        raise ValueError
