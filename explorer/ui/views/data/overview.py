"""Every column against the outcome, and the changes that are made from its rows."""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

import pandas as pd
import streamlit as st

from explorer.data.columns import kind_of
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.present.overview.payload import overview_payload
from explorer.present.overview.schema import ColumnChange, ColumnProblem, OverviewMessage
from explorer.results.overview.adjusted import Adjusted, adjusted_of
from explorer.results.overview.columns import Overview, row_choices
from explorer.text import quoted
from explorer.ui import state, uploads
from explorer.ui.component import mount
from explorer.ui.work import Job
from explorer.workspace.edits import dropping_missing, keeping_missing, with_label, with_reference

# Seconds to wait for more results: before the first rows are shown, and when the browser asks again.
_AT_FIRST, _LATER = 0.1, 0.4
# A last step, so that a job with nothing to do has a result too.
_DONE = (None,)


def show_overview() -> None:
    scene, frame, warning = state.scene(), state.table().frame, ""
    spec, overview, adjusted, jobs = scene.spec, None, None, list[Job]()
    try:
        overview = state.about_table("overview", row_choices(spec), lambda table: Overview(table, spec))
        jobs.append(_summarising(overview, spec))
        adjusted = _adjusted()
        jobs.append(state.job("adjusted-limits", None, partial(chain, adjusted.find_limits(), _DONE)))
    except InputError as error:
        warning = _why_no_model(error, overview is not None)
    patience = _LATER if st.session_state.pop("overview_asked", False) else _AT_FIRST
    for job in jobs:
        if not job.is_done(patience):
            break
        job.result()  # raises whatever stopped it, or the browser would wait for ever
    codes = dict(state.read_options().missing_codes) if state.shown_upload() else None
    payload = overview_payload(frame, spec, overview, adjusted, codes, editable=scene.source != "Draw")
    payload |= {"warning": warning, "problem": st.session_state.pop("overview_problem", None)}
    mount("overview", payload, "overview", _receive, OverviewMessage)


def _summarising(overview: Overview, spec: Spec) -> Job:
    workers = state.tab().workers
    key = overview, spec.categorical, spec.reference, spec.merges, spec.keep_missing
    return state.about_table(
        "summarising",
        key,
        lambda _: Job(workers, lambda: chain(overview.fill(spec, overview.columns), _DONE)),
    )


def _adjusted() -> Adjusted:
    model = state.model()
    return state.remember("adjusted", None, lambda: adjusted_of(model), "Finding the adjusted odds ratios…")


def _why_no_model(error: InputError, has_outcome: bool) -> str:
    """The page's own words for it, where it has some. Having no predictor yet needs none."""
    try:
        state.model()
    except InputError as refusal:
        if state.scene().spec.predictors:
            return f"There is no model yet. {refusal}"
    return "" if has_outcome else str(error)


def _receive(message: OverviewMessage) -> None:
    """Ticks that arrive together are one step for Undo."""
    st.session_state.overview_asked = not message["changes"]
    try:
        frame = state.table().frame
    except InputError:
        return
    changes = [one for one in message["changes"] if one["column"] in frame and state.scene().source != "Draw"]
    before = spec = state.scene().spec
    # Field by field, so that one which is refused takes no other with it.
    apart: list[Any] = [
        {"column": one["column"], key: value} for one in changes for key, value in one.items()
    ]
    for change in apart:
        try:
            spec = _changed(spec, change, frame)
        except InputError as error:
            st.session_state.overview_problem = ColumnProblem(column=change["column"], text=str(error))
    if spec != before:
        state.set_spec(spec)
    for change in changes:
        _read_again(change)


def _changed(spec: Spec, change: ColumnChange, frame: pd.DataFrame) -> Spec:
    name = change["column"]
    if change.get("used", name in spec.predictors) != (name in spec.predictors):
        others = tuple(one for one in spec.predictors if one != name)
        spec = replace(spec, predictors=(*others, name) if change["used"] else others)
    if "keep" in change:
        spec = keeping_missing(spec, [name]) if change["keep"] else dropping_missing(spec, name)
    if "reference" in change and _is_category(spec, frame, name):
        spec = with_reference(spec, name, change["reference"])
    old = spec.label(name)
    step = _typed_step(change["step"]) if "step" in change else old.step
    new = replace(old, name=change.get("name", old.name), unit=change.get("unit", old.unit), step=step)
    return spec if new == old else with_label(spec, new, frame.columns)


def _typed_step(text: str) -> float | None:
    if not text.strip():
        return None
    try:
        if 1e-75 <= (step := float(text)) <= 1e75:
            return step
    except ValueError:
        pass
    raise InputError(f"A step is a number above zero, such as 5 or 0.1, not {quoted(text)}.")


def _read_again(change: ColumnChange) -> None:
    """A change may come twice, so each is made only if it changes something."""
    name = change["column"]
    if "kind" in change and (change["kind"] == "category") != _is_category(
        state.scene().spec, state.table().frame, name
    ):
        uploads.set_kind(name, change["kind"] == "number")
    if "codes" in change and state.shown_upload():
        typed = [
            code
            for part in change["codes"].split(";")
            if part.strip()
            for code in uploads.split_codes(part.strip())
        ]
        if tuple(typed) != uploads.missing_codes(name):
            uploads.set_missing_codes(name, typed)


def _is_category(spec: Spec, frame: pd.DataFrame, name: str) -> bool:
    return name in spec.categorical or kind_of(frame[name]) == "category"
