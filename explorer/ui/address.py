"""The scene in the address bar: read once when a visitor arrives, and written on every run."""

from contextlib import suppress

import streamlit as st

from explorer.errors import InputError
from explorer.present.charts import Json
from explorer.ui import state
from explorer.ui.component import mount
from explorer.ui.widgets import plain
from explorer.workspace.links import from_link, to_link

# All that the address says of an upload is that there was one.
_UPLOAD = "upload"


def open_link() -> bool:
    """Whether the address held a scene. A bad one gets a message, and leaves the default scene."""
    if (link := st.query_params.get("scene")) is None:
        return False
    if link == _UPLOAD:
        state.switch_source("Upload")
        st.session_state.file_was_lost = True
        return False
    try:
        state.change(**vars(from_link(link)))
    except InputError as error:
        st.toast(f"{plain(error)} Here is the opening example instead.", duration="infinite")
    return True


def write_link() -> None:
    scene = state.scene()
    link = _UPLOAD if state.shown_upload() else to_link(scene)
    canvas = len(scene.drawing.rulers) if scene.source == "Draw" else None
    mount("link", {"scene": link, "canvas": canvas}, "address", _park_drawings)


def _park_drawings(message: Json) -> None:
    """After a reload, the browser's tab hands back the drawings that were not on show."""
    for link in message["drawings"]:
        with suppress(InputError):
            state.park(from_link(link))
