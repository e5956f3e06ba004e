"""The visitor's workspace, the ways to change it, and the table and model that derive from it."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import streamlit as st

from explorer.cutoff.rounding import rounded_optimum
from explorer.data.columns import kind_of
from explorer.data.outcome import listed_values
from explorer.data.spec import Spec
from explorer.data.table import ReadOptions, Table
from explorer.errors import InputError
from explorer.numeric import Floats
from explorer.present.changes import carried_text
from explorer.present.cutoff.flagged import typed_cutoff
from explorer.present.edits import Edit, edits
from explorer.results.fitting import fit_spec
from explorer.results.model import Model
from explorer.results.shrinkage import without_penalty
from explorer.stats.shrinkage import Tuning
from explorer.ui import memory
from explorer.ui.tab import Host, Notice, Refused, Tab
from explorer.ui.work import Job
from explorer.workspace import scene as scenes
from explorer.workspace.saved import is_saved
from explorer.workspace.scene import Scene
from explorer.workspace.uploads import Loaded
from explorer.workspace.workspace import File, Upload, Workspace, showing

T = TypeVar("T")
_FEW_CELLS = 30_000


class NotReady(InputError):
    """There is no model yet, and the message says what to do next. Nothing is wrong."""


class NoFile(NotReady):
    """The source is Upload, and nothing has been uploaded."""


def host() -> Host:
    return st.session_state.host


def tab() -> Tab:
    return st.session_state.tab


def workspace() -> Workspace:
    """Waits for any change that is still reading its file, so that changes are made in the order of the clicks."""
    if (loading := tab().loading) is not None:
        _finish(*loading)
    return tab().history.present


def scene() -> Scene:
    return workspace().scene


def shown_upload() -> Upload | None:
    """The upload, unless another source is on show."""
    return workspace().upload if scene().source == "Upload" else None


def read_options() -> ReadOptions:
    return upload.file.options if (upload := shown_upload()) else ReadOptions()


def step(new: Workspace, gesture: Hashable = None) -> None:
    """Make a change that can be undone."""
    tab().history = tab().history.after(new, gesture)


def set_scene(new: Scene) -> None:
    """Show other data or another model. The open lesson stays."""
    step(showing(workspace(), replace(new, lesson=scene().lesson)))


def change(**fields: Any) -> None:
    set_scene(replace(scene(), **fields))


def adjust(**fields: Any) -> None:
    """A change to the scene that is no step of its own."""
    present = replace(workspace(), scene=replace(scene(), **fields))
    tab().history = replace(tab().history, present=present)


def for_good(change: Callable[[Workspace], Workspace]) -> None:
    """A change that undo leaves alone."""
    if change(workspace()) != workspace():
        tab().history = tab().history.throughout(change)


def set_spec(spec: Spec) -> None:
    set_scene(scenes.with_spec(scene(), spec))


def change_spec(**fields: Any) -> None:
    set_spec(replace(scene().spec, **fields))


def set_cutoff(cutoff: float) -> None:
    set_scene(scenes.with_cutoff(scene(), cutoff))


def set_cutoff_at(entry: float | str) -> None:
    """A cutoff that was typed in the predictor's units."""
    set_scene(scenes.with_cutoff(scene(), *typed_cutoff(model(), entry)))


def follow_rule() -> None:
    """While a rule is chosen, the cutoff is its optimum for whatever the model has become."""
    if (policy := scene().policy).rule:
        with suppress(InputError):
            adjust(cutoff=remember("rule-cutoff", policy, lambda: rounded_optimum(model().counts, policy)))


def load(transition: Callable[[Workspace], Loaded], new: File | None = None) -> None:
    """Start a change that may read a file: the `new` one, or else the one in use."""
    before = workspace()
    try:
        # A new file's table and model take the place of the old.
        require_room(memory.to_read(len(new.content)) if new else 0, tab().resting())
    except InputError as error:
        tab().notice = Refused(new and File(new.name), str(error))  # nor is there room to keep it
    else:
        tab().loading = Job(tab().workers, lambda: [transition(before)]), new


def require_room(more: int, beside: Tab | None = None) -> None:
    """Raises InputError if a shared server cannot spare so many more bytes, `beside` what this tab holds."""
    if more > memory.SLIGHT:
        host().require_room((beside or tab()).sizes(), more)


def _finish(job: Job[Loaded], new: File | None) -> None:
    try:
        loaded = job.result("Reading the file…")
    except InputError as error:
        tab().loading, tab().notice = None, Refused(new, str(error))
        return
    tab().loading = None
    if new and is_saved(new):
        tab().caches.pop("lessons", None)  # a lesson that was solved here would add its ticks to the file's
    adopt(loaded)


def adopt(loaded: Loaded) -> None:
    """Make a change that may have read a file."""
    own, told = tab(), carried_text(loaded)
    own.notice = Notice(loaded.workspace.scene.slot, told, loaded.news in ("file", "sheet")) if told else None
    own.history = own.history.after(loaded.workspace)
    if (upload := loaded.workspace.upload) and loaded.table:
        # Everything derived is let go, so that no result keeps the old table in memory.
        own.caches.update(upload={"table": ((upload.file, upload.record), loaded.table)}, table={}, model={})


def uploaded_table() -> Table | None:
    """The upload's table, whether or not it is on show."""
    if (upload := workspace().upload) is None:
        return None
    offered = host().offered
    if offered and offered.workspace.upload and offered.workspace.upload.file is upload.file:
        return offered.table
    return derive("upload", "table", (upload.file, upload.record), upload.read, "Reading the file…")


def table() -> Table:
    """The table on show. Raises NotReady while there is none."""
    now = scene()
    if now.source != "Upload":
        return derive("table", "made", (now.example, now.recipe, now.drawing), lambda: scenes.table_of(now))
    if (current := uploaded_table()) is None:
        raise NoFile("Choose a file: a row per case, with a yes/no outcome in one column.")
    return current


def model() -> Model:
    """The one model that every page and export shows. Raises InputError, or NotReady, with what to tell the user."""
    now, current = scene(), table()
    spec = now.spec
    if now.source == "Draw" and (advice := now.drawing.advice()):
        raise NotReady(advice)
    if not spec.predictors:
        raise NotReady("Choose at least one predictor in the sidebar.")
    require_event()
    derive("table", "fitted", (current, spec), lambda: tab().caches.pop("model", None) is None)
    tuning = _known_tuning(current, spec)
    if "model" not in tab().caches.get("model", {}):
        require_room(memory.to_fit(len(current.frame), len(spec.predictors) + 1))
    return derive(
        "model", "model", (current, spec), lambda: fit_spec(current.frame, spec, tuning), "Fitting…"
    )


def _known_tuning(current: Table, spec: Spec) -> Tuning | None:
    """The cross-validation of the penalty, if `model_results.paths` has already done it for this model."""
    held_for, held = tab().caches["table"].get("paths", (None, None))
    known = held and held.results and held_for == (current, without_penalty(spec))
    return held.results[0].tuning if known else None


def require_event() -> None:
    """Raises NotReady while the outcome's values are still to be marked."""
    spec = scene().spec
    if not spec.counts_events and not (spec.positive and spec.negative) and len(outcome_values()) > 2:
        advice = (
            f"“{spec.outcome}” has more than two values. Mark the event and the non-event in the sidebar."
        )
        if kind_of(table().frame[spec.outcome]) == "number":
            advice += (
                " If it counts events, say what each row is instead, on the Data page under How it was read."
            )
        raise NotReady(advice)


def with_cutoff(slider: str, stops: Floats, cutoff: float) -> Floats:
    """A slider's `stops` and the cutoff. One that lies between them stays a stop until another does."""
    added = derive("model", f"{slider}-stop", stops.tobytes(), list[float])
    if cutoff not in stops:
        added[:] = [cutoff]
    return np.union1d(stops, added)


def outcome_values() -> dict[str, int]:
    """The rows per value of the outcome; empty when it is a measurement or has too many values to list."""
    outcome = scene().spec.outcome
    return about_table("outcome-values", outcome, lambda frame: listed_values(frame[outcome]))


def edits_made() -> list[Edit]:
    spec = scene().spec
    return about_table("edits", spec, lambda frame: edits(frame, spec))


def about_table(name: str, key: object, compute: Callable[[pd.DataFrame], T]) -> T:
    """Like `remember`, for a result of the table alone."""
    current = table()
    return derive("table", name, (current, key), lambda: compute(current.frame))


def remember(name: str, key: object, compute: Callable[[], T], doing: str = "") -> T:
    """A result of the current model, computed again only when the model or `key` changes.

    Each name holds its latest result alone. Work that may be slow says what it is `doing`, and runs as a `Job`.
    """
    return derive("model", name, (model(), key), compute, doing)


def job(name: str, key: object, steps: Callable[[], Iterable[T]]) -> Job[T]:
    """Work on the current model that the page follows, or does not wait for."""
    return remember(name, key, lambda: Job(tab().workers, steps))


def so_far(name: str, key: object) -> list[Any]:
    """The results that such a job has, without starting it."""
    held_for, held = tab().caches.get("model", {}).get(name, (None, None))
    return list(held.results) if held and held_for == (model(), key) else []


def derive(cache: str, name: str, key: object, compute: Callable[[], T], doing: str = "") -> T:
    """Tables and models compare by identity, so a table that differs in one cell never meets an old result."""
    store = tab().caches.setdefault(cache, {})
    if name not in store or store[name][0] != key:
        store.pop(name, None)  # let go of the old result before making the new
        slight = bool(doing) and cache == "model" and table().frame.size <= _FEW_CELLS
        store[name] = key, Job(tab().workers, lambda: [compute()], slight) if doing else compute()
    held = store[name][1]
    return held.result(doing) if isinstance(held, Job) and doing else held
