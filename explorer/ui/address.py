"""The scene in the address bar: read once when a visitor arrives, and written on every run."""

import streamlit as st

from explorer.errors import InputError
from explorer.export.links import from_link, to_link
from explorer.ui import state
from explorer.ui.component import mount
from explorer.ui.widgets import plain


def open_link() -> bool:
    """Whether the address held a scene. A bad one gets a message, and leaves the default scene."""
    if (link := st.query_params.get("scene")) is None:
        return False
    try:
        state.change(**vars(from_link(link)))
    except InputError as error:
        st.toast(f"{plain(error)} Here is the opening example instead.", duration="infinite")
    return True


def write_link() -> None:
    mount("link", {"scene": to_link(state.scene())}, "address")
