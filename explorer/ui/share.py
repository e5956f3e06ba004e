"""The button that copies a link, which carries the server's public address and its class code."""

from dataclasses import replace

import streamlit as st
from typing_extensions import TypedDict

from explorer.ui import state
from explorer.ui.address import query_for
from explorer.ui.component import mount
from explorer.workspace.homework import is_on_offered, link_of
from explorer.workspace.links import to_link
from explorer.workspace.scene import Scene, example_scene


class LinkPayload(TypedDict):
    """A link is the `address`, or else the page's own; then the open page; then the `query`."""

    address: str | None
    query: str


def show_link(scene: Scene) -> None:
    """For the Export menu: a heading, and the button or why there is none."""
    host, workspace = state.host(), replace(state.workspace(), scene=scene)
    link = link_of(workspace, host.offered)
    if link is None and scene.source == "Upload" and not is_on_offered(workspace, host.offered):
        note = "There is none for an upload: nothing from your file goes into a link."
    elif link is None:
        note = "This scene has too many changes to fit in a link."
    elif host.code:
        note = "It opens this scene, and carries the class code."
    elif scene.source == "Upload":
        note = "It opens this scene wherever the same file is offered, and names its columns."
    else:
        note = "Anyone on this server can open it, and so can anyone who runs their own copy."
    st.html(f'<p class="le-export"><b>Link</b> <span>{note}</span></p>')
    if link:
        _button(link, "copy-link")


def show_lesson_link() -> None:
    """For a lesson on its own example, whose link says nothing of the visitor's data."""
    with st.sidebar:
        _button(str(to_link(replace(example_scene(), lesson=state.scene().lesson))), "lesson-link")


def _button(link: str, key: str) -> None:
    mount("link", LinkPayload(address=state.host().link_address(), query=query_for(link)), key)
