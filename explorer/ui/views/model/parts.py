"""What the page's tabs share: headings, tables, and slow work that shows its progress."""

import math
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st

from explorer.analysis.model import Model
from explorer.analysis.results.landmarks import Landmarks, landmarks_of
from explorer.export.markup import heading_html
from explorer.ui import state

T = TypeVar("T")
R = TypeVar("R")

# Seconds before progress is shown, and before the visitor's clicks get a turn.
_PATIENCE, _TURN = 0.3, 1.5
# With this many cells, even the first item may be slow.
_LARGE = 1_000_000


def landmarks(model: Model) -> Landmarks:
    return state.remember("landmarks", None, lambda: landmarks_of(model), "Summarising the predictors…")


def heading(title: str, note: str = "") -> None:
    st.html(heading_html(title, note))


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


def paged(items: Sequence[T], size: int, noun: str) -> tuple[int, Sequence[T]]:
    """The first position and the items of the chosen page. A short list needs no choice."""
    if len(items) <= size:
        return 0, items
    start = st.selectbox(
        f"{noun} shown",
        range(0, len(items), size),
        format_func=lambda first: f"{noun} {first + 1} to {min(first + size, len(items))} of {len(items)}",
        label_visibility="collapsed",
        width=260,
    )
    return start, items[start : start + size]
