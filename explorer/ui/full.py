"""The page for a visitor whom a shared server has no room for. It opens the app by itself once there is."""

import streamlit as st

from explorer.errors import InputError
from explorer.ui.tab import Host

_TRY_EVERY = 5


def is_admitted(host: Host) -> bool:
    """Shows that page if not."""
    try:
        host.admit()
    except InputError:
        _wait(host)
        return False
    return True


@st.fragment(run_every=_TRY_EVERY)
def _wait(host: Host) -> None:
    try:
        host.admit()
    except InputError as refusal:
        with st.container(key="full"):
            st.subheader("Logit Explorer is full", anchor=False)
            st.markdown(str(refusal))
            st.caption("Leave this page open: it carries on by itself.")
    else:
        st.rerun()
