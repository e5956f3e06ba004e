"""Pinning a model, and comparing the current one with it."""

import streamlit as st

from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.present.model.comparison import compare
from explorer.results.model import Model
from explorer.ui import state
from explorer.ui.views.model.parts import heading
from explorer.ui.views.model.rendering import show_blocks
from explorer.ui.widgets import plain


def show_comparison(model: Model) -> None:
    def pin(spec: Spec | None) -> None:
        state.change(pinned=spec)

    pinned = state.scene().pinned
    with st.container(horizontal=True, vertical_alignment="center"):
        if pinned is None:
            heading(
                "Compare models",
                "Pin this model, then change it here or in the sidebar to see which is better.",
            )
        else:
            heading("Compare models", "Pinned. Now change the model." if pinned == model.spec else "")
            st.button("Unpin", on_click=pin, args=(None,))
        st.button("Pin this model", on_click=pin, args=(model.spec,), disabled=pinned == model.spec)
    if pinned is None or pinned == model.spec:
        return
    try:
        found = state.remember(
            "comparison", pinned, lambda: compare(pinned, model), "Comparing on the same rows…"
        )
    except InputError as error:
        st.warning(plain(error))
        return
    st.markdown(f"**{plain(found.verdict)}**  \n{plain(' '.join(found.notes))}")
    show_blocks(found.table)
