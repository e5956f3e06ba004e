"""The Cutoff page: whom to flag?"""

from dataclasses import fields, replace

import streamlit as st

from explorer.cutoff.settings import Settings
from explorer.errors import InputError
from explorer.present.charts import Json
from explorer.present.cutoff.payload import choice_payload, rows_payload, stops_payload, validated_payload
from explorer.results.cutoff_study import Study, study_of
from explorer.ui import state
from explorer.ui.component import mount
from explorer.ui.views.cutoff.background import held_out_if_ready

_NUMBERS = {field.name for field in fields(Settings)} - {"rule", "typed"}


def show() -> None:
    scene, study = state.scene(), _study("Counting at every cutoff…")
    stops, typed = state.with_cutoff("cutoff", study.stops), scene.policy.typed
    key = (study, *stops)
    payload = state.remember("cutoff-payload", (key, typed), lambda: stops_payload(study, stops, typed))
    held = held_out_if_ready(study)
    validated = held and state.remember(
        "cutoff-validated", key, lambda: validated_payload(held, study, stops)
    )
    cell = st.session_state.pop("cutoff_cell", None)
    answers = {
        "validated": validated,
        "rows": cell and rows_payload(study.model, scene.cutoff, cell, state.table().original),
        "problem": st.session_state.pop("cutoff_problem", None),
    }
    mount(
        "cutoff",
        payload | choice_payload(study, scene.cutoff, scene.policy.rule) | answers,
        "cutoff",
        _receive,
    )


def _study(progress: str = "") -> Study:
    model, numbers = state.model(), replace(state.scene().policy, rule=None, typed=None)
    return state.remember("study", numbers, lambda: study_of(model, numbers), progress)


def _receive(message: Json) -> None:
    """`choice` holds one of `cutoff`, `value` (in the predictor's units) and `rule`. Other keys are settings."""
    st.session_state.cutoff_cell = message.get("rows")
    choice, numbers = message.get("choice", {}), {name: message[name] for name in _NUMBERS & message.keys()}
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
