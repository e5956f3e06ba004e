"""Slow results of the current model that several parts of the app share."""

from collections.abc import Callable

from explorer.present.model.remedies import Remedies, remedies
from explorer.present.model.separation import explain_separation
from explorer.results.cross_validation import TooFewCases, Validation, validator
from explorer.results.separation_causes import SeparationCauses, separation_causes
from explorer.results.shrinkage import Paths, paths_of, without_penalty
from explorer.ui import state


def paths() -> Paths:
    """A lasso's or ridge's. They outlive a change of penalty, so that a drag costs one fit."""
    model = state.model()
    key = state.table(), without_penalty(model.spec)
    return state.derive("table", "paths", key, lambda: paths_of(model), "Fitting at every penalty…")


def validation() -> Callable[[], Validation | TooFewCases]:
    """Gives the model's cross-validation, which the pages and the report share."""
    return state.remember("validation", None, lambda: validator(state.model()))


def causes() -> SeparationCauses:
    model = state.model()
    return state.remember(
        "causes", None, lambda: separation_causes(model), "Finding what separates the classes…"
    )


def separation_cause() -> str:
    found = causes()
    return state.remember("cause", None, lambda: explain_separation(state.model(), found))


def ways_on() -> Remedies | None:
    """For the first cause of separation. A drawing is changed by drawing."""
    if state.model().separation == "none" or state.scene().source == "Draw":
        return None
    found = state.remember("remedies", None, lambda: remedies(state.model(), causes().found[0]))
    return found if found.changes else None
