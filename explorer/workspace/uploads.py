"""The transitions that read a file. Each raises InputError if it cannot be read, and so changes nothing."""

import codecs
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any, Literal

from explorer.data.cells.categories import folded
from explorer.data.columns import kind_of
from explorer.data.matching import headings_for
from explorer.data.outcome import listed_values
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
    """A workspace and its upload's table, with what there is to tell of the change.

    news  choices were carried to another "file" or "sheet", but for the `lost`; or the table was too "unlike"
    """

    workspace: Workspace
    table: Table | None
    news: Literal["file", "sheet", "unlike"] | None = None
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
    loaded = _taken_over(workspace, old, file)
    if loaded is None:
        return replace(afresh(workspace, file), news=None if _is_untouched(workspace) else "unlike")
    assert loaded.workspace.upload is not None
    earlier, lost = _other_sheets(workspace, old, file)
    upload = replace(loaded.workspace.upload, earlier=earlier)
    return replace(loaded, workspace=replace(loaded.workspace, upload=upload), lost=loaded.lost + lost)


def afresh(workspace: Workspace, file: File) -> Loaded:
    """With a guess at the model, and no other choice."""
    table = Upload(file).read()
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
    there = _layout(table)
    if earlier := next((one for one in upload.earlier if one.layout == there), None):
        upload = replace(
            upload, file=replace(file, options=earlier.options), record=None, guess=earlier.guess
        )
        table = table if upload.file == file else upload.read()
        scene = replace(earlier.scene, lesson=workspace.scene.lesson)
        loaded = Loaded(replace(workspace, scene=scene, upload=upload), table)
    else:
        same_rows = old.reading.sheet == table.reading.sheet
        moved = _moved(workspace, old, Upload(file), table, same_rows)
        loaded = (
            replace(moved, news=None if same_rows else "sheet")
            if moved
            else afresh(workspace, layout_only(file))
        )
    assert loaded.workspace.upload is not None
    others = tuple(one for one in (_left(workspace, old), *upload.earlier) if one.layout != there)
    # A column that changes its kind here was asked to.
    lost = tuple(one for one in loaded.lost if loaded.news or one.choice != "kind")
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


def _taken_over(workspace: Workspace, old: Table, file: File) -> Loaded | None:
    """The choices on a new file: in the old sheet and layout if they give a like table, and else as detected."""
    assert workspace.upload is not None
    theirs, own = workspace.upload.file.options, file.options
    detected = replace(theirs, **{name: getattr(own, name) for name in (*LAYOUT, "language")})
    detected = replace(detected, decimal=own.decimal or theirs.decimal)
    chosen: dict[str, Any] = {name: getattr(theirs, name) for name in LAYOUT} | {"sheet": old.reading.sheet}
    with suppress(UnicodeDecodeError):
        codecs.getincrementaldecoder("utf-8")().decode(file.content[:1_000_000])
        chosen["encoding"] = None  # bytes that are valid UTF-8 are hardly ever anything else
    chosen = {name: value for name, value in chosen.items() if getattr(own, name) is None}

    def tried(options: ReadOptions) -> Loaded | None:
        upload = Upload(replace(file, options=options))
        return _moved(workspace, old, upload, upload.read(), same_rows=False)

    if (alike := replace(detected, **chosen)) != detected:
        with suppress(InputError):
            if loaded := tried(alike):
                return loaded
    loaded = tried(detected)
    if loaded and loaded.table and old.reading.sheet and len(loaded.table.reading.sheets or ()) > 1:
        return replace(loaded, lost=(Lost("sheet", old.reading.sheet), *loaded.lost))
    return loaded


def _other_sheets(
    workspace: Workspace, old: Table, file: File
) -> tuple[tuple[EarlierLayout, ...], tuple[Lost, ...]]:
    """What was chosen on a workbook's other sheets, for a new copy of it. Each carries over whole or not at all."""
    upload, kept, lost = workspace.upload, list[EarlierLayout](), list[Lost]()
    assert upload is not None
    for one in (one for one in upload.earlier if one.layout[0] != old.reading.sheet):
        there = Upload(replace(upload.file, options=one.options), guess=one.guess)
        before, loaded = replace(workspace, scene=one.scene, upload=there), None
        if _is_untouched(before):
            continue
        with suppress(InputError):
            loaded = _taken_over(before, there.read(), file)
        if loaded and loaded.table and not loaded.lost:
            kept.append(_left(loaded.workspace, loaded.table))
        else:
            lost.append(Lost("other sheet", str(one.layout[0])))
    return tuple(kept), tuple(lost)


def _left(workspace: Workspace, table: Table) -> EarlierLayout:
    upload = workspace.upload
    assert upload is not None
    return EarlierLayout(_layout(table), upload.file.options, workspace.scene, upload.guess)


def _is_untouched(workspace: Workspace) -> bool:
    """Whether nothing was chosen since the guess."""
    upload, scene = workspace.upload, workspace.scene
    assert upload is not None
    guessed = upload.guess and scene == Scene(
        "Upload", upload.guess, lesson=scene.lesson, panels=scene.panels
    )
    return bool(guessed) and not upload.answers and upload.file == layout_only(upload.file)


def _has_outcome(spec: Spec, old: Table, new: Table, names: dict[str, str]) -> bool:
    """A heading such as "status" is common, so the column must also hold one of the same values."""
    if spec.outcome not in names:
        return False
    before, now = (
        set(map(folded, listed_values(one)))
        for one in (old.frame[spec.outcome], new.frame[names[spec.outcome]])
    )
    return spec.counts_events or bool(before & now)


def _moved(workspace: Workspace, old: Table, upload: Upload, table: Table, same_rows: bool) -> Loaded | None:
    """The choices on `table`, which `upload` gave. None if it is unlike the old one, or nothing is worth keeping."""
    before, scene = workspace.upload, workspace.scene
    assert before is not None
    names = headings_for(old.frame.columns, table.frame.columns)
    if 2 * len(names) <= old.frame.shape[1] and not _has_outcome(scene.spec, old, table, names):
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
    if lost and _is_untouched(workspace):
        return None
    answers = tuple(
        replace(one, column=one.column and names[one.column])
        for one in before.answers
        if one.column is None or one.column in names
    )
    upload = replace(upload, guess=before.guess, answers=answers)
    return Loaded(replace(workspace, scene=moved, upload=upload), table, "file", lost)
