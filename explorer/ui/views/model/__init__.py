"""The Model page: what does the fit say, and can it be trusted?"""

from pathlib import Path

import streamlit as st

from explorer.ui import offers, state
from explorer.ui.views.model import building, checks, edits, effects, predicting, tables

_TABS = {
    "Effects": effects.show,
    "Tables": tables.show,
    "Checks": checks.show,
    "Build": building.show,
    "Predict": predicting.show,
}


def show() -> None:
    st.html(Path(__file__).with_name("style.css"))
    # One container, so that the tabs keep their place in the page however many edits come and go.
    with st.container(key="le-edits"):
        edits.show_edits()  # before the model, so that an edit which breaks it can be undone
        model = state.model()
        edits.show_remedies(model)
        offers.show_category_codes(model)
    if not model.design.terms:
        st.info("Nothing is left to describe. Choose a predictor that varies.")
        return
    tabs = st.tabs(list(_TABS), key="model-tab", on_change="rerun")
    for tab, show_tab in zip(tabs, _TABS.values(), strict=True):
        if tab.open:
            with tab:
                show_tab(model)
