"""Taking in a file. One that fails leaves the previous data as it was."""

import streamlit as st

from explorer.data.guess import guess_spec
from explorer.data.reading import ReadOptions, load
from explorer.errors import InputError
from explorer.ui import state
from explorer.ui.widgets import plain


def take(name: str, content: bytes) -> None:
    """Make this file the visitor's data, or keep the reason why not for `show_uploader`."""
    try:
        with st.spinner("Reading the file…"):
            table = load(content, name)
            state.set_upload(state.Upload(name, content, ReadOptions(), table), guess_spec(table.frame))
        st.session_state.upload_error = None
    except InputError as error:
        st.session_state.upload_error = f"“{name}” was not loaded. {error}"


def show_uploader() -> None:
    file = st.file_uploader("Your table", key="file", label_visibility="collapsed")
    if file is not None and file.file_id != st.session_state.get("file_taken"):
        take(file.name, file.getvalue())
        st.session_state.file_taken = file.file_id
    if error := st.session_state.get("upload_error"):
        st.error(plain(error))
    if (current := state.upload()) and (file is None or error):
        st.caption(f"In use: {plain(current.name)}")
