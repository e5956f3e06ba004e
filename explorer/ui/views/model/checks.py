"""The Checks tab: a verdict and a picture for each way that a model can mislead."""

import pandas as pd
import streamlit as st

from explorer.analysis.folds import cross_validate
from explorer.analysis.model import Model
from explorer.analysis.results import checks
from explorer.analysis.results.checks import Verdict
from explorer.analysis.results.edits import excluding
from explorer.analysis.results.phrases import p_phrase
from explorer.figures.model import checks as figures
from explorer.ui import state
from explorer.ui.component import chart
from explorer.ui.views.model.building import apply
from explorer.ui.views.model.parts import gather, landmarks
from explorer.ui.widgets import plain

_COLORS = {"fine": "green", "look": "orange", "skipped": "gray"}


def show(model: Model) -> None:
    if model.method == "firth":
        st.caption("These check Firth’s fit.")
    left, right = st.columns(2)
    cards = [(left, right)[position % 2].container(border=True) for position in range(5)]
    # In the order of their cost, so that a large table shows something at once.
    for position, check in (
        (4, _size),
        (2, _collinearity),
        (3, _influence),
        (1, _linearity),
        (0, _calibration),
    ):
        with cards[position]:
            check(model)


def _verdict(title: str, verdict: Verdict) -> None:
    badge = f":{_COLORS[verdict.status]}-badge[{checks.STATUS_WORDS[verdict.status]}]"
    st.markdown(f"**{title}** &nbsp;{badge}  \n{plain(verdict.text)}")


def _calibration(model: Model) -> None:
    validation = state.remember("validation", None, lambda: cross_validate(model), "Cross-validating…")
    note = state.remember("hosmer-lemeshow", None, lambda: checks.hosmer_lemeshow_note(model))
    if isinstance(validation, str):
        _verdict("Calibration", Verdict("skipped", validation))
    else:
        found = state.remember("calibration", None, lambda: checks.calibration(validation), "Calibrating…")
        _verdict("Calibration", found.verdict)
        chart(figures.calibration_figure(found), "calibration", 250)
        note = f"Cross-validated: slope 1 and intercept 0 are ideal. {note}"
    st.caption(plain(note))


def _linearity(model: Model) -> None:
    names = checks.bendable(landmarks(model))
    bends = gather("bends", names, lambda name: checks.bend_of(model, name), "Looking for bends")
    _verdict("Linearity of the log-odds", checks.linearity_verdict(model, bends))
    if not bends:
        return
    name = (checks.bent(bends) or bends)[0].predictor
    if len(names) > 1:
        name = st.selectbox("Along", names, names.index(name), label_visibility="collapsed")
    shown = bends[names.index(name)]
    chart(figures.linearity_figure(shown), "linearity", 250)
    test = f" Test for a bend: {p_phrase(shown.test.p_value)}." if shown.test.df else ""
    st.caption(plain(f"Each dot is a group of cases, and should lie near the line.{test}"))


def _collinearity(model: Model) -> None:
    factors = state.remember("inflation", None, lambda: checks.inflation(model))
    _verdict("Collinearity", checks.collinearity_verdict(factors))
    if len(factors) > 1:
        chart(figures.inflation_figure(factors), "inflation", figures.bars_height(len(factors)))
        st.caption(
            f"1 means unrelated to the other predictors. Over {checks.HIGH_VIF}, an estimate is unsteady."
        )


def _influence(model: Model) -> None:
    distances: pd.Series = state.remember(
        "influence", None, lambda: checks.influence(model), "Weighing each row…"
    )
    _verdict("Influential rows", checks.influence_verdict(distances))
    chart(figures.influence_figure(distances), "influence", figures.bars_height(len(distances)))
    grouped = (
        ""
        if model.cases.trials is None
        else " It is for one case of the row; R’s, for the whole row, differs."
    )
    st.caption(
        f"How far the fit would move without the case. Over {checks.HIGH_COOK} deserves a look.{grouped}"
    )
    with st.container(horizontal=True):
        rows = distances.index[: figures.MOST_BARS].tolist()
        row = st.selectbox(
            "Row to leave out", rows, format_func="Row {}".format, label_visibility="collapsed"
        )
        st.button("Leave out this row", on_click=apply, args=(excluding(model.spec, [row]),))


def _size(model: Model) -> None:
    _verdict("Events per term", checks.size_verdict(model))
    chart(figures.size_figure(model), "sizes", figures.bars_height(2))
    st.caption(
        f"The line marks {checks.EVENTS_PER_TERM} cases per term, a rule of thumb for the rarer outcome."
    )
