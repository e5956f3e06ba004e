"""The cutoffs that a rule chooses in resamples, as a picture and in words."""

from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.present.cutoff.wobble_schema import WobblePart
from explorer.workspace.judging import Judging


def reported_wobble(roc: RocAnalysis, rule: str | None, judging: Judging) -> WobblePart:
    return {}
