"""The Cutoff page: whom to flag?"""

from dataclasses import replace

import streamlit as st

from explorer.cutoff.roc_analysis import RocAnalysis, roc_analysis
from explorer.errors import InputError
from explorer.numeric import Floats
from explorer.present.cutoff import payload as parts
from explorer.present.cutoff.page import credited_rule, scored_part
from explorer.present.cutoff.schema import BarMessage, CutoffMessage, CutoffPayload, Validated
from explorer.results.judged_cutoffs import held_out, scored_cases
from explorer.results.judging import Judged
from explorer.ui import judging, model_results, state
from explorer.ui.component import mount
from explorer.ui.views.cutoff import bar, choosing, holdout_dialog, views, wobble

# A small table is cross-validated in a moment, which is worth a wait to spare the page a second answer.
_SMALL_CELLS, _MOMENT = 20_000, 0.1


def show() -> None:
    state.table()  # with no table there is nothing to choose from
    try:
        judged = judging.judged()
    except InputError:
        mount(
            "scores", bar.part(), "scores", bar.receive, BarMessage
        )  # another score or other cases may work
        raise
    else:
        mount("cutoff", _payload(judged), "cutoff", _receive, CutoffMessage)
    finally:
        holdout_dialog.show_dialog()


def _payload(judged: Judged) -> CutoffPayload:
    cutoff, policy = judging.threshold()
    numbers, typed = replace(policy, rule=None, typed=None), policy.typed
    roc = judging.remember(
        "roc", numbers, lambda: roc_analysis(scored_cases(judged), numbers), "Counting at every cutoff…"
    )
    stops, rule = state.with_cutoff("cutoff", roc.stops, cutoff), credited_rule(roc, cutoff, policy.rule)
    key = (roc, *stops)
    payload: CutoffPayload = {
        **judging.remember("cutoff-scored", key, lambda: scored_part(roc, stops)),
        **judging.remember("cutoff-units", (key, typed), lambda: parts.judged_part(judged, stops, typed)),
        **views.part(judged, roc, stops),
        **wobble.part(roc, rule),
        "bar": bar.part(),
        "cutoff": cutoff,
        "rule": rule,
        "validated": _beside(judged, roc, stops),
        "problem": st.session_state.pop("cutoff_problem", None),
    }
    if cell := st.session_state.pop("cutoff_cell", None):
        payload["rows"] = parts.rows_payload(judged, cutoff, cell, state.table().original)
    return payload


def _beside(judged: Judged, roc: RocAnalysis, stops: Floats) -> Validated | None:
    """None while the model is being cross-validated."""
    key = (roc, *stops)
    if (model := parts.validated_model(judged)) is None:
        return judging.remember("cutoff-training", key, lambda: parts.training_payload(roc, stops, judged))
    validate = model_results.validation()
    held = state.job("held-out", roc.policy, lambda: [held_out(model, validate(), roc.policy)])
    if not held.is_done(_MOMENT if model.cases.x.size <= _SMALL_CELLS else 0):
        return None
    return state.remember("cutoff-validated", key, lambda: parts.validated_payload(held.result(), roc, stops))


def _receive(message: CutoffMessage) -> None:
    st.session_state.cutoff_cell = message.get("rows")
    try:
        for part in (choosing, views, wobble, bar):
            part.receive(message)
    except InputError as error:
        st.session_state.cutoff_problem = str(error)
