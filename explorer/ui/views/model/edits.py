"""Above every tab: the edits that were made, and those that would end a separation."""

import streamlit as st

from explorer.analysis.model import Model
from explorer.analysis.results.edits import excluding, lone_cause, merging, without_level
from explorer.data.wording import counted, rows_named
from explorer.ui import state
from explorer.ui.widgets import plain


def show_edits() -> None:
    if made := state.edits_made():
        with st.container(horizontal=True, vertical_alignment="center", key="le-chips"):
            st.caption("Your changes (click one to undo it):", width="content")
            for position, edit in enumerate(made):
                st.button(
                    f"{plain(edit.text)} ✕", f"undo-{position}", on_click=state.set_spec, args=(edit.undone,)
                )


def show_rare_level(model: Model) -> None:
    if not (
        cause := state.remember("lone-cause", None, lambda: lone_cause(model), "Finding what separates…")
    ):
        return
    pure, rows = cause
    name, level = pure.predictor, pure.level
    others = [one for one in model.design.predictor(name).levels if one != level]
    with st.container(border=True):
        st.markdown(
            "**One level alone causes the separation.** "
            + plain(
                f"{name} “{level}” has {counted(pure.rows, 'row')}, with no outcome but “{pure.outcome}”. "
            )
            + " Keep Firth’s fit, or:"
        )
        with st.container(horizontal=True):
            if len(others) > 1:
                into = st.selectbox("Level to merge it with", others, label_visibility="collapsed", width=180)
                st.button(
                    "Merge it with this level",
                    on_click=state.set_spec,
                    args=(merging(model.spec, name, [into, level]),),
                )
            st.button("Filter it out", on_click=lambda: state.set_spec(without_level(model, name, level)))
            if len(rows) <= 5:
                st.button(
                    f"Leave out {rows_named(rows)}",
                    on_click=state.set_spec,
                    args=(excluding(model.spec, rows),),
                )
