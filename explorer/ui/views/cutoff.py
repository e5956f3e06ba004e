"""The Cutoff page: whom to flag?"""

from dataclasses import fields, replace

import streamlit as st

from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.roc_analysis import roc_analysis
from explorer.errors import InputError
from explorer.present.charts import Json
from explorer.present.cutoff.page import credited_rule, scored_part
from explorer.present.cutoff.payload import predictor_part, rows_payload, validated_payload
from explorer.present.cutoff.schema import CutoffMessage, CutoffPayload
from explorer.results.model_cutoffs import held_out, scored_cases
from explorer.ui import state
from explorer.ui.component import mount

_NUMBERS = {field.name for field in fields(CutoffPolicy)} - {"rule", "typed"}
# A small table is cross-validated in a moment, which is worth a wait to spare the page a second answer.
_SMALL_CELLS, _MOMENT = 20_000, 0.1


def show() -> None:
    scene, model = state.scene(), state.model()
    numbers, typed = replace(scene.policy, rule=None, typed=None), scene.policy.typed
    roc = state.remember(
        "roc", numbers, lambda: roc_analysis(scored_cases(model), numbers), "Counting at every cutoff…"
    )
    stops = state.with_cutoff("cutoff", roc.stops)
    key = (roc, *stops)
    payload: CutoffPayload = {
        **state.remember("cutoff-scored", key, lambda: scored_part(roc, stops)),
        **state.remember("cutoff-units", (key, typed), lambda: predictor_part(model, stops, typed)),
        "cutoff": scene.cutoff,
        "rule": credited_rule(roc, scene.cutoff, scene.policy.rule),
        "validated": None,
        "problem": st.session_state.pop("cutoff_problem", None),
    }
    validate = state.validation()
    held = state.job("held-out", numbers, lambda: [held_out(model, validate(), numbers)])
    if held.is_done(_MOMENT if model.cases.x.size <= _SMALL_CELLS else 0):
        payload["validated"] = state.remember(
            "cutoff-validated", key, lambda: validated_payload(held.result(), roc, stops)
        )
    if cell := st.session_state.pop("cutoff_cell", None):
        payload["rows"] = rows_payload(model, scene.cutoff, cell, state.table().original)
    mount("cutoff", payload, "cutoff", _receive, CutoffMessage)


def _receive(message: CutoffMessage) -> None:
    st.session_state.cutoff_cell = message.get("rows")
    choice = message.get("choice", {})
    numbers: Json = {name: value for name, value in message.items() if name in _NUMBERS}
    try:
        if "cutoff" in choice:
            state.set_cutoff(choice["cutoff"])
        if "value" in choice:
            state.set_cutoff_at(choice["value"])
        if numbers or "rule" in choice:
            policy = state.scene().policy
            state.change(policy=replace(policy, **numbers, rule=choice.get("rule", policy.rule)))
    except InputError as error:
        st.session_state.cutoff_problem = str(error)
