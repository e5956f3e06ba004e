"""The Checks tab: a verdict and a picture for each way that a model can mislead."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.model import Model
from explorer.analysis.results import checks
from explorer.analysis.results.edits import excluding
from explorer.figures.model import cards
from explorer.figures.model.checks import MOST_BARS
from explorer.ui import state
from explorer.ui.component import chart
from explorer.ui.views.model.parts import gather, landmarks
from explorer.ui.widgets import plain

_COLORS = {"fine": "green", "look": "orange", "skipped": "gray"}


def show(model: Model) -> None:
    if model.method == "firth":
        st.caption("These check Firth’s fit.")
    columns = st.columns(2)
    calibration, linearity, collinearity, influence, size = (
        columns[position % 2].container(border=True) for position in range(5)
    )
    # In the order of their cost, so that a large table shows something at once.
    with size:
        _card(cards.size_card(model), "sizes")
    with collinearity:
        _card(state.remember("inflation", None, lambda: cards.collinearity_card(model)), "inflation")
    with influence:
        _influence(model)
    with linearity:
        _linearity(model)
    with calibration:
        validate = state.validation()
        card = state.remember(
            "calibration", None, lambda: cards.calibration_card(model, validate()), "Cross-validating…"
        )
        _card(card, "calibration")


def _card(card: cards.Card, key: str, top: DeltaGenerator | None = None) -> None:
    """The verdict goes in `top` where a control stands between it and the picture."""
    badge = f":{_COLORS[card.verdict.status]}-badge[{checks.STATUS_WORDS[card.verdict.status]}]"
    (top or st).markdown(f"**{card.title}** &nbsp;{badge}  \n{plain(card.verdict.text)}")
    if card.figure:
        chart(card.figure, key, card.height)
    if card.caption:
        st.caption(plain(card.caption))


def _linearity(model: Model) -> None:
    names = checks.bendable(landmarks(model))
    bends = gather("bends", names, lambda name: checks.bend_of(model, name), "Looking for bends")
    top, shown = st.container(), checks.worst_bend(bends)
    if shown and len(names) > 1:
        name = st.selectbox("Along", names, names.index(shown.predictor), label_visibility="collapsed")
        shown = bends[names.index(name)]
    _card(cards.linearity_card(model, bends, shown), "linearity", top)


def _influence(model: Model) -> None:
    distances = state.remember("influence", None, lambda: checks.influence(model), "Weighing each row…")
    _card(cards.influence_card(model, distances), "influence")
    with st.container(horizontal=True):
        rows = distances.index[:MOST_BARS].tolist()
        row = st.selectbox(
            "Row to leave out", rows, format_func="Row {}".format, label_visibility="collapsed"
        )
        st.button("Leave out this row", on_click=state.set_spec, args=(excluding(model.spec, [row]),))
