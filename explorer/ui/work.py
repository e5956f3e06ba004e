"""Slow work."""

import math
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st

from explorer.ui import state

T = TypeVar("T")
R = TypeVar("R")
# Seconds before progress is shown, and before the visitor's clicks get a turn.
_PATIENCE, _TURN = 0.3, 1.5
# With this many cells, even the first item may be slow.
_LARGE = 1_000_000


def so_far(name: str, key: object = None) -> list[R]:
    """The results that `gather` has for the current model."""
    return state.remember(name, key, list)


def gather(
    name: str,
    items: Sequence[T],
    work: Callable[[T], R],
    doing: str,
    redraw: Callable[[], object] = lambda: None,
    key: object = None,
) -> list[R]:
    """`work` on each item, remembered one by one, so that an interrupted run loses nothing.

    Slow work gets a progress bar. `redraw` is called as results come in, and after the last.
    """
    done: list[R] = so_far(name, key)
    bar = st.empty()
    began = time.monotonic()
    shown = -math.inf if done or state.model().cases.x.size > _LARGE else began
    for item in items[len(done) :]:
        if (now := time.monotonic()) - began > _TURN:
            st.rerun()  # a click inside a fragment waits for the run to end, so end it and carry on in the next
        if now - shown > _PATIENCE:
            bar.progress(len(done) / len(items), f"{doing}: {len(done)} of {len(items)}")
            redraw()
            shown = now
        done.append(work(item))
        if len(done) == len(items):
            bar.empty()
            redraw()
    return done
