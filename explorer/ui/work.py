"""The one way to run slow work: as a `Job`, on a thread beside the page's.

Streamlit abandons a run whenever the visitor acts. A job goes on, and the next run finds it where it was kept.
Its steps must not touch Streamlit or `state`.
"""

import time
import weakref
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, wait
from contextlib import AbstractContextManager, nullcontext
from typing import ClassVar, Generic, Protocol, TypeVar

import streamlit as st

from explorer.errors import InputError

R = TypeVar("R")
# Seconds before a job is slow, before progress is shown, and before the visitor's clicks get a turn.
_SLOW, _PATIENCE, _TURN = 0.1, 0.3, 1.5


class Pacing(Protocol):
    """How a shared server keeps one visitor's jobs from holding up the others."""

    def giving_way(self) -> AbstractContextManager[None]:
        """Around a job's work. It has a cost, which `slight` work is spared."""

    def step_aside(self) -> None:
        """This run is waiting for a slow job, so the next need not wait for it."""


class Job(Generic[R]):
    """`results` grows by one with each step. A job that is let go stops after the step that it is on."""

    pacing: ClassVar[Pacing | None] = None

    def __init__(self, workers: Executor, steps: Callable[[], Iterable[R]], slight: bool = False) -> None:
        self.results: list[R] = []
        self._began = time.monotonic()
        self._future = workers.submit(_work, weakref.ref(self), steps, slight)

    def is_done(self, within: float = 0) -> bool:
        if Job.pacing and within and not self._future.done() and time.monotonic() - self._began > _SLOW:
            Job.pacing.step_aside()
        return bool(wait([self._future], within).done)

    def result(self, doing: str = "") -> R:
        """Wait for the last step. After half a second, the page says what it is `doing`."""
        if not self.is_done(0.05):
            with st.spinner(doing):
                self.is_done(3600 * 24)
        return self._all()[-1]

    def follow(self, doing: str, total: int, redraw: Callable[[list[R]], object]) -> list[R]:
        """Wait for `total` steps under a progress bar, and `redraw` with those that are done."""
        bar, began = st.empty(), time.monotonic()
        while not self.is_done(_PATIENCE):
            done = list(self.results)
            bar.progress(len(done) / total, f"{doing}: {len(done)} of {total}")
            redraw(done)
            if time.monotonic() - began > _TURN:
                st.rerun()  # a click inside a fragment waits for the run to end, so carry on in the next
        bar.empty()
        redraw(self._all())
        return self.results

    def _all(self) -> list[R]:
        if (refusal := self._future.result()) is not None:
            raise InputError(refusal)
        return self.results


def _work(job: "weakref.ref[Job[R]]", steps: Callable[[], Iterable[R]], slight: bool) -> str | None:
    """Only the message of an InputError is kept: its traceback would hold on to the tables."""
    results = getattr(job(), "results", [])
    try:
        with Job.pacing.giving_way() if Job.pacing and not slight else nullcontext():
            for result in steps() if job() else ():
                results.append(result)
                if job() is None:
                    break
    except InputError as error:
        return str(error)
    return None
