"""The views beside the main picture."""

from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.numeric import Floats
from explorer.present.cutoff.views import reported_views
from explorer.present.cutoff.views_schema import ViewsMessage, ViewsPart
from explorer.results.judging import Judged
from explorer.ui import judging, state


def part(judged: Judged, roc: RocAnalysis, stops: Floats) -> ViewsPart:
    return judging.remember(
        "cutoff-views", (roc, *stops), lambda: reported_views(judged, roc, stops, state.scene())
    )


def receive(message: ViewsMessage) -> None:
    pass
