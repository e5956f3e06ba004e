"""Lets visitors' runs take turns. Python runs one thread at a time, and many that contend all finish late."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock
from time import monotonic


@dataclass
class _Turn:
    begun: Event = field(default_factory=Event)
    over: Event = field(default_factory=Event)
    since: float = 0


class Turns:
    """First come, first served. A turn that outlasts `seconds` carries on, but beside the next."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._lock = seconds, Lock()
        self._last: _Turn | None = None

    @contextmanager
    def take(self) -> Iterator[None]:
        own = _Turn()
        with self._lock:
            before, self._last = self._last, own
        if before:
            before.begun.wait()
            before.over.wait(max(0, before.since + self._seconds - monotonic()))
        own.since = monotonic()
        own.begun.set()
        try:
            yield
        finally:
            own.over.set()
