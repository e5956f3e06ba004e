"""The transitions that read a file. Each raises InputError if it cannot be read, and so changes nothing."""

from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

from explorer.data.columns import kind_of
from explorer.data.matching import headings_for
from explorer.data.reading.loading import read_source
from explorer.data.spec import Spec
from explorer.data.table import ReadOptions, Table
from explorer.errors import InputError
from explorer.results.first_model import guess_spec
from explorer.workspace.carrying import Lost, carried
from explorer.workspace.saved import from_saved, is_saved
from explorer.workspace.scene import Scene
from explorer.workspace.workspace import EarlierLayout, File, Upload, Workspace, showing, with_source

# The options that can change every column, and those that name the columns that they apply to.
LAYOUT = ("sheet", "header_row", "separator", "encoding")
_BY_COLUMN = ("numeric", "limits", "zeros", "text", "keep_na")


@dataclass(frozen=True, eq=False)
class Loaded:
    """A workspace and its upload's table. `carried` says that choices came from another file, but for the `lost`."""

    workspace: Workspace
    table: Table | None
    carried: bool = False
    lost: tuple[Lost, ...] = ()


def opened(path: str | PathLike[str]) -> Loaded:
    """A table or a saved analysis on disk."""
    name, content = read_source(path)
    try:
        return with_file(Workspace(), None, File(name, content=content))
    except InputError as error:
        raise InputError(f"“{name}” was not loaded. {error}") from None


def with_file(workspace: Workspace, old: Table | None, file: File) -> Loaded:
    """A saved analysis replaces the workspace. A table like the `old` one takes over its choices."""
    if is_saved(file):
        return Loaded(*from_saved(file.content))
    workspace = with_source(workspace, "Upload")
    if workspace.upload is None or old is None:
        return afresh(workspace, file)
    theirs = workspace.upload.file.options
    own = {name: getattr(file.options, name) for name in (*LAYOUT, "language")}
    options = replace(theirs, **own, decimal=file.options.decimal or theirs.decimal)
    upload, table = _read_like(Upload(replace(file, options=options)), theirs, old)
    loaded = _moved(workspace, old, upload, table, same_rows=False)
    return loaded or afresh(workspace, file, table if upload.file == file else None)


def afresh(workspace: Workspace, file: File, table: Table | None = None) -> Loaded:
    """With a guess at the model, and no other choice."""
    table = table or Upload(file).read()
    scene = Scene("Upload", guess_spec(table), lesson=workspace.scene.lesson)
    return Loaded(replace(showing(workspace, scene), upload=Upload(file, guess=scene.spec)), table)


def layout_only(file: File) -> File:
    """The file with nothing chosen but where its table is."""
    return replace(
        file, options=ReadOptions(**{one: getattr(file.options, one) for one in (*LAYOUT, "language")})
    )


def with_reading(workspace: Workspace, old: Table, **changes: Any) -> Loaded:
    """The upload read with other `ReadOptions`."""
    upload = workspace.upload
    assert upload is not None
    if "sheet" in changes:
        changes = dict.fromkeys((*LAYOUT, "decimal")) | changes
    file = replace(upload.file, options=replace(upload.file.options, **changes))
    table = Upload(file).read()
    here, there = _layout(old), _layout(table)
    if earlier := next((one for one in upload.earlier if one.layout == there), None):
        upload = replace(upload, file=replace(file, options=earlier.options), record=None)
        table = table if upload.file == file else upload.read()
        scene = replace(earlier.scene, lesson=workspace.scene.lesson)
        loaded = Loaded(replace(workspace, scene=scene, upload=upload), table)
    else:
        same_rows = old.reading.sheet == table.reading.sheet
        moved = _moved(workspace, old, Upload(file), table, same_rows)
        loaded = replace(moved, carried=not same_rows) if moved else afresh(workspace, layout_only(file))
    assert workspace.upload and loaded.workspace.upload
    left = EarlierLayout(here, workspace.upload.file.options, workspace.scene)
    others = tuple(one for one in (left, *upload.earlier) if one.layout != there)
    # A column that changes its kind here was asked to.
    lost = tuple(one for one in loaded.lost if loaded.carried or one.choice != "kind")
    upload = replace(loaded.workspace.upload, earlier=others)
    return replace(loaded, workspace=replace(loaded.workspace, upload=upload), lost=lost)


def with_kind(workspace: Workspace, table: Table, column: str, numeric: bool) -> Loaded:
    """Numbers become codes in the model alone, unless their text says more. Text is read again as numbers."""

    def marked(spec: Spec) -> Spec:
        others = tuple(name for name in spec.categorical if name != column)
        return replace(spec, categorical=others if numeric else (*others, column))

    scene = replace(workspace.scene, spec=marked(workspace.scene.spec))
    workspace, upload = replace(workspace, scene=scene), workspace.upload
    if upload and scene.source == "Upload":
        options, name = upload.file.options, {column}
        if numeric and column in options.text:
            return with_reading(workspace, table, text=options.text - name)
        if numeric and kind_of(table.frame[column]) == "category":
            return with_reading(workspace, table, numeric=options.numeric | name)
        if not numeric and column in options.numeric | options.limits:
            return with_reading(
                workspace, table, numeric=options.numeric - name, limits=options.limits - name
            )
        if not numeric and column in table.written:
            return with_reading(workspace, table, text=options.text | name)
    scene, lost = carried(scene, table.frame, table.frame, same_rows=True)
    return Loaded(replace(workspace, scene=scene), None, lost=lost)


def _layout(table: Table) -> tuple[Any, ...]:
    return tuple(getattr(table.reading, name) for name in LAYOUT)


def _read_like(upload: Upload, theirs: ReadOptions, old: Table) -> tuple[Upload, Table]:
    """Read as detected, or with the layout that was chosen for the `old` table if that finds all its columns."""
    file, chosen = upload.file, {name: getattr(theirs, name) for name in LAYOUT}
    # Bytes that are valid UTF-8 are hardly ever anything else.
    with suppress(UnicodeDecodeError):
        file.content[:1_000_000].decode() if chosen["encoding"] else None
        chosen["encoding"] = None
    chosen = {
        name: value for name, value in (chosen | {"sheet": old.reading.sheet}).items() if value is not None
    }
    if chosen and file.options == replace(file.options, sheet=None, header_row=None, separator=None):
        with suppress(InputError):
            alike = Upload(replace(file, options=replace(file.options, **chosen)))
            table = alike.read()
            if len(headings_for(old.frame.columns, table.frame.columns)) == old.frame.shape[1]:
                return alike, table
    return upload, upload.read()


def _moved(workspace: Workspace, old: Table, upload: Upload, table: Table, same_rows: bool) -> Loaded | None:
    """The choices on `table`, which `upload` gave. None if it is unlike the old one, or nothing is worth keeping."""
    before, scene = workspace.upload, workspace.scene
    assert before is not None
    names = headings_for(old.frame.columns, table.frame.columns)
    if scene.spec.outcome not in names and 2 * len(names) <= old.frame.shape[1]:
        return None
    options = upload.file.options
    renamed = replace(
        options,
        **{
            one: frozenset(names[name] for name in getattr(options, one) if name in names)
            for one in _BY_COLUMN
        },  # type: ignore[arg-type]
        missing_codes=tuple((names[name], codes) for name, codes in options.missing_codes if name in names),
    )
    if renamed != options:
        upload = Upload(replace(upload.file, options=renamed))
        table = upload.read()
    guess = None if table.frame.columns.equals(old.frame.columns) else guess_spec(table)
    moved, lost = carried(scene, old.frame, table.frame, same_rows, guess)
    untouched = scene == Scene("Upload", before.guess or scene.spec, lesson=scene.lesson) and before.guess
    if lost and untouched and not before.answers and upload.file == layout_only(upload.file):
        return None
    answers = tuple(
        replace(one, column=one.column and names[one.column])
        for one in before.answers
        if one.column is None or one.column in names
    )
    upload = replace(upload, guess=before.guess, answers=answers)
    return Loaded(replace(workspace, scene=moved, upload=upload), table, carried=True, lost=lost)
