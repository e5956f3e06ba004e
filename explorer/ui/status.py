"""The foot of the sidebar: how many rows the model uses, and what a reader must know of its fit."""

import streamlit as st

from explorer.present.estimators import estimator_words
from explorer.present.model.notes import model_notes
from explorer.results.model import Model
from explorer.text import counted
from explorer.ui import model_results, state
from explorer.ui.rows_left_out import show_cost
from explorer.ui.widgets import plain
from explorer.workspace.scene import can_draw, on_canvas


def show_status() -> None:
    if made := state.edits_made():
        st.caption(f"**Your changes:** {plain('; '.join(edit.text for edit in made))}.")
    model = state.model()
    unit = "rows" if model.cases.trials is None else "cases"
    others = {"held out": len(model.sample.held_out)} if model.spec.holdout else {}
    others["left out"] = model.rows_dropped + len(state.table().set_aside)
    rest = ", ".join(
        f"{rows if unit == 'rows' else counted(rows, 'row')} {how}" for how, rows in others.items()
    )
    words, why = (
        estimator_words(model),
        ", as you chose" if model.separation == "none" else ": no best curve exists",
    )
    fit_name = words.says("{} fit")
    with st.container(key="status", gap=None):
        st.html(
            f'<p class="le-status"><strong data-testid="observations">{model.observations}</strong> {unit} used, '
            f"{rest}{words.whose and f'<br><b>{fit_name}</b>{why}'}</p>"
        )
        show_cost(model)
    if model.separation != "none":
        ways = " The Model page offers other ways on." if model_results.ways_on() else ""
        st.warning(
            f"**No best curve exists** ({model.separation} separation). {plain(model_results.separation_cause())} "
            f"Every page shows {words.whose} fit.{ways}"
        )
    if notes := model_notes(model):
        st.info(
            "  \n".join(map(plain, notes[:5]))
            + (f"  \nAnd {counted(len(notes) - 5, 'more note')}." if len(notes) > 5 else "")
        )
    if state.scene().source == "Example" and can_draw(model):
        _copy_to_canvas(model)


def _copy_to_canvas(model: Model) -> None:
    def copy() -> None:
        state.set_scene(on_canvas(state.scene(), model))

    slot = "Draw", len(model.sample.predictors)
    if not any(one.slot == slot and one.drawing.points for one in state.workspace().parked):
        st.button("Edit these points", on_click=copy, width="stretch")
        return
    with st.popover("Edit these points", width="stretch"):
        st.markdown("The canvas already holds your drawing.")
        st.button("Replace it with these points", on_click=copy)
