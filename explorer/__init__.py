"""Logit Explorer: logistic regression that you can watch."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from explorer.errors import InputError

if TYPE_CHECKING:
    from explorer.api.cutoffs import marker
    from explorer.api.models import fit, open_analysis
    from explorer.api.overview import overview
    from explorer.data.reading import read_table

__all__ = ["InputError", "fit", "marker", "open_analysis", "overview", "read_table"]

# Imported when first used, so that the server can answer the browser while pandas is still loading.
_HOMES = {
    "fit": "explorer.api.models",
    "marker": "explorer.api.cutoffs",
    "open_analysis": "explorer.api.models",
    "overview": "explorer.api.overview",
    "read_table": "explorer.data.reading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
