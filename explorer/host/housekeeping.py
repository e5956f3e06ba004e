"""Gives memory back. Left alone, Streamlit keeps a visitor who has gone until another one leaves."""

import asyncio
import ctypes
import gc
import sys
import time
from collections.abc import Callable
from threading import Event

import streamlit as st

from explorer.host import internals
from explorer.host.guard import serves_others
from explorer.host.tabs import Tabs

_EVERY, _EXPIRE_EVERY = 2.0, 60.0
TABS = Tabs(internals.is_connected)
# Set when there is memory to give back.
FREED = Event()
# Per session: when it was last seen connected, and how to close it.
_seen: dict[str, tuple[float, Callable[[], None]]] = {}


def note_visitor() -> None:
    _seen[internals.session_id()] = time.monotonic(), internals.session_closer()


async def keep_house() -> None:
    expired = time.monotonic()
    while True:
        await asyncio.sleep(_EVERY)
        patience, now = st.get_option("server.disconnectedSessionTTL") - 3 * _EVERY, time.monotonic()
        for session in list(_seen):
            if internals.is_connected(session):
                _seen[session] = now, _seen[session][1]
            elif now - _seen[session][0] > patience:
                TABS.rest(session, _seen[session][0])
                _seen.pop(session)[1]()
                FREED.set()
        if serves_others() and (FREED.is_set() or now - expired > _EXPIRE_EVERY):
            expired = now
            if await asyncio.to_thread(TABS.expire, now):
                FREED.set()
        if FREED.is_set():
            FREED.clear()
            await asyncio.to_thread(_return_memory)


def _return_memory() -> None:
    import pyarrow as pa  # the server starts without it

    gc.collect()
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # glibc otherwise keeps what was freed
