"""Loads the app in the background, while the browser is busy with Streamlit's own page."""

import os
import time
from importlib import import_module
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.ui.state import Upload

# Read when NumPy loads. Idle BLAS threads would otherwise spin for 0.1 s, on cores that the browser needs.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")

_PAUSE = 6.0
_LATER = ("explorer.ui.views.cutoff", "explorer.ui.views.model", "explorer.ui.views.learn", "scipy.optimize")

# Two threads that enter pandas' circular imports at different points can each get half a module.
_importing = Lock()


def run(offered: "Upload | None" = None) -> None:
    """One run of the app. `offered` is a file that every visitor starts with."""
    with _importing:
        from explorer.ui.main import main
    main(offered)


def warm_up() -> None:
    """The first screen at once; the other pages once that has had the processor to itself."""
    with _importing:
        import_module("explorer.ui.main")
        import_module("explorer.ui.views.fit")
        import_module("explorer.data.examples").example_table("offer")
    time.sleep(_PAUSE)
    for name in _LATER:
        import_module(name)
