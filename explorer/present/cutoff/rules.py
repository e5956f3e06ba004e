"""How a cutoff was chosen, in words."""

import numpy as np

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.metrics import METRICS
from explorer.cutoff.policy import CutoffPolicy
from explorer.text import side, typed_amount, typed_percent

# Each phrase completes "The cutoff was chosen to ...".
_PHRASES = {
    "youden": "maximise Youden’s J (sensitivity + specificity − 1)",
    "f1": "maximise F1{where}",
    "accuracy": "maximise accuracy{where}",
    "cost": "minimise the expected cost{where}, with a miss costing {miss} and a false alarm {alarm}",
    "sensitivity": "give the best specificity with a sensitivity of at least {sensitivity}",
    "specificity": "give the best sensitivity with a specificity of at least {specificity}",
    "top": "flag as many cases as possible within the top {share}{where}",
}
# No cutoff is above 1, so cases whose probability has reached it can put these rules' targets out of reach.
# By rule: its metric, and the side of the target on which that falls short.
_MAY_MISS = {"specificity": ("specificity", -1), "top": ("flagged", 1)}


def chosen_to(counts: CountsTable, policy: CutoffPolicy, cutoff: float, in_training: bool = False) -> str:
    """Completes "The cutoff was chosen to ...", and says so if the rule's `cutoff` misses its target."""
    if policy.rule is None:
        return ""
    phrase = _PHRASES[policy.rule].format(
        where="" if in_training and policy.prevalence is None else f" {where(policy)}",
        miss=typed_amount(policy.miss_cost),
        alarm=typed_amount(policy.alarm_cost),
        sensitivity=typed_percent(policy.sensitivity),
        specificity=typed_percent(policy.specificity),
        share=typed_percent(policy.share),
    )
    phrase += ", on the training cases" * in_training
    if policy.rule in _MAY_MISS:
        if not np.any(counts.flagged(cutoff)):
            return f"{phrase}; only flagging no case does that"
        key, short = _MAY_MISS[policy.rule]
        reached = float(METRICS[key].of(counts.matrices([cutoff]), policy.prevalence)[0])
        if side(reached, policy.targets[key]) == short:
            return f"{phrase}; no cutoff does, and this one comes nearest"
    return phrase


def where(policy: CutoffPolicy) -> str:
    """Which cases a figure that depends on prevalence is about."""
    return (
        "in this sample" if policy.prevalence is None else f"at {typed_percent(policy.prevalence)} prevalence"
    )
