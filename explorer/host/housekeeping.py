"""Gives memory back. Left alone, Streamlit keeps a visitor who has gone until another one leaves."""

import asyncio
import ctypes
import gc
import sys
import time
from threading import Event

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState

_EVERY = 2.0
_LARGE_BYTES = 5_000_000

# Per visitor: when they were last seen connected, and their state.
_seen: dict[str, tuple[float, SessionState]] = {}
_freed = Event()


def note_visitor() -> None:
    if context := get_script_run_ctx():
        _seen[context.session_id] = time.monotonic(), context.session_state._state


def hold_only(slot: str, file_id: str, size: int) -> None:
    """Drop the earlier file of this uploader. Streamlit does that itself only if the uploader stayed on screen."""
    earlier, context = st.session_state.get(slot), get_script_run_ctx()
    if context and earlier not in (None, file_id):
        context.uploaded_file_mgr.remove_file(context.session_id, earlier)  # type: ignore[attr-defined]
    st.session_state[slot] = file_id
    if size > _LARGE_BYTES:
        _freed.set()


async def keep_house() -> None:
    while True:
        await asyncio.sleep(_EVERY)
        if _freed.is_set():
            _freed.clear()
            await asyncio.to_thread(_return_memory)
        # A visitor can be closed only while Streamlit still waits for them to come back.
        patience, now = st.get_option("server.disconnectedSessionTTL") - 3 * _EVERY, time.monotonic()
        for visitor, (seen, state) in list(_seen.items()):
            if runtime.get_instance().is_active_session(visitor):
                _seen[visitor] = now, state
            elif now - seen > patience:
                runtime.get_instance().close_session(visitor)
                state.clear()  # the server's loop goes on holding the last visitor that it served
                del _seen[visitor]
                _freed.set()


def _return_memory() -> None:
    import pyarrow as pa  # the server starts without it

    gc.collect()
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # glibc otherwise keeps what was freed
