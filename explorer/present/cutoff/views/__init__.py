"""The views beside the main picture."""

from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.numeric import Floats
from explorer.present.cutoff.scale import scale_for
from explorer.present.cutoff.views.calibration import calibration_view
from explorer.present.cutoff.views.groups import group_view
from explorer.present.cutoff.views.linked import linked_views
from explorer.present.cutoff.views.rivals import entrants, rival_words
from explorer.present.cutoff.views_schema import ViewsPart
from explorer.results.judging import Judged
from explorer.results.rivals import contest
from explorer.workspace.scene import Scene


def reported_views(judged: Judged, roc: RocAnalysis, stops: Floats, scene: Scene) -> ViewsPart:
    """All at once. The app makes each as it is needed."""
    found, group = contest(judged, *entrants(scene)), scene.judging.group
    return {
        "views": linked_views(roc, scale_for(roc.cases), stops, found),
        "rivals": rival_words(judged.scorer, found, roc.binned),
        "byGroup": None if group is None else group_view(judged, group, roc, stops),
        "calibration": calibration_view(judged, roc),
        "menus": None,
    }
