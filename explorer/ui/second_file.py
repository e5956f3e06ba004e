"""Taking in a file of new rows, to score or to test on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.data.reading.new_rows import NewRows
from explorer.data.sample import Sampled
from explorer.ui import judging
from explorer.ui.question_boxes import show_question
from explorer.ui.questions import READINGS, Ways
from explorer.ui.uploads import file_box
from explorer.ui.widgets import bound, plain
from explorer.workspace.workspace import File


def show_second_file(own: Sampled, file: File | None, keep: Callable[[File | None], None]) -> NewRows | None:
    """Its rows, once there is a `file` and no question about it. Raises InputError if it cannot be read."""
    file_box("New rows", keep)
    if file is None:
        return None

    def settle(**answers: Any) -> None:
        keep(replace(file, options=replace(file.options, **answers)))

    st.button(f"Remove {plain(file.name)}", on_click=keep, args=(None,))
    table = judging.new_rows(own, file)
    if len(sheets := table.reading.sheets or ()) > 1:
        look = {"options": sheets, "width": 260}
        bound(
            st.selectbox, "Sheet", table.reading.sheet, lambda name: settle(sheet=name), "new-sheet", **look
        )
    if doubt := table.doubt:
        ways: Ways = {label: partial(settle, **change) for label, change in READINGS[doubt.kind].items()}
        show_question("new-rows-doubt", doubt.message, ways)
        return None
    return table
