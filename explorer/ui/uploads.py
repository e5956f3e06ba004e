"""Taking in a file, and reading it again another way. One that fails leaves the previous data as it was."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from explorer.data.guess import guess_spec, with_outcome
from explorer.data.outcome import listed_values
from explorer.data.reading import load
from explorer.data.spec import Spec
from explorer.data.table import Reading, ReadOptions, Table
from explorer.errors import InputError
from explorer.host.housekeeping import hold_only
from explorer.ui import state
from explorer.ui.widgets import plain
from explorer.workspace.scene import Scene, with_spec, without_edits

_AS_DETECTED = ReadOptions()
_LAYOUT = ("sheet", "header_row", "separator", "encoding", "decimal")


@dataclass(frozen=True, eq=False)
class Refused:
    """The last file that could not be read. It is kept so that the Data page can try other settings."""

    name: str
    content: bytes
    options: ReadOptions
    message: str


def refused() -> Refused | None:
    return st.session_state.get("refused") if state.scene().source == "Upload" else None


def take(name: str, content: bytes, options: ReadOptions = _AS_DETECTED) -> None:
    options = replace(options, language=st.context.locale)
    if table := _read(name, content, options):
        adopt(state.Upload(name, content, options, table))


def adopt(upload: state.Upload) -> None:
    """Make a file that has been read the visitor's data, with a fresh guess at the model."""
    st.session_state.layouts = {}
    st.session_state.guess = _guess(upload.table)
    state.set_upload(upload, Scene("Upload", st.session_state.guess))


def retake(file: state.Upload | Refused, field: str, value: Any) -> None:
    """Take the file afresh with another sheet, header, separator or encoding, any of which can change every column.

    What was chosen under an earlier layout returns with it.
    """
    old, layouts = file.options, {}
    if isinstance(file, state.Upload):
        layouts = st.session_state.layouts | {_layout(file.table): (old, state.scene())}
    kept = {} if field == "sheet" else {name: getattr(old, name) for name in _LAYOUT}
    options = ReadOptions(**kept | {field: value}, language=old.language)
    if not (table := _read(file.name, file.content, options)):
        return
    if earlier := layouts.get(_layout(table)):
        options, scene = earlier
        table = _read(file.name, file.content, options) or table
        state.set_upload(state.Upload(file.name, file.content, options, table), scene)
    elif isinstance(file, state.Upload) and table.frame.columns.equals(file.table.frame.columns):
        # Such as next year's sheet: the same model applies, but its rows are other rows.
        reread(**{name: getattr(options, name) for name in _LAYOUT})
        state.change_spec(excluded=())
    else:
        adopt(state.Upload(file.name, file.content, options, table))
    st.session_state.layouts = layouts


def _guess(table: Table) -> Spec:
    return guess_spec(table.frame, table.written, table.weight)


def _layout(table: Table) -> Reading:
    return replace(table.reading, decimal=None)


def reread(*columns: str, **changes: Any) -> None:
    """Read the cells of `columns` another way, keeping the model but for what it said of their values."""
    old, scene = state.upload(), state.scene()
    assert old is not None
    options = replace(old.options, **changes)
    if not (table := _read(old.name, old.content, options)):
        return
    spec, frame = scene.spec, table.frame
    for column in columns:
        spec = without_edits(spec, column)
    if not frame.columns.equals(old.table.frame.columns):
        spec = _guess(table)
    elif listed_values(frame[spec.outcome]).keys() != listed_values(old.table.frame[spec.outcome]).keys():
        spec = with_outcome(frame, spec, spec.outcome)
    state.set_upload(replace(old, options=options, table=table), replace(with_spec(scene, spec), start=None))


def _read(name: str, content: bytes, options: ReadOptions) -> Table | None:
    st.session_state.refused = None
    try:
        with st.spinner("Reading the file…"):
            table = load(content, name, options)
        if table.frame.shape[1] > 1:
            return table
        raise InputError(
            "It has only one column, and a model needs an outcome and a predictor. "
            "If it should have more, choose the separator on the Data page."
        )
    except InputError as error:
        st.session_state.refused = Refused(name, content, options, f"“{name}” was not loaded. {error}")
        return None


def _paste() -> None:
    take("pasted cells", st.session_state.pasted.encode(), ReadOptions(encoding="utf-8"))
    st.session_state.pasting = False
    if not refused():
        st.session_state.pastes = st.session_state.get("pastes", 0) + 1


def show_uploader() -> None:
    # A paste gets a new uploader, since the old one would go on showing a file that is no longer in use.
    key = f"file-{st.session_state.get('pastes', 0)}"
    file = st.file_uploader("Your table", key=key, label_visibility="collapsed")
    if file is not None and file.file_id != st.session_state.get("file_taken"):
        take(file.name, file.getvalue())
        hold_only("file_taken", file.file_id, file.size)
    popover = st.popover("Paste cells instead", width="stretch", key="pasting", on_change="rerun")
    with popover, st.form("paste", border=False):
        st.text_area("Cells copied from a spreadsheet, with their header", height=160, key="pasted")
        st.form_submit_button("Use these cells", on_click=_paste)
    if failure := refused():
        st.error(plain(failure.message))
    if (current := state.upload()) and (file is None or file.name != current.name or failure):
        st.caption(f"In use: {plain(current.name)}")
