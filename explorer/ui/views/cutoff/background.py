"""Cross-validation on a thread of its own, since a visitor's runs queue behind whatever their script is doing."""

from concurrent.futures import Future, ThreadPoolExecutor, wait

import streamlit as st

from explorer.cutoff.policy import CutoffPolicy
from explorer.results.cross_validation import TooFewCases
from explorer.results.model import Model
from explorer.results.model_cutoffs import HeldOut, held_out
from explorer.ui import state

# A small table is done in a moment, and that is worth a wait to spare the page a second answer.
_SMALL_CELLS = 20_000
_MOMENT = 0.1


def held_out_if_ready(model: Model, policy: CutoffPolicy) -> HeldOut | TooFewCases | None:
    """Starts the work if need be. None while it is under way."""
    job = state.remember("rules-job", policy, lambda: _submit(model, policy))
    if model.cases.x.size <= _SMALL_CELLS:
        wait([job], _MOMENT)
    return job.result() if job.done() else None


def _submit(model: Model, policy: CutoffPolicy) -> Future[HeldOut | TooFewCases]:
    """One job runs at a time per visitor, and one that is replaced before its turn never runs."""
    worker = st.session_state.setdefault("worker", ThreadPoolExecutor(1, "validation"))
    if replaced := st.session_state.get("rules-job"):
        replaced.cancel()
    validate = state.validation()
    job = worker.submit(lambda: held_out(model, validate(), policy))
    st.session_state["rules-job"] = job
    return job
