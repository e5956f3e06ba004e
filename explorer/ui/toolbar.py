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


def show_toolbar() -> None:
    workspace, tab = state.workspace(), state.tab()
    history, upload = tab.history, workspace.upload
    table = state.uploaded_table()

    def saved() -> bytes:
        present = tab.history.present  # as it is at the click, since the page below may yet change it
        return to_saved(present, table if present.upload == upload else None)

    name = safe_name(PurePath(upload.file.name).stem if upload else "analysis") + SUFFIX
    files = [file.name for file in workspace.files]
    holds = (
        f"every choice, and contains all the data in {listed(files)}"
        if files
        else "your data and every choice"
    )
    with st.container(
        key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
    ):
        for label, done, move, steps in (
            # Redo is hidden while it is disabled. It comes first, where appearing moves nothing.
            ("Redo", "Redid", History.redone, history.future),
            ("Undo", "Undid", History.undone, history.past),
        ):
            st.button(label, label.lower(), on_click=_go, args=(done, move), disabled=not steps)
        st.download_button(
            "Save",
            saved,
            name,
            "application/octet-stream",
            key="save",
            on_click=say,
            args=(f"“{name}” holds {holds}. To carry on from it, upload it.", "long"),
        )
    show_said()


def _go(done: str, move: Callable[[History], History]) -> None:
    before, tab = state.workspace(), state.tab()
    tab.history, tab.notice = move(tab.history), None
    if (
        tab.history.present.scene.drawing.points == before.scene.drawing.points
    ):  # a drawing shows its own change
        say(f"{done} the {change_text(before, tab.history.present)}.", 2)
    st.rerun()  # the sidebar too
