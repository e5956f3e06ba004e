"""The rows that a fit leaves out, and the way to keep those that only lack a value."""

from typing import Any

import streamlit as st

from explorer.data.reasons import overlap_words
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.present.missing import cost_text, difference_text, kept_text, short_cost_text
from explorer.present.new_cases import held_out_text
from explorer.present.phrases import sentences
from explorer.results.missing import Loss, loss_to_missing
from explorer.results.model import Model
from explorer.text import counted, rows_named
from explorer.ui import state
from explorer.ui.grids import SHOWN_ROWS, show_rows
from explorer.ui.widgets import plain
from explorer.workspace.edits import dropping_missing, keeping_missing

_HOW = (
    "A category gets a level for missing. A number stands at its median, with a term that marks those rows."
)


def show_left_out() -> None:
    aside = state.table().set_aside
    for reason in dict.fromkeys(aside.values()):
        st.markdown(
            plain(f"Set aside {rows_named([row for row in aside if aside[row] == reason])}: {reason}.")
        )
    try:
        model = state.model()
    except InputError as error:
        st.info(f"There is no fit yet. {plain(error)}")
        return
    _kept(model)
    sample = model.sample
    if model.spec.holdout:
        st.markdown(plain(state.remember("held-out-text", None, lambda: held_out_text(model), "Scoring…")))
    if not model.rows_dropped:
        st.success(f"The fit uses every {'other ' if aside or len(sample.held_out) else ''}row.")
        return
    told = (
        f"The fit leaves out {counted(model.rows_dropped, 'other row' if len(sample.held_out) else 'row')}."
    )
    if overlap := sample.overlap:
        told += f" The counts below overlap, as {overlap_words(overlap)}."
    st.markdown(told)
    with _lines("left-out", len(reasons := sample.left_out())):
        for one in reasons:
            column = one.predictor and one.predictor.column
            _line(one.text, "Keep them", keeping_missing(model.spec, [column]) if column else None)
    if (loss := _loss(model)) and loss.differs:
        st.warning(plain(sentences(cost_text(model, loss), difference_text(model, loss))))
    shown = sample.dropped[:SHOWN_ROWS]
    listed = state.table().original.iloc[shown]
    listed.insert(0, "Why it is left out" + " " * ("Why it is left out" in listed), sample.reasons(shown))
    show_rows(listed, "The rows left out", model.rows_dropped)


def show_cost(model: Model) -> None:
    """For the sidebar's status, which is always in view."""
    if loss := _loss(model):
        kept = keeping_missing(model.spec, loss.worth_keeping)
        whole = plain(sentences(cost_text(model, loss), difference_text(model, loss), _HOW))
        with st.container(key="le-list-cost", horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(plain(short_cost_text(model, loss)), width="stretch")
            st.button("Keep these rows", on_click=state.set_spec, args=(kept,), help=whole)


def _loss(model: Model) -> Loss | None:
    return state.remember("loss", None, lambda: loss_to_missing(model))


def _kept(model: Model) -> None:
    if kept := {one.column: text for one in model.sample.predictors if (text := kept_text(model, one))}:
        with _lines("kept", len(kept)):
            for column, text in kept.items():
                _line(text, "Leave them out", dropping_missing(model.spec, column))


def _lines(name: str, count: int) -> Any:
    return st.container(key=f"le-list-{name}", height=190 if count > 5 else "content", border=False, gap=None)


def _line(text: str, label: str, spec: Spec | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(text), width="stretch")
        if spec:
            st.button(label, f"{label}-{text}", on_click=state.set_spec, args=(spec,))
