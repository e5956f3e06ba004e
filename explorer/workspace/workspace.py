"""All that a visitor has chosen, as one value. Whatever is shown derives from it.

The names of these fields, and of their parts' fields, are the keys in saved files: see `saved.py`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from explorer.data.drawing import blank
from explorer.data.reading import load
from explorer.data.reading.record import ReadRecord, load_as_recorded
from explorer.data.spec import Spec
from explorer.data.table import ReadOptions, Table
from explorer.errors import InputError
from explorer.workspace.scene import Scene, Source, drawing_scene, example_scene


@dataclass(frozen=True)
class File:
    name: str
    options: ReadOptions = field(default_factory=ReadOptions)
    content: bytes = field(default=b"", repr=False)


@dataclass(frozen=True)
class Answer:
    """A question about these `values` of a column, to which the answer was to leave them as they are."""

    question: Literal["shape", "code", "nil", "groups"]
    column: str | None = None
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class EarlierLayout:
    """What was chosen under another sheet, header row, separator or encoding. It returns when they do."""

    layout: tuple[str | None, int | None, str | None, str | None]
    options: ReadOptions
    scene: Scene
    guess: Spec | None = None


@dataclass(frozen=True)
class Upload:
    """`guess` is the model that was proposed. A file from a saved analysis has the `record` of its reading."""

    file: File
    record: ReadRecord | None = None
    guess: Spec | None = None
    answers: tuple[Answer, ...] = ()
    earlier: tuple[EarlierLayout, ...] = ()

    def read(self) -> Table:
        file = self.file
        if self.record:
            return load_as_recorded(file.content, file.name, file.options, self.record)
        table = load(file.content, file.name, file.options)
        if table.frame.shape[1] < 2:
            raise InputError(
                "It has only one column, and a model needs an outcome and a predictor. "
                "If it should have more, choose the separator on the Data page."
            )
        return table


@dataclass(frozen=True)
class Course:
    """`ticks` are the goals that were met, as (lesson, goal). `own` runs the lessons on the visitor's data."""

    ticks: frozenset[tuple[int, int]] = frozenset()
    own: bool = False


@dataclass(frozen=True)
class Workspace:
    """`parked` holds the other sources as they were left, the latest first. `new_rows` is a file to score."""

    scene: Scene = field(default_factory=example_scene)
    parked: tuple[Scene, ...] = ()
    upload: Upload | None = None
    new_rows: File | None = None
    course: Course = field(default_factory=Course)

    @property
    def files(self) -> list[File]:
        return [one for one in (self.upload and self.upload.file, self.new_rows) if one]


def showing(workspace: Workspace, scene: Scene) -> Workspace:
    """The scene that is left is parked, so that changing the source loses nothing."""
    others = (one for one in (workspace.scene, *workspace.parked) if one.slot != scene.slot)
    return replace(workspace, scene=scene, parked=tuple(others))


def with_source(workspace: Workspace, source: Source, predictors: int | None = None) -> Workspace:
    """A source as it was left, with the open lesson. One and two `predictors` are separate drawings."""
    known = (
        *(workspace.scene, *workspace.parked),
        *(example_scene(), Scene("Upload", Spec("")), drawing_scene(blank(1)), drawing_scene(blank(2))),
    )
    scene = next(one for one in known if one.source == source and predictors in (None, one.slot[1]))
    return showing(workspace, replace(scene, lesson=workspace.scene.lesson))


def with_course(
    workspace: Workspace, lesson: int, own: bool, ticks: Iterable[tuple[int, int]] = ()
) -> Workspace:
    """The open lesson, whose data it runs on, and any more goals that were met."""
    course = Course(workspace.course.ticks.union(ticks), own)
    return replace(workspace, scene=replace(workspace.scene, lesson=lesson), course=course)
