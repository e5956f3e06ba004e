"""The rule's cutoff over resamples."""

from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.present.cutoff.wobble_schema import WobbleMessage, WobblePart


def part(roc: RocAnalysis, rule: str | None) -> WobblePart:
    return {}


def receive(message: WobbleMessage) -> None:
    pass
