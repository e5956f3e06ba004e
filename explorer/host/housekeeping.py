"""Gives memory back. Left alone, Streamlit keeps a visitor who has gone until another one leaves."""

import asyncio
import ctypes
import gc
import sys
import time
from collections.abc import Callable
from threading import Event

import streamlit as st

from explorer.data.limits import MB
from explorer.host import internals
from explorer.host.seats import Seats
from explorer.host.tabs import Tabs

_EVERY, _TIDY_EVERY = 2.0, 60.0
# On a shared server: the part of its memory for tabs that have gone, and the seconds after which a tab is idle.
_FOR_RESTING, _IDLE = 0.25, 300.0
TABS = Tabs(internals.is_connected)
# Set when there is memory to give back.
FREED = Event()
# Per session: when it was last seen connected, and how to close it.
_seen: dict[str, tuple[float, Callable[[], None]]] = {}


def note_visitor() -> None:
    _seen[internals.session_id()] = time.monotonic(), internals.session_closer()


async def keep_house(seats: Seats | None) -> None:
    """There are `seats` when serving others."""
    tidied = time.monotonic()
    while True:
        await asyncio.sleep(_EVERY)
        patience, now = st.get_option("server.disconnectedSessionTTL") - 3 * _EVERY, time.monotonic()
        for session in list(_seen):
            if internals.is_connected(session):
                _seen[session] = now, _seen[session][1]
            elif now - _seen[session][0] > patience:
                TABS.rest(session, _seen[session][0])
                _seen.pop(session)[1]()
                if seats:
                    seats.leave(session)
                FREED.set()
        if seats:
            # Collecting garbage stops everyone, so with memory to spare it is done seldom.
            is_short = seats.is_short()
            if now - tidied < _TIDY_EVERY and not (is_short and FREED.is_set()):
                continue
            tidied = now
            await asyncio.to_thread(TABS.expire, now, int(_FOR_RESTING * seats.shares.together * MB))
            if is_short:
                TABS.lighten(now - _IDLE)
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
