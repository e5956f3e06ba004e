"""The rule's cutoff over resamples."""

from explorer.cutoff.bootstrap import batches
from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.present.cutoff.scale import scale_for
from explorer.present.cutoff.wobble import pile, resampled_policy
from explorer.present.cutoff.wobble_schema import WobbleMessage, WobblePart
from explorer.ui import judging, state

# A small table is resampled in a moment, which is worth a wait to spare the page a second answer.
_SMALL_SCORES, _MOMENT = 20_000, 0.2


def part(roc: RocAnalysis, rule: str | None) -> WobblePart:
    if not state.scene().judging.wobble:
        judging.remember("wobble", None, lambda: None)  # a job that is let go stops
        return {}
    counts, policy = roc.cases.choosing, resampled_policy(roc, rule)
    job = judging.job("wobble", policy, lambda: batches(counts, policy))
    if job.is_done(_MOMENT if len(counts.scores) <= _SMALL_SCORES else 0):
        job.result()  # so that a failure is raised, and not waited for
    scale = judging.remember("wobble-scale", None, lambda: scale_for(roc.cases))
    return {"wobble": pile(roc, policy, scale, list(job.results))}


def receive(message: WobbleMessage) -> None:
    if "wobble" in message:
        judging.change(wobble=message["wobble"])
