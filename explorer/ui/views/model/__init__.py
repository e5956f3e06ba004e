"""The Model page: what does the fit say, and can it be trusted?"""

from pathlib import Path

import streamlit as st

from explorer.present.model.sections import effect_blocks, table_blocks
from explorer.results.model import Model
from explorer.ui import question_boxes, state
from explorer.ui.views.model import building, checks, edits, predicting, shrinking
from explorer.ui.views.model.parts import typical_values
from explorer.ui.views.model.rendering import show_blocks
from explorer.ui.widgets import bound

_FEW_EFFECTS = 3


def _effects(model: Model) -> None:
    by_size = state.scene().by_size
    if len(model.design.terms) > _FEW_EFFECTS:
        why = "By how far each odds ratio is from 1. For a number, that depends on its step."
        with st.container(key="le-order", width="content"):
            bound(
                st.toggle, "Largest first", by_size, lambda on: state.change(by_size=on), "by-size", help=why
            )
    show_blocks(
        *state.remember("effect-blocks", by_size, lambda: effect_blocks(typical_values(model), by_size))
    )


def _tables(model: Model) -> None:
    show_blocks(*state.remember("table-blocks", None, lambda: table_blocks(model)))


_TABS = {
    "Effects": _effects,
    "Tables": _tables,
    "Checks": checks.show,
    "Build": building.show,
    "Shrinkage": shrinking.show,
    "Predict": predicting.show,
}


def show() -> None:
    st.html(Path(__file__).with_name("style.css"))
    # One container, so that the tabs keep their place in the page however many edits come and go.
    with st.container(key="le-edits"):
        edits.show_edits()  # before the model, so that an edit which breaks it can be removed
        model = state.model()
        edits.show_remedies(model)
        question_boxes.show_category_codes(model)
    if not model.design.terms:
        st.info("Nothing is left to describe. Choose a predictor that varies.")
        return
    tabs = st.tabs(list(_TABS), key="model-tab", on_change="rerun")
    for tab, show_tab in zip(tabs, _TABS.values(), strict=True):
        if tab.open:
            with tab:
                show_tab(model)
