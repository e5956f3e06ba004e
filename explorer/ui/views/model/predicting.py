"""The Predict tab: one typed case, or a file of new rows."""

from datetime import date
from html import escape

import pandas as pd
import streamlit as st

from explorer.data.columns import as_date
from explorer.present.estimators import estimator_words
from explorer.present.model import scoring
from explorer.results.model import Model
from explorer.results.scoring import classified
from explorer.results.typical_values import Distribution
from explorer.text import amount
from explorer.ui import state
from explorer.ui.views.model.new_rows import show_scoring
from explorer.ui.views.model.parts import heading, typical_values
from explorer.ui.widgets import plain


def show(model: Model) -> None:
    cutoff, typical = state.scene().cutoff, typical_values(model)
    heading("Type a case", estimator_words(model).says("Predictions use {} fit."))
    form, answer = st.columns([3, 2], gap="large")
    with form.container(horizontal=True, vertical_alignment="bottom"):
        case = pd.DataFrame({name: [_field(one)] for name, one in typical.distributions.items()})
    with answer.container(border=True):
        result = classified(model, scoring.score(typical, case), cutoff).iloc[0]
        _answer(scoring.case_words(model, result, cutoff))
    wanted = "A table with a column for each predictor. Include the outcome to see how well it does."
    heading("Score new rows", wanted)
    show_scoring(model, cutoff)


def _field(one: Distribution) -> object:
    name, levels = one.predictor.name, one.predictor.levels
    # The key names all that the field was made from, so that it starts afresh on other data.
    same = {"key": f"case-{one}", "width": 170, "persist_state": "session"}
    if levels:
        return st.selectbox(plain(name), levels, int(one.typical), **same)  # type: ignore[call-overload]
    if one.predictor.dated:
        day = st.date_input(plain(name), as_date(one.typical), date.min, date.max, **same)  # type: ignore[call-overload]
        return pd.Timestamp(day)
    if one.binary:
        return st.selectbox(plain(name), one.span, one.span.index(one.typical), amount, **same)  # type: ignore[call-overload]
    step = one.step if one.step == 1 else one.step / 10
    return st.number_input(plain(name), value=float(one.typical), step=step, format="%.10g", **same)  # type: ignore[call-overload]


def _answer(words: dict[str, str]) -> None:
    if "probability" in words:
        st.html(
            f'<p class="le-note">{escape(words["title"])}</p>'
            f'<p class="le-answer" data-testid="prediction">{words["probability"]}</p>'
            f'<p class="le-note">{words["interval"]}</p>'
        )
        st.markdown(f"**{plain(words['class'])}** {words['cutoff']}")
    if words["warning"]:
        st.warning(plain(words["warning"]))
