"""The Predict tab: one typed case, or a file of new rows."""

from collections.abc import Callable
from datetime import date
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from explorer.data.columns import as_date
from explorer.data.design import Predictor
from explorer.present.estimators import estimator_words
from explorer.present.model import scoring
from explorer.results.model import Model
from explorer.results.scoring import classified
from explorer.results.typical_values import Distribution
from explorer.text import amount
from explorer.ui import state
from explorer.ui.views.model.new_rows import show_scoring
from explorer.ui.views.model.parts import heading, typical_values
from explorer.ui.widgets import bound, plain

# In letters: a longer level needs a wider box.
_LONG_LEVEL = 16


def show(model: Model) -> None:
    cutoff, typical = state.scene().cutoff, typical_values(model)
    heading("Type a case", estimator_words(model).says("Predictions use {} fit."))
    form, answer = st.columns([3, 2], gap="large")
    with form.container(horizontal=True, vertical_alignment="bottom"):
        case = _case(model, {one.predictor: _field(one) for one in typical.distributions.values()})
    with answer.container(border=True):
        result = classified(model, scoring.score(typical, case), cutoff).iloc[0]
        _answer(scoring.case_words(model, result, cutoff))
    wanted = "A table with a column for each predictor. Include the outcome to see how well it does."
    heading("Score new rows", wanted)
    show_scoring(model, cutoff)


def _case(model: Model, typed: dict[Predictor, object]) -> pd.DataFrame:
    """An indicator that is set blanks its number. A number that never varies has no field."""
    cells: dict[str, object] = {
        one.column: one.filled for one in model.sample.predictors if one.filled is not None
    }
    cells |= {one.column: value for one, value in typed.items() if not one.is_indicator}
    cells |= {one.column: None for one, value in typed.items() if one.is_indicator and value == "yes"}
    return pd.DataFrame(cells, index=[0])


def _field(one: Distribution) -> object:
    """Shows what was typed for this predictor if that still suits it, and otherwise its typical value."""
    predictor, levels = one.predictor, one.predictor.levels
    name = f"{predictor.column} missing" if predictor.is_indicator else predictor.column
    typed = dict(state.scene().case).get(name)

    def keep(value: str | float | date) -> None:
        plain_value = float(value.toordinal()) if isinstance(value, date) else value
        state.change(case=tuple((dict(state.scene().case) | {name: plain_value}).items()))

    def show(widget: Callable[..., Any], value: Any, **look: Any) -> Any:
        width = 340 if max(map(len, levels or ()), default=0) > _LONG_LEVEL else 170
        bound(widget, plain(predictor.heading), value, keep, f"case-{name}", width=width, **look)
        return value

    if levels:
        return show(st.selectbox, typed if typed in levels else levels[int(one.typical)], options=levels)
    if one.predictor.dated:
        known = isinstance(typed, float) and 1 <= typed <= date.max.toordinal()
        day = date.fromordinal(int(typed or 0)) if known else as_date(one.typical)
        return pd.Timestamp(show(st.date_input, day, min_value=date.min, max_value=date.max))
    if one.binary:
        return show(
            st.selectbox, typed if typed in one.span else one.typical, options=one.span, format_func=amount
        )
    step = one.step if one.step == 1 else one.step / 10
    return show(
        st.number_input,
        typed if isinstance(typed, float) else float(one.typical),
        step=float(step),
        format="%.10g",
    )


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
