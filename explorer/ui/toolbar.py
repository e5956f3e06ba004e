"""Undo, Redo and Save, beside the page links."""

from collections.abc import Callable
from pathlib import PurePath

import streamlit as st

from explorer.present.changes import change_text
from explorer.text import listed
from explorer.ui import state
from explorer.ui.widgets import say, show_said
from explorer.workspace.history import History
from explorer.workspace.saved import SUFFIX, safe_name, to_saved

_PATIENCE = 2.0


def show_toolbar() -> None:
    workspace, tab = state.workspace(), state.tab()
    history, upload = tab.history, workspace.upload
    table = state.uploaded_table() if state.shown_upload() else None  # a parked one is read only to save it

    def saved() -> bytes:
        # The click reaches the page and this function at once, and the page may have a change to hear of first.
        tab.saving.wait(_PATIENCE)
        tab.saving.clear()
        present = tab.history.present
        return to_saved(present, table if present.upload == upload else None)

    name = safe_name(PurePath(upload.file.name).stem if upload else "analysis") + SUFFIX
    files = [file.name for file in workspace.files]
    data = f"all the data in {listed(files)}" if files else "your data"
    with st.container(
        key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
    ):
        for label, done, move, steps in (
            # Redo is hidden while it is disabled. It comes first, where appearing moves nothing.
            ("Redo", "Redid", History.redone, history.future),
            ("Undo", "Undid", History.undone, history.past),
        ):
            st.button(label, label.lower(), on_click=_go, args=(done, move), disabled=not steps)
        if st.download_button("Save", saved, name, "application/octet-stream", key="save"):
            tab.saving.set()
            say(f"“{name}” holds every choice, and contains {data}. To carry on from it, upload it.", "long")
    show_said()


def _go(done: str, move: Callable[[History], History]) -> None:
    before, tab = state.workspace(), state.tab()
    tab.history, tab.notice = move(tab.history), None
    now = tab.history.present
    if now.scene.drawing.points == before.scene.drawing.points:  # a drawing shows its own change
        say(f"{done} the {change_text(before, now)}.", 2)
    st.rerun()  # the sidebar too
