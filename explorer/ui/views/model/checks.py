"""The Checks tab: six verdicts and the model's optimism, and the picture behind the chosen one."""

from dataclasses import replace

import streamlit as st

from explorer.export.markup import block_html
from explorer.present.checks import Checks, optimism, run_checks
from explorer.present.checks.cards import TITLES, card_of
from explorer.present.checks.linearity import offer_text
from explorer.present.checks.verdict import STATUS_WORDS
from explorer.present.estimators import estimator_words
from explorer.results.model import Model
from explorer.results.optimism import REPEATS, Refits, apparent_of, batches, optimism_of
from explorer.text import listed
from explorer.ui import state
from explorer.ui.component import chart
from explorer.ui.widgets import bound, plain
from explorer.workspace.edits import bending, excluding

_COLORS = {"fine": "green", "look": "orange", "skipped": "gray"}
_MOST_OFFERS = 2
# Resamples before the first figures are worth a look.
_FEWEST_SHOWN = 5


def show(model: Model) -> None:
    checks = state.remember("checks", None, lambda: run_checks(model), "Checking the model…")
    left, right = st.container(key="le-checks").columns(2, gap="medium")
    with left:
        name = _verdicts(checks)
        _remedies(model, checks, name)
    with right:
        if name == "optimism":
            _optimism(model)
            return
        _picture(model, checks, name)
        if name == "influence" and checks.influence.shifts:
            _leave_out(model, [one.row for one in checks.influence.shifts])
        if whose := estimator_words(model).says("These check {} fit."):
            st.caption(whose)


def _verdicts(checks: Checks) -> str:
    """The check that is chosen: at first, the first that needs a look."""
    verdicts = {name: check.verdict for name, check in vars(checks).items()}
    statuses = [verdict.status for verdict in verdicts.values()]

    def label(name: str) -> str:
        if name not in verdicts:
            return f"**{optimism.TITLE}**"
        status = verdicts[name].status
        return f"**{TITLES[name]}** &nbsp;:{_COLORS[status]}-badge[{STATUS_WORDS[status]}]"

    return st.radio(
        "Check to show",
        [*verdicts, "optimism"],
        next((statuses.index(one) for one in ("look", "fine") if one in statuses), 0),
        label,
        captions=[*(plain(verdict.text) for verdict in verdicts.values()), optimism.QUESTION],
        label_visibility="collapsed",
        width="stretch",
    )


def _picture(model: Model, checks: Checks, name: str) -> None:
    along, numbers = None, checks.linearity.predictors
    if name == "linearity" and len(numbers) > 1:
        along = st.selectbox("Along", numbers, label_visibility="collapsed")
    cutoff = state.scene().cutoff
    card = state.remember(
        "check-card", (name, along, cutoff), lambda: card_of(model, checks, name, cutoff, along=along)
    )
    if card.figure:
        chart(card.figure, f"check-{name}", card.height)
    st.caption(plain(card.caption or "This check has no picture."))


def _optimism(model: Model) -> None:
    if not optimism.is_quick(model):
        asked = state.scene().optimism
        bound(st.toggle, "Correct for optimism", asked, lambda on: state.change(optimism=on), "optimism")
        if not asked:
            state.remember("optimism", "stopped", lambda: None)  # a job that is let go stops
            st.caption(optimism.WHY_ASK)
            return
    finding, table = st.empty(), st.empty()
    apparent = state.remember("apparent", None, lambda: apparent_of(model), "Judging the model…")

    def redraw(parts: list[Refits]) -> None:
        if len(parts) >= _FEWEST_SHOWN:
            table.html(block_html(optimism.optimism_table(optimism_of(model, parts, apparent))))

    job = state.job("optimism", None, lambda: (one for batch in batches(model) for one in batch.singly()))
    redraw(list(job.results))
    found = optimism_of(model, job.follow("Refitting to resamples", REPEATS, redraw), apparent)
    finding.markdown(f"**{plain(optimism.finding(model, found))}**")
    st.caption(plain(optimism.method(model, found)))


def _remedies(model: Model, checks: Checks, name: str) -> None:
    """What a verdict calls for is offered whichever picture is on show."""
    spec, pair, shifts = model.spec, checks.interactions.pair, checks.influence.shifts
    with st.container(horizontal=True):
        for one in map(model.design.predictor, checks.linearity.to_bend[:_MOST_OFFERS]):
            bent = (bending(spec, one.column),)
            st.button(plain(offer_text(one)), f"bend-{one.column}", on_click=state.set_spec, args=bent)
        if shifts and shifts[0].flagged and name != "influence":
            row = shifts[0].row
            st.button(f"Leave out row {row}", on_click=state.set_spec, args=(excluding(spec, [row]),))
        if pair and checks.interactions.verdict.status == "look":
            st.button(
                plain(f"Add the interaction of {listed(pair, quote=False)}"),
                on_click=state.set_spec,
                args=(replace(spec, interactions=(*spec.interactions, model.design.columns_of(pair))),),  # type: ignore[arg-type]
            )


def _leave_out(model: Model, rows: list[int]) -> None:
    with st.container(horizontal=True):
        row = st.selectbox(
            "Row to leave out", rows, format_func="Row {}".format, label_visibility="collapsed", width=170
        )
        st.button("Leave out this row", on_click=state.set_spec, args=(excluding(model.spec, [row]),))
