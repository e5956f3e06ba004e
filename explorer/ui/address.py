"""Where a visitor's choices live in the browser: the scene in the address bar, and a token in the tab's storage.

After a reload or a lost connection, the token brings back what the server kept. It never enters the address.
"""

from urllib.parse import urlencode

import streamlit as st
from typing_extensions import TypedDict

from explorer.errors import InputError
from explorer.ui import state
from explorer.ui.component import script_component, validated
from explorer.ui.tab import Host, Tab
from explorer.ui.widgets import say
from explorer.workspace.history import History
from explorer.workspace.homework import link_of, with_link
from explorer.workspace.workspace import Workspace, with_source

# All that the address says of an upload is that there is one.
_UPLOAD = "upload"


class TabData(TypedDict):
    """To tab.js. It is `waiting` for a greeting even from a tab that has no token."""

    token: str
    query: str
    greeted: bool
    waiting: bool


class Greeting(TypedDict):
    """From tab.js: the token that the tab holds from before, and the scene in its address."""

    token: str
    link: str | None


def arrive(host: Host) -> None:
    """Start a new connection on what its address says, until the browser has said which tab it is."""
    if "tab" not in st.session_state:
        tab = Tab(History(host.offered.workspace if host.offered else Workspace()))
        link = st.query_params.get("scene")
        st.session_state.update(host=host, tab=tab, greeted=False, arrived_by=link)
        if link is not None:
            _open(link)
            tab.history = History(tab.history.present)


def is_waiting() -> bool:
    """Whether there is nothing to show until the browser has sent its token."""
    return not st.session_state.greeted and st.session_state.arrived_by == _UPLOAD


def write_address() -> None:
    host, tab, greeted, waiting = state.host(), state.tab(), st.session_state.greeted, is_waiting()
    # On one's own computer, the command's file is as private as an upload, and stays out of the browser's history.
    link = None if waiting else link_of(state.workspace(), host.offered if host.is_shared else None)
    tab.link = link or (_UPLOAD if state.shown_upload() or waiting else None)
    data = TabData(token=host.keep(tab), query=query_for(tab.link), greeted=greeted, waiting=waiting)
    script_component("tab")(key="address", data=data, on_greeting_change=_greet)


def query_for(link: str | None) -> str:
    """What follows a page's address. The code comes first, where a link that is cut short still has it."""
    query = urlencode(
        {name: value for name, value in (("code", state.host().code), ("scene", link)) if value}
    )
    return query and f"?{query}"


def _greet() -> None:
    greeting = validated(Greeting, st.session_state.address["greeting"]) or Greeting(token="", link=None)
    host, token, link = state.host(), greeting["token"], greeting["link"]
    kept = host.resume(token)
    st.session_state.update(tab=kept or state.tab(), greeted=True)
    if link and link != state.tab().link and (kept or link != st.session_state.arrived_by):
        _open(link)
    # On a shared server the offered file has a link, so a tab that comes back with this had an upload of its own.
    if link == _UPLOAD and not kept and (not state.workspace().upload or (token and host.is_shared)):
        why = f"An upload is kept {host.promise()}, for the tab that sent it. This tab has none"
        say(f"{why}: choose your file or saved analysis again.", 20)
    st.rerun()


def _open(link: str) -> None:
    state.tab().link, workspace = link, state.workspace()
    try:
        if link == _UPLOAD:
            state.step(with_source(workspace, "Upload"))
        else:
            state.adopt(with_link(workspace, link, state.host().offered))
            before, now = workspace.upload, state.workspace().upload
            if before and now and before.file.content != now.file.content:
                say(
                    f"This link’s file took the place of “{before.file.name}”. Undo brings yours back.",
                    "long",
                )
    except InputError as error:
        say(f"{error} It was not opened.", "infinite")
