"""Visitors' tabs, kept in memory across reloads and lost connections. Each is known by a secret token."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.ui.tab import Tab

# When serving others: how long a tab is kept once its visitor has gone, and how much all such tabs may hold.
HOURS_KEPT = 12
MOST_BYTES = 1_000_000_000


@dataclass
class _Kept:
    """`session` is the connection that has the tab, or None once that was closed, at the time `since`."""

    tab: Tab
    session: str | None
    since: float = 0


class Tabs:
    def __init__(self, is_connected: Callable[[str], bool]) -> None:
        self._is_connected, self._lock = is_connected, Lock()
        self._kept: dict[str, _Kept] = {}
        self._tokens: dict[str, str] = {}

    def keep(self, session: str, tab: Tab) -> str:
        with self._lock:
            token = self._tokens.get(session) or secrets.token_urlsafe()
            self._tokens[session], self._kept[token] = token, _Kept(tab, session)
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
            self._tokens[session], self._kept[token] = token, _Kept(replace(kept.tab), session)
            return self._kept[token].tab

    def rest(self, session: str, since: float) -> None:
        """Keep only the choices of a session that is over."""
        with self._lock:
            if token := self._tokens.pop(session, None):
                self._kept[token] = _Kept(self._kept[token].tab.resting(), None, since)

    def expire(self, now: float) -> bool:
        """Drop the resting tabs that are too old, or the oldest if they hold too much. Says whether any went."""
        with self._lock:
            resting = sorted((one.since, token) for token, one in self._kept.items() if one.session is None)
            counted, total, before = set[int](), 0, len(self._kept)
            for since, token in reversed(resting):
                own = self._kept[token].tab.history.sizes()
                more = sum(size for part, size in own.items() if part not in counted)
                if now - since > 3600 * HOURS_KEPT or total + more > MOST_BYTES:
                    del self._kept[token]
                else:
                    counted.update(own)
                    total += more
            return len(self._kept) < before
