"""One visitor's inputs, and the table and model derived from them. Nothing here is shared between visitors."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import streamlit as st

from explorer.cutoff.rounding import rounded_optimum
from explorer.data.columns import kind_of
from explorer.data.drawing import blank
from explorer.data.outcome import listed_values
from explorer.data.spec import Spec
from explorer.data.table import ReadOptions, Table
from explorer.errors import InputError
from explorer.numeric import Floats
from explorer.present.cutoff.flagged import typed_cutoff
from explorer.present.edits import Edit, edits
from explorer.present.model.remedies import Remedies, remedies
from explorer.results.cross_validation import TooFewCases, Validation, validator
from explorer.results.fitting import fit_spec
from explorer.results.model import Model
from explorer.results.separation_causes import SeparationCauses, separation_causes
from explorer.workspace.scene import Scene, Source, drawing_scene, example_scene, table_of, with_spec

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Upload:
    """A file, and the table that `options` read from it. Every new reading is a new object."""

    name: str
    content: bytes
    options: ReadOptions
    table: Table


class NotReady(InputError):
    """There is no model yet, and the message says what to do next. Nothing is wrong."""


def scene() -> Scene:
    return st.session_state.setdefault("scene", example_scene())


def set_scene(new: Scene) -> None:
    """Show other data or another model. The open lesson stays."""
    change(**vars(new) | {"lesson": scene().lesson})


def change(**fields: Any) -> None:
    """The scene that is left is parked, so that switching sources loses nothing."""
    old = scene()
    new = replace(old, **fields)
    st.session_state.setdefault("parked", {})[_slot(old)] = old
    if old.source == "Draw":
        st.session_state.drawn_predictors = len(old.drawing.rulers)
    st.session_state.scene = new


def set_spec(spec: Spec) -> None:
    set_scene(with_spec(scene(), spec))


def change_spec(**fields: Any) -> None:
    set_spec(replace(scene().spec, **fields))


def set_cutoff(cutoff: float) -> None:
    """A cutoff that was dragged or typed."""
    change(cutoff=min(1.0, max(0.0, float(cutoff))), policy=replace(scene().policy, rule=None))


def set_cutoff_at(entry: float | str) -> None:
    """A cutoff that was typed in the predictor's units. The value is kept, to be shown as it was typed."""
    cutoff, typed = typed_cutoff(model(), entry)
    change(cutoff=cutoff, policy=replace(scene().policy, rule=None, typed=typed))


def with_cutoff(slider: str, stops: Floats) -> Floats:
    """A slider's `stops` and the cutoff. One that lies between them stays a stop until another does."""
    added = remember(f"{slider}-stop", None, list[float])
    if scene().cutoff not in stops:
        added[:] = [scene().cutoff]
    return np.union1d(stops, added)


def follow_rule() -> None:
    """While a rule is chosen, the cutoff is its optimum for whatever the model has become."""
    policy = scene().policy
    if policy.rule:
        with suppress(InputError):
            change(cutoff=remember("rule-cutoff", policy, lambda: rounded_optimum(model().counts, policy)))


def switch_source(source: Source, predictors: int | None = None) -> None:
    """Go back to a source as it was left. One and two `predictors` are separate drawings."""
    predictors = predictors or st.session_state.get("drawn_predictors", 1)
    fresh = {
        "Example": example_scene(),
        "Upload": Scene("Upload", Spec("")),
        "Draw": drawing_scene(blank(predictors)),
    }
    if _slot(fresh[source]) != _slot(scene()):
        set_scene(st.session_state.get("parked", {}).get(_slot(fresh[source]), fresh[source]))


def park(one: Scene) -> None:
    """Keep a scene for when its source is chosen, unless the visitor already has one there."""
    if _slot(one) != _slot(scene()):
        st.session_state.setdefault("parked", {}).setdefault(_slot(one), one)


def drawing_at_risk(predictors: int) -> bool:
    """Whether a new drawing with this many predictors would replace one that has points."""
    parked = st.session_state.get("parked", {}).get(("Draw", predictors))
    return bool(parked and parked.drawing.points)


def _slot(one: Scene) -> tuple[str, int]:
    return one.source, len(one.drawing.rulers)


def upload() -> Upload | None:
    return st.session_state.get("upload")


def shown_upload() -> Upload | None:
    """The upload, unless another source is on show."""
    return upload() if scene().source == "Upload" else None


def read_options() -> ReadOptions:
    return current.options if (current := shown_upload()) else ReadOptions()


def dismissed() -> dict[tuple[str, str | None], str]:
    """The answers that changed nothing in the upload, by the question's kind and column."""
    return st.session_state.setdefault("dismissed", {})


def set_upload(new: Upload, shown: Scene) -> None:
    """Everything derived is let go here, so that no result keeps an old table in memory."""
    if (old := upload()) is None or old.content is not new.content:
        dismissed().clear()
    st.session_state.update(upload=new, derived={}, results={})
    set_scene(shown)


def table() -> Table:
    """The table on show. Raises NotReady while there is none."""
    now = scene()
    if now.source != "Upload":
        return _derive("table", (now.example, now.recipe, now.drawing), lambda: table_of(now))
    if (current := upload()) is None:
        if st.session_state.get("file_was_lost"):
            raise NotReady(
                "An uploaded file is not kept across a reload or in a link. Choose it again in the sidebar."
            )
        raise NotReady("Choose a file in the sidebar: a row per case, with a yes/no outcome in one column.")
    return current.table


def model() -> Model:
    """The one model that every page and export shows. Raises InputError, or NotReady, with what to tell the user."""
    now, current = scene(), table()
    if now.source == "Draw" and (advice := now.drawing.advice()):
        raise NotReady(advice)

    def attempt() -> Model | str:
        st.session_state.results = {}
        try:
            with st.spinner("Fitting…"):
                return fit_spec(current.frame, now.spec)
        except InputError as error:
            return str(error)

    if not now.spec.predictors:
        raise NotReady("Choose at least one predictor in the sidebar.")
    if (
        not now.spec.counts_events
        and not (now.spec.positive and now.spec.negative)
        and len(outcome_values()) > 2
    ):
        advice = (
            f"“{now.spec.outcome}” has more than two values. Mark the event and the non-event in the sidebar."
        )
        if kind_of(current.frame[now.spec.outcome]) == "number":
            advice += " If it counts events, say what each row is on the Data page instead."
        raise NotReady(advice)
    result = _derive("model", (current, now.spec), attempt)
    if isinstance(result, str):
        raise InputError(result)
    return result


def validation() -> Callable[[], Validation | TooFewCases]:
    """Gives the model's cross-validation, which the pages and the report share."""
    return remember("validation", None, lambda: validator(model()))


def causes() -> SeparationCauses:
    return remember("causes", None, lambda: separation_causes(model()), "Finding what separates the classes…")


def ways_on() -> Remedies | None:
    """For the first cause of separation. A drawing is changed by drawing."""
    if model().separation == "none" or scene().source == "Draw":
        return None
    first = causes().found[0]
    found = remember("remedies", None, lambda: remedies(model(), first))
    return found if found.changes else None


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
    return _derive(name, (current, key), lambda: compute(current.frame))


def remember(name: str, key: object, compute: Callable[[], T], progress: str = "") -> T:
    """A result of the current model, computed again only when the model or `key` changes.

    Each name holds its latest result alone. `progress` is shown if the work takes over half a second.
    """
    owner = model()

    def work() -> T:
        if not progress:
            return compute()
        with st.spinner(progress):
            return compute()

    return _derive(name, (owner, key), work, st.session_state.results)


def _derive(name: str, key: object, compute: Callable[[], T], store: dict[str, Any] | None = None) -> T:
    """Tables and models compare by identity, so a table that differs in one cell never meets an old result."""
    store = st.session_state.setdefault("derived", {}) if store is None else store
    held = store.get(name)
    if held is None or held[0] != key:
        held = store[name] = None  # let go of the old result before making the new
        held = store[name] = (key, compute())
    return held[1]
