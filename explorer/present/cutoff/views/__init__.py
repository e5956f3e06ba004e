"""The views beside the main picture."""

from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.numeric import Floats
from explorer.present.cutoff.scale import scale_for
from explorer.present.cutoff.views.linked import linked_views
from explorer.present.cutoff.views_schema import ViewsPart
from explorer.results.judging import Judged
from explorer.workspace.scene import Scene


def reported_views(judged: Judged, roc: RocAnalysis, stops: Floats, scene: Scene) -> ViewsPart:
    return {"views": linked_views(roc, scale_for(roc.cases), stops)}
