"""Visitors' tabs, kept in memory across reloads and lost connections. Each is known by a secret token."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.ui.tab import Tab

# When serving others: how long a tab is kept once its visitor has gone.
HOURS_KEPT = 12


@dataclass
class _Kept:
    """`session` is the connection that has the tab, or None once that was closed. It was last used at `since`."""

    tab: Tab
    session: str | None
    since: float


class Tabs:
    def __init__(self, is_connected: Callable[[str], bool]) -> None:
        self._is_connected, self._lock = is_connected, Lock()
        self._kept: dict[str, _Kept] = {}
        self._tokens: dict[str, str] = {}

    def keep(self, session: str, tab: Tab) -> str:
        with self._lock:
            token = self._tokens.get(session) or secrets.token_urlsafe()
            self._tokens[session], self._kept[token] = token, _Kept(tab, session, time.monotonic())
            return token

    def resume(self, session: str, token: str) -> Tab | None:
        """A duplicated tab brings the token of one that is still open. It gets a copy, and keeps its own token."""
        with self._lock:
            if (kept := self._kept.get(token)) is None or kept.session == session:
                return kept.tab if kept else None
            if kept.session and self._is_connected(kept.session):
                return kept.tab.resting()
            self._kept.pop(self._tokens.get(session, ""), None)
            self._tokens.pop(kept.session or "", None)
            self._tokens[session], self._kept[token] = (
                token,
                _Kept(replace(kept.tab), session, time.monotonic()),
            )
            return self._kept[token].tab

    def rest(self, session: str, since: float) -> None:
        """Keep only the choices of a session that is over."""
        with self._lock:
            if token := self._tokens.pop(session, None):
                self._kept[token] = _Kept(self._kept[token].tab.resting(), None, since)

    def of(self, sessions: Iterable[str]) -> list[Tab]:
        with self._lock:
            return [self._kept[self._tokens[one]].tab for one in sessions if one in self._tokens]

    def lighten(self, before: float) -> None:
        """Tabs that were last used `before` then let go of what they can derive again."""
        with self._lock:
            for one in self._kept.values():
                if one.since < before:
                    one.tab.forget_results()

    def expire(self, now: float, most_bytes: int) -> None:
        """Drop the resting tabs that are too old, or the oldest if they hold too much."""
        with self._lock:
            resting = sorted((one.since, token) for token, one in self._kept.items() if one.session is None)
            counted, total = set[int](), 0
            for since, token in reversed(resting):
                own = self._kept[token].tab.history.sizes()
                more = sum(size for part, size in own.items() if part not in counted)
                if now - since > 3600 * HOURS_KEPT or total + more > most_bytes:
                    del self._kept[token]
                else:
                    counted.update(own)
                    total += more
