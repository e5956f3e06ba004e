"""Shares the processor out. Python runs one thread at a time, and many that contend for it all finish late."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock, get_ident, local
from time import monotonic, sleep, thread_time

# In seconds. Work is slow once it has had the first. It then pauses after each slice, for a run or for want of memory.
_SLOW, _SLICE, _FOR_A_RUN, _FOR_MEMORY = 0.1, 0.004, 0.04, 2.0


@dataclass
class _Turn:
    begun: Event = field(default_factory=Event)
    over: Event = field(default_factory=Event)
    ends: float = float("inf")


class Turns:
    """Runs are served in the order that they come. One that outlasts `seconds` carries on, but beside the next."""

    def __init__(self, seconds: float, is_short_of_memory: Callable[[], bool]) -> None:
        self._seconds, self._is_short, self._lock = seconds, is_short_of_memory, Lock()
        self._last: _Turn | None = None
        self._thread = local()
        # The threads that are on slow work, the oldest first.
        self._slow: list[int] = []

    @contextmanager
    def take(self) -> Iterator[None]:
        own = self._thread.turn = _Turn()
        with self._lock:
            before, self._last = self._last, own
        if before:
            before.begun.wait()
            before.over.wait(max(0, before.ends - monotonic()))
        own.ends = monotonic() + self._seconds
        own.begun.set()
        try:
            yield
        finally:
            own.over.set()

    def step_aside(self) -> None:
        """End this thread's turn early."""
        if turn := getattr(self._thread, "turn", None):
            turn.over.set()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """For work that may be slow. Threads have no priorities, so it is paused from a hook on its function calls.

        It always creeps on, since it may hold a lock that another needs.
        """
        thread, due, slow_from = get_ident(), monotonic() + _SLOW, thread_time() + _SLOW

        def on_call(*_: object) -> None:
            nonlocal due
            if monotonic() > due:
                if thread not in self._slow and thread_time() > slow_from:
                    self._slow.append(thread)
                if thread in self._slow and (pause := self._pause(thread)):
                    sleep(pause)
                due = monotonic() + _SLICE

        earlier = sys.gettrace()
        sys.settrace(on_call)
        try:
            yield
        finally:
            sys.settrace(earlier)
            if thread in self._slow:
                self._slow.remove(thread)

    def _pause(self, thread: int) -> float:
        if thread != self._slow[0] and self._is_short():
            return _FOR_MEMORY
        is_wanted = self._last and not self._last.over.is_set() and monotonic() < self._last.ends
        return _FOR_A_RUN * len(self._slow) if is_wanted else 0
