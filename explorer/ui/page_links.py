"""The links to the pages. Streamlit's own would be put away in the sidebar on a phone."""

from collections.abc import Sequence

import streamlit as st

from explorer.ui.component import script_component


def show_page_links(pages: Sequence[st.Page], chosen: st.Page) -> None:
    with st.container(key="pages", horizontal=True, vertical_alignment="center"):
        for page in pages:
            st.page_link(page)
        # With a key for each page, turning to another clears away the last one's script.
        script_component("page-links")(key=f"links-on-{chosen.title}", data=chosen.title)
