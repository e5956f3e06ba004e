"""Cross-validation on a thread of its own, since a visitor's runs queue behind whatever their script is doing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

import streamlit as st

from explorer.analysis.choice import HeldOut, Study, held_out
from explorer.analysis.folds import cross_validate
from explorer.ui import state

T = TypeVar("T")

# A small table is done in a moment, and that is worth a wait to spare the page a second answer.
_SMALL_CELLS = 20_000
_MOMENT = 0.1


def held_out_if_ready(study: Study) -> HeldOut | str | None:
    """Starts the work if need be. None while it is under way."""
    model = study.model
    folds = _job("folds-job", None, lambda: cross_validate(model))
    rules = _job("rules-job", study, lambda: held_out(model, folds.result(), study.settings))
    if model.cases.x.size <= _SMALL_CELLS:
        wait([rules], _MOMENT)
    if folds.done():
        state.remember("validation", None, folds.result)  # other pages need not repeat it
    return rules.result() if rules.done() else None


def _job(name: str, key: object, work: Callable[[], T]) -> Future[T]:
    """One job runs at a time per visitor, and one that is replaced before its turn never runs."""

    def submit() -> Future[T]:
        if "worker" not in st.session_state:
            st.session_state.worker = ThreadPoolExecutor(1, "validation")
        if replaced := st.session_state.get(name):
            replaced.cancel()
        st.session_state[name] = job = st.session_state.worker.submit(work)
        return job

    return state.remember(name, key, submit)
