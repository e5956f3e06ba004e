"""Above every tab: the edits that were made, and those that would end a separation."""

import streamlit as st

from explorer.present.estimators import estimator_words
from explorer.present.model.separation import cause_text
from explorer.results.model import Model
from explorer.ui import model_results, state
from explorer.ui.widgets import plain


def show_edits() -> None:
    if made := state.edits_made():
        with st.container(horizontal=True, vertical_alignment="center", key="le-chips"):
            st.caption("Your changes (click one to remove it):", width="content")
            for edit in {edit.text: edit for edit in made}.values():
                st.button(f"{plain(edit.text)} ✕", on_click=state.set_spec, args=(edit.without,))


def show_remedies(model: Model) -> None:
    """For the first cause of separation. The next takes its place once it is dealt with."""
    if not (ways := model_results.ways_on()):
        return
    cause = cause_text(model, model_results.causes().found[0])
    with st.container(border=True):
        st.markdown(f"{plain(cause)} **Keep {estimator_words(model).whose} fit, or:**")
        with st.container(horizontal=True):
            if ways.merges:
                label = plain(f"Merge “{ways.level}” with")
                merge = st.empty()
                into = st.selectbox(label, ways.merges, label_visibility="collapsed", width=170)
                merge.button(label, on_click=state.set_spec, args=(ways.merges[into],))
            for label, spec in ways.changes.items():
                st.button(plain(label), on_click=state.set_spec, args=(spec,))
