"""Who is on a shared server, and whether it has room for one more visitor, tab, file or model."""

import time
from collections.abc import Callable
from threading import Lock

import psutil

from explorer.data.limits import MB
from explorer.errors import InputError
from explorer.host.shares import TABS_EACH, Shares

# Large files and models stop at this share of the memory, so that the rest serves everyone's lighter work.
_FOR_LARGE = 0.8
# Seconds for which room that was granted counts as taken, since the work has yet to fill it.
_SPOKEN_FOR = 3.0


def memory_in_use() -> int:
    return psutil.Process().memory_info().rss


class Seats:
    """A visitor is a browser, and has a session for each tab. Each refusal is an InputError."""

    def __init__(self, shares: Shares, is_connected: Callable[[str], bool]) -> None:
        self.shares, self._is_connected, self._lock = shares, is_connected, Lock()
        self._visitors: dict[str, str] = {}
        self._granted: dict[str, tuple[float, int]] = {}

    def take(self, session: str, visitor: str) -> None:
        """Whoever was here a moment ago gets back in, so a reload never costs a seat."""
        with self._lock:
            if session in self._visitors:
                return
            connected = [who for one, who in self._visitors.items() if self._is_connected(one)]
            if connected.count(visitor) >= TABS_EACH:
                raise InputError(f"It is open in {TABS_EACH} other tabs of this browser. Close one of them.")
            is_new = visitor not in self._visitors.values()
            if is_new and (len(set(connected)) >= self.shares.visitors or self._is_past(1)):
                raise InputError(
                    "It has as many visitors as it can serve. There will be room when one leaves."
                )
            self._visitors[session] = visitor

    def leave(self, session: str) -> None:
        with self._lock:
            self._visitors.pop(session, None)
            self._granted.pop(session, None)

    def others_of(self, session: str) -> list[str]:
        """The same visitor's other open tabs."""
        with self._lock:
            own = [one for one, who in self._visitors.items() if who == self._visitors.get(session)]
        return [one for one in own if one != session and self._is_connected(one)]

    def require_room(self, session: str, held: int, more: int) -> None:
        """For `more` bytes of a visitor's, beside those that are `held`."""
        if held + more > self.shares.each * MB:
            raise InputError(
                f"That would take you past this server’s limit of {self.shares.each} MB of memory for each visitor. "
                "Close your other tabs of Logit Explorer, or use fewer rows or columns."
            )
        with self._lock:
            self._granted.pop(session, None)
            now = time.monotonic()
            if self.is_short(
                more + sum(size for when, size in self._granted.values() if now - when < _SPOKEN_FOR)
            ):
                raise InputError(
                    "The server is too full for data of this size just now. "
                    "Try again in a few minutes, or use fewer rows or columns."
                )
            self._granted[session] = now, more

    def is_short(self, more: int = 0) -> bool:
        return self._is_past(_FOR_LARGE, more)

    def _is_past(self, share: float, more: int = 0) -> bool:
        return memory_in_use() + more > share * self.shares.together * MB
