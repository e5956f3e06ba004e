"""The links to the pages. Streamlit's own would be put away in the sidebar on a phone."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import streamlit as st

_SCRIPT = Path(__file__).with_name("page-links.js").read_text(encoding="utf-8")


def chosen_page(pages: Sequence[st.Page]) -> st.Page:
    chosen = st.navigation(pages, position="hidden")
    with st.container(key="pages", horizontal=True, vertical_alignment="center"):
        for page in pages:
            st.page_link(page)
        # With a key for each page, turning to another clears away the last one's script.
        _component()(key=f"links-on-{chosen.title}", data=chosen.title)
    return chosen


@st.cache_resource(show_spinner=False, scope="session")
def _component() -> Any:
    return st.components.v2.component("page-links", js=_SCRIPT, isolate_styles=False)
