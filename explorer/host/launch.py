"""Loads the app in the background, while the browser is busy with Streamlit's own page."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass
from importlib import import_module
from threading import Lock
from typing import TYPE_CHECKING

from explorer.host import housekeeping, internals, tabs
from explorer.host.guard import serves_others

if TYPE_CHECKING:
    from explorer.ui.tab import Tab
    from explorer.workspace.uploads import Loaded

# Read when NumPy loads. Idle BLAS threads would otherwise spin for 0.1 s, on cores that the browser needs.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")

_PAUSE = 6.0
_LARGE_BYTES = 5_000_000
_LATER = ("explorer.ui.views.cutoff", "explorer.ui.views.model", "explorer.ui.views.learn", "scipy.optimize")

# Two threads that enter pandas' circular imports at different points can each get half a module.
_importing = Lock()


@dataclass
class _Host:
    """See `ui.tab.Host`."""

    offered: Loaded | None

    def keep(self, tab: Tab) -> str:
        return housekeeping.TABS.keep(internals.session_id(), tab)

    def resume(self, token: str) -> Tab | None:
        return housekeeping.TABS.resume(internals.session_id(), token)

    def release(self, file_id: str, size: int) -> None:
        internals.forget_upload(file_id)
        if size > _LARGE_BYTES:
            housekeeping.FREED.set()

    def promise(self) -> str:
        return f"for up to {tabs.HOURS_KEPT} hours" if serves_others() else "until Logit Explorer is stopped"


def run(offered: Loaded | None = None) -> None:
    """One run of the app. `offered` is a file that every visitor starts with."""
    with _importing:
        from explorer.ui.main import main
    housekeeping.note_visitor()
    main(_Host(offered))


def warm_up() -> None:
    """The first screen at once; the other pages once that has had the processor to itself."""
    with _importing:
        import_module("explorer.ui.main")
        import_module("explorer.ui.views.fit")
        examples = import_module("explorer.data.examples")
        examples.example_table(examples.OPENING)
    time.sleep(_PAUSE)
    for name in _LATER:
        import_module(name)
