"""What the Cutoff page thresholds and the cases that it is judged on, as they derive from the workspace."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from explorer.cutoff.policy import CutoffPolicy
from explorer.data.reading.new_rows import NewRows
from explorer.data.sample import Sampled
from explorer.errors import InputError
from explorer.results.judging import CaseSet, Judged, Scorer, held_out_cases, new_cases
from explorer.results.markers import marker_of
from explorer.results.scoring import read_new_rows
from explorer.ui import memory, state
from explorer.ui.work import Job
from explorer.workspace.scene import threshold_of
from explorer.workspace.workspace import File

T = TypeVar("T")


def change(**fields: Any) -> None:
    state.change(judging=replace(state.scene().judging, **fields))


def scorer() -> Scorer:
    """The marker if one is chosen, which needs no fit, and otherwise the model. Raises InputError."""
    scene = state.scene()
    if (chosen := scene.judging.marker) is None:
        return state.model()
    state.require_event()
    asked = scene.spec, chosen.column, chosen.lower, chosen.is_probability
    return state.about_table("marker", asked, lambda frame: marker_of(frame, *asked))


def case_set() -> CaseSet:
    """The chosen one while it exists."""
    now = state.workspace()
    exists = {"training": True, "test": now.scene.spec.holdout, "file": now.new_rows}
    return now.scene.judging.cases if exists[now.scene.judging.cases] else "training"


def judged() -> Judged:
    own, which, file = scorer(), case_set(), state.workspace().new_rows
    rows = new_rows(own, file) if file and which == "file" else None
    if file and rows and rows.doubt:
        raise InputError(
            f"“{file.name}” was not scored. {rows.doubt.message} Choose “Change the test set” to answer."
        )

    def judge() -> Judged:
        if which == "training":
            return Judged(own)
        return Judged(own, which, new_cases(own, rows.frame) if rows else held_out_cases(own))

    return state.derive(
        "model", "judged", (own, which, rows), judge, "" if which == "training" else "Scoring…"
    )


def new_rows(own: Sampled, file: File) -> NewRows:
    """The second file, read as the table was, with the rivals' and the groups' columns too."""
    settled = {name: getattr(file.options, name) for name in ("sheet", "decimal", "day_first")}
    also, earlier = state.scene().judging.columns, (state.table().reading, state.read_options())
    read = partial(read_new_rows, own, file.content, file.name, *earlier, also, **settled)
    if "new-table" not in state.tab().caches.get("model", {}):
        state.require_room(memory.to_read(len(file.content)))
    return state.derive("model", "new-table", (own, file, also), read, "Reading the file…")


def threshold() -> tuple[float, CutoffPolicy]:
    """The scorer's cutoff, as a score, and how it was chosen."""
    scene, own = state.scene(), scorer()
    key = own, scene.cutoff, scene.policy, scene.judging.marker
    return state.derive("model", "threshold", key, lambda: threshold_of(scene, own))


def remember(name: str, key: object, compute: Callable[[], T], doing: str = "") -> T:
    """Like `state.remember`, for a result of the judged cases."""
    return state.derive("model", name, (judged(), key), compute, doing)


def job(name: str, key: object, steps: Callable[[], Iterable[T]]) -> Job[T]:
    return remember(name, key, lambda: Job(state.tab().workers, steps))
