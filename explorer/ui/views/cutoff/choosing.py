"""A cutoff, a rule or a rule's number, for whichever score is on show."""

from dataclasses import fields, replace

from explorer.cutoff.policy import CutoffPolicy
from explorer.present.charts import Json
from explorer.present.cutoff.schema import CutoffMessage
from explorer.results.markers import Marker
from explorer.ui import judging, state

_NUMBERS = {field.name for field in fields(CutoffPolicy)} - {"rule", "typed"}


def receive(message: CutoffMessage) -> None:
    choice = message.get("choice", {})
    numbers: Json = {name: value for name, value in message.items() if name in _NUMBERS}
    if not (choice or numbers):
        return
    scene = state.scene()
    if (chosen := scene.judging.marker) and isinstance(marker := judging.scorer(), Marker):
        if "cutoff" in choice:
            chosen = replace(chosen, rule=None, cutoff=marker.sign * choice["cutoff"] + 0.0)
        chosen = replace(chosen, rule=choice.get("rule", chosen.rule))
        state.change(policy=replace(scene.policy, **numbers), judging=replace(scene.judging, marker=chosen))
        return
    if "cutoff" in choice:
        state.set_cutoff(choice["cutoff"])
    if "value" in choice:
        state.set_cutoff_at(choice["value"])
    if numbers or "rule" in choice:
        policy = state.scene().policy
        state.change(policy=replace(policy, **numbers, rule=choice.get("rule", policy.rule)))
