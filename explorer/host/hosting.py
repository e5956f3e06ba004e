"""What the server does for the pages: see `ui.tab.Host`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import streamlit as st

from explorer.host import housekeeping, internals, tabs
from explorer.host.gate import VISITOR_COOKIE
from explorer.host.seats import Seats
from explorer.host.shares import shares_of
from explorer.host.site import Site

if TYPE_CHECKING:
    from explorer.ui.tab import Tab
    from explorer.workspace.uploads import Loaded

_LARGE_BYTES = 5_000_000


@dataclass
class Hosting:
    site: Site
    offered: Loaded | None = None

    @cached_property
    def seats(self) -> Seats | None:
        """None on one's own computer."""
        if not self.is_shared:
            return None
        return Seats(shares_of(self.site.options, self.offered), internals.is_connected)

    @property
    def is_shared(self) -> bool:
        return self.site.serves_others

    @property
    def code(self) -> str | None:
        return self.site.code

    def link_address(self) -> str | None:
        return self.site.link_address(st.context.url or "")

    def admit(self) -> None:
        if self.seats:
            session = internals.session_id()
            self.seats.take(session, st.context.cookies.get(VISITOR_COOKIE) or session)

    def require_room(self, held: dict[int, int], more: int) -> None:
        if not self.seats:
            return
        session = internals.session_id()
        for tab in housekeeping.TABS.of(self.seats.others_of(session)):
            held = held | tab.sizes()
        common = {id(file.content) for file in self.offered.workspace.files} if self.offered else set()
        self.seats.require_room(session, sum(size for part, size in held.items() if part not in common), more)

    def keep(self, tab: Tab) -> str:
        return housekeeping.TABS.keep(internals.session_id(), tab)

    def resume(self, token: str) -> Tab | None:
        return housekeeping.TABS.resume(internals.session_id(), token)

    def release(self, file_id: str, size: int) -> None:
        internals.forget_upload(file_id)
        if size > _LARGE_BYTES:
            housekeeping.FREED.set()

    def promise(self) -> str:
        return (
            f"for {tabs.HOURS_KEPT} hours or until the server restarts"
            if self.is_shared
            else "until Logit Explorer is stopped"
        )
