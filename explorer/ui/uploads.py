"""Taking in a file, and reading it again another way. One that fails leaves everything as it was."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from explorer.data.examples import SAMPLE
from explorer.data.limits import MB, in_force
from explorer.data.table import ReadOptions
from explorer.ui import state
from explorer.ui.tab import Refused
from explorer.ui.widgets import plain
from explorer.workspace import uploads
from explorer.workspace.workspace import File

_WHAT_TO_BRING = Path(__file__).with_name("what-to-bring.html")


def take(file: File) -> None:
    old = state.uploaded_table()
    state.load(lambda workspace: uploads.with_file(workspace, old, file), file)


def start_afresh() -> None:
    if upload := state.shown_upload():
        state.load(lambda workspace: uploads.afresh(workspace, uploads.layout_only(upload.file)))


def reread(**changes: Any) -> None:
    old = state.table()
    state.load(lambda workspace: uploads.with_reading(workspace, old, **changes))


def set_kind(column: str, numeric: bool) -> None:
    old = state.table()
    state.load(lambda workspace: uploads.with_kind(workspace, old, column, numeric))


def missing_codes(column: str) -> tuple[str, ...]:
    return dict(state.read_options().missing_codes).get(column, ())


def set_missing_codes(column: str, typed: Iterable[str]) -> None:
    _declare({column: [code for entry in typed for code in split_codes(entry)]})


def add_missing_codes(codes: Mapping[str, Iterable[str]]) -> None:
    _declare({column: [*missing_codes(column), *more] for column, more in codes.items()})


def split_codes(entry: str) -> list[str]:
    """Several numbers typed at once are several codes. 99,9 is one number, and words may hold commas."""
    parts = re.split(r"\s*;\s*|,?\s+|,(?=-)|(?<=\d\d),(?=\d\d)", entry.strip(" ,;"))
    return parts if all(re.fullmatch(r"-?\d[\d.,]*", part) for part in parts) else [entry]


def _declare(codes: Mapping[str, list[str]]) -> None:
    declared = dict(state.read_options().missing_codes)
    declared |= {column: tuple(dict.fromkeys(values)) for column, values in codes.items()}
    reread(missing_codes=tuple((name, values) for name, values in declared.items() if values))


def file_box(label: str, on_file: Callable[[File], None]) -> None:
    """An uploader that hands its file on and is empty again, since the workspace alone says what is in use."""
    key = f"{label}-{st.session_state.setdefault('files_taken', 0)}"

    def hand_on() -> None:
        # A click that overtakes the upload names the file again, when it has been taken and has no content.
        if hasattr(sent := st.session_state[key], "getvalue"):
            on_file(File(sent.name, ReadOptions(language=st.context.locale), sent.getvalue()))
            st.session_state.files_taken += 1
            state.host().release(sent.file_id, sent.size)

    most = in_force().file_bytes // MB
    st.html(f'<style>:root {{ --le-largest-file: "{most} MB"; }}</style>')
    st.file_uploader(label, key=key, on_change=hand_on, label_visibility="collapsed", max_upload_size=most)


def show_uploader() -> None:
    """For the sidebar. Until there is a file, the page itself asks for one."""
    if upload := state.shown_upload():
        with st.container(key="another-file"):
            st.caption(f"In use: **{plain(upload.file.name)}**")
            file_box("Your table", take)
            _paste_box()
            _refusal()


def show_drop_area() -> None:
    """In place of any page, while Upload has no file."""
    with st.container(key="first-file"):
        st.subheader("Choose a file", anchor=False)
        file_box("Your table", take)
        _refusal()
        with st.container(horizontal=True):
            _paste_box()
            st.button(
                "Try a sample file", on_click=lambda: take(File(SAMPLE.name, content=SAMPLE.read_bytes()))
            )
            st.download_button(
                "Download the sample",
                SAMPLE.read_bytes,
                SAMPLE.name,
                "text/csv",
                on_click="ignore",
                type="tertiary",
            )
        st.html(_WHAT_TO_BRING)
        st.caption(f"Your file is held in memory {state.host().promise()}, and is never written to disk.")


def _paste_box() -> None:
    def paste() -> None:
        options = ReadOptions(encoding="utf-8", language=st.context.locale)
        take(File("pasted cells", options, st.session_state.pasted.encode()))
        st.session_state.pasting = False

    with st.popover("Paste cells instead", key="pasting", on_change="rerun"), st.form("paste", border=False):
        st.text_area("Cells copied from a spreadsheet, with their header", height=160, key="pasted")
        st.form_submit_button("Use these cells", on_click=paste)


def _refusal() -> None:
    if isinstance(refused := state.tab().notice, Refused) and refused.file:
        st.error(plain(f"“{refused.file.name}” was not loaded. {refused.reason}"))
        st.button("Dismiss", on_click=_dismiss)


def show_notice() -> None:
    """Above any page: a setting that was refused, or what became of the choices on another table."""
    notice, upload = state.tab().notice, state.shown_upload()
    if isinstance(notice, Refused):
        if notice.file or not upload:
            return
        text = f"That setting was not applied, and “{upload.file.name}” is read as before. {notice.reason}"
    elif notice and notice.slot == state.scene().slot:
        text = notice.text
    else:
        return
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="notice"):
        st.markdown(plain(text), width="stretch")
        if not isinstance(notice, Refused) and notice.carried:
            st.button("Start afresh", on_click=start_afresh, key="afresh-now")
        st.button("Dismiss", on_click=_dismiss, key="dismiss-notice")


def retry(file: File, **changes: Any) -> None:
    take(replace(file, options=replace(file.options, **changes)))


def _dismiss() -> None:
    state.tab().notice = None
