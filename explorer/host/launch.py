"""Loads the app in the background, while the browser is busy with Streamlit's own page."""

import gc
import os
import time
from importlib import import_module
from threading import Lock

from explorer.host import housekeeping
from explorer.host.hosting import Hosting

# Read when NumPy loads. Idle BLAS threads would otherwise spin for 0.1 s, on cores that the browser needs.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")

_PAUSE = 6.0
_LATER = ("explorer.ui.views.cutoff", "explorer.ui.views.model", "explorer.ui.views.learn", "scipy.optimize")

# Two threads that enter pandas' circular imports at different points can each get half a module.
_importing = Lock()


def run(host: Hosting) -> None:
    """One run of the app."""
    with _importing:
        from explorer.ui.main import main
    housekeeping.note_visitor()
    main(host)


def warm_up(is_shared: bool) -> None:
    """The first screen at once; the other pages once that has had the processor to itself."""
    with _importing:
        import_module("explorer.ui.main")
        import_module("explorer.ui.views.fit")
        examples = import_module("explorer.data.examples")
        examples.example_table(examples.OPENING)
    if is_shared:
        gc.freeze()  # each full collection would otherwise stop everyone to walk through the libraries
    time.sleep(_PAUSE)
    for name in _LATER:
        import_module(name)
