"""The Predict tab: one typed case, or a file of new rows."""

from datetime import date
from html import escape

import pandas as pd
import streamlit as st

from explorer.data.columns import as_date
from explorer.present.estimators import estimator_words
from explorer.present.model import scoring
from explorer.present.phrases import full_event_name
from explorer.results.model import Model
from explorer.results.scoring import classified
from explorer.results.typical_values import Distribution
from explorer.text import amount, chance, chance_beside, cutoff_text
from explorer.ui import state
from explorer.ui.views.model.new_rows import show_scoring
from explorer.ui.views.model.parts import heading, typical_values
from explorer.ui.widgets import plain


def show(model: Model) -> None:
    cutoff = state.scene().cutoff
    heading("Type a case", estimator_words(model).says("Predictions use {} fit."))
    form, answer = st.columns([3, 2], gap="large")
    with form.container(horizontal=True, vertical_alignment="bottom"):
        case = pd.DataFrame(
            {name: [_field(one)] for name, one in typical_values(model).distributions.items()}
        )
    with answer.container(border=True):
        scored = scoring.score(typical_values(model), case)
        _answer(model, classified(model, scored, cutoff).iloc[0], cutoff)
    heading(
        "Score new rows",
        "A table with a column for each predictor. Include the outcome to see how well it does.",
    )
    show_scoring(model, cutoff)


def _field(distribution: Distribution) -> object:
    name, levels = distribution.predictor.name, distribution.predictor.levels
    # The key names all that the field was made from, so that it starts afresh on other data.
    same = {"key": f"case-{distribution}", "width": 170, "persist_state": "session"}
    if levels:
        return st.selectbox(plain(name), levels, int(distribution.typical), **same)  # type: ignore[call-overload]
    if distribution.predictor.dated:
        day = st.date_input(plain(name), as_date(distribution.typical), date.min, date.max, **same)  # type: ignore[call-overload]
        return pd.Timestamp(day)
    if distribution.binary:
        return st.selectbox(
            plain(name), distribution.span, distribution.span.index(distribution.typical), amount, **same
        )  # type: ignore[call-overload]
    step = distribution.step if distribution.step == 1 else distribution.step / 10
    return st.number_input(plain(name), value=float(distribution.typical), step=step, format="%.10g", **same)  # type: ignore[call-overload]


def _answer(model: Model, result: pd.Series, cutoff: float) -> None:
    if pd.isna(result["probability"]):
        st.warning(plain(f"No prediction: {result['note']}."))
        return
    st.html(
        f'<p class="le-note">Probability of “{escape(full_event_name(model))}”</p>'
        f'<p class="le-answer" data-testid="prediction">{chance_beside(result["probability"], cutoff)}</p>'
        f'<p class="le-note">95% interval: {chance(result["low"])} to {chance(result["high"])}</p>'
    )
    st.markdown(f"**Predicted {plain(result['predicted'])}** at the cutoff {cutoff_text(cutoff)}")
    if result["note"]:
        st.warning(plain(f"Treat with care: {result['note']}."))
