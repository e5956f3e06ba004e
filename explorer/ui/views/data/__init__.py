"""The Data page: which columns matter, what is in the table, and how was it read?"""

import streamlit as st

from explorer.data.examples import EXAMPLES
from explorer.text import counted
from explorer.ui import question_boxes, state
from explorer.ui.grids import show_rows
from explorer.ui.rows_left_out import show_left_out
from explorer.ui.views.data.overview import show_overview
from explorer.ui.views.data.reading import show_reading, show_retry
from explorer.ui.widgets import plain


def show() -> None:
    scene, upload = state.scene(), state.shown_upload()
    with st.container(gap="small"):  # one block whatever it holds, so that the overview keeps its place
        show_retry()
        frame = state.table().frame
        name = (
            upload.file.name if upload else EXAMPLES[scene.example].title if scene.example else "Your drawing"
        )
        st.markdown(f"**{plain(name)}**: {counted(len(frame), 'row')}, {counted(frame.shape[1], 'column')}")
        if upload:
            question_boxes.show_questions()
    views = {"Overview": show_overview, "Preview": _show_preview, "Rows left out": show_left_out}
    views |= {"How it was read": show_reading} if upload else {}
    for tab, view in zip(
        st.tabs(list(views), key="data-tab", on_change="rerun"), views.values(), strict=True
    ):
        if tab.open:
            with tab:
                view()


def _show_preview() -> None:
    show_rows(state.table().original, "The table as it was read")
