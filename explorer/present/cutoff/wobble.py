"""The cutoffs that a rule chooses in resamples, as a picture and in words."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.cutoff.bootstrap import REPEATS, CutoffBootstrap, bootstrap, joined
from explorer.cutoff.decimals import decimals_of, shortest_between
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.numeric import Floats
from explorer.present.charts import listed
from explorer.present.cutoff.measures import any_cutoff_helps, good_range_text
from explorer.present.cutoff.scale import Scale, scale_for
from explorer.present.cutoff.wobble_schema import Bracket, Pile, WobbleEnd, WobblePart
from explorer.text import count_text, counted, percent, quoted, typed_percent, with_unit
from explorer.workspace.judging import Judging

# A fixed grid, so that no column marks a case's place.
_COLUMNS = 100
# A report without rows gives the range no more finely than this many neighbouring scores are spread.
_HIDDEN_AMONG = 5
# With fewer cases than this in a class, resamples of them are much less varied than new samples would be.
_FEW = 10
# Each completes "the cutoff for ...".
_AIMS = {
    "youden": "the best Youden’s J",
    "f1": "the best F1",
    "accuracy": "the best accuracy",
    "cost": "the lowest cost",
    "sensitivity": "a sensitivity of {sensitivity}",
    "specificity": "a specificity of {specificity}",
    "top": "the top {flagged}",
}


def resampled_policy(roc: RocAnalysis, rule: str | None) -> CutoffPolicy:
    """A cutoff that was set by hand has no rule to ask again, so it is shown beside Youden's."""
    return replace(roc.policy, rule=rule or "youden")


def reported_wobble(roc: RocAnalysis, rule: str | None, judging: Judging) -> WobblePart:
    if not judging.wobble:
        return {}
    policy = resampled_policy(roc, rule)
    return {"wobble": pile(roc, policy, scale_for(roc.cases), [bootstrap(roc.cases.choosing, policy)])}


def pile(roc: RocAnalysis, policy: CutoffPolicy, scale: Scale, parts: Sequence[CutoffBootstrap]) -> Pile:
    """Of the resamples that are in so far."""
    found, edges = joined(parts) if parts else None, np.linspace(scale.low, scale.high, _COLUMNS + 1)
    columns = np.searchsorted(edges[1:-1], scale.place(found.cutoffs) if found else [], "right")
    done = len(columns)
    return {
        "edges": listed(edges),
        "columns": columns.tolist(),
        "repeats": REPEATS,
        "tallest": int(np.bincount(columns, minlength=1).max()) * REPEATS / max(1, done),
        "doing": f"Drawing the cases again at random, and choosing the cutoff for {_aim(policy)} each time…",
        "end": _end(roc, policy, scale, found) if found and done == REPEATS else None,
    }


def _aim(policy: CutoffPolicy) -> str:
    targets = {name: typed_percent(target) for name, target in policy.targets.items()}
    return _AIMS[str(policy.rule)].format(**targets)


def _end(roc: RocAnalysis, policy: CutoffPolicy, scale: Scale, found: CutoffBootstrap) -> WobbleEnd:
    cases, (low, high) = roc.cases, _rounded_outwards(roc, found.low, found.high)
    span = with_unit(cases.range_text(low, high), cases.unit)
    whose = " of the training cases" * bool(cases.training)
    finding = (
        f"In 95% of {count_text(found.repeats)} resamples{whose}, the cutoff for {_aim(policy)} "
        f"was {'from ' * (low < high)}{span}. {_expectation(found)}"
    )

    def bracket(ends: Floats, name: str, text: str) -> Bracket:
        left, right = sorted(listed(scale.place(ends)))
        return {"places": (left, right), "labels": [f"{name}: {text}", text]}

    good = bracket(np.array(roc.good_range), "Best balance", good_range_text(roc))
    return {
        "finding": finding.strip(),
        "key": _key(roc),
        "caveat": _caveat(roc),
        "chosen": bracket(cases.drawn_at(np.array([low, high])), "95% of resamples", span),
        "good": good if any_cutoff_helps(roc) else None,
    }


def _expectation(found: CutoffBootstrap) -> str:
    shares = {"sensitivity": found.sensitivity, "specificity": found.specificity}
    known = [f"{percent(share)} {name}" for name, share in shares.items() if not math.isnan(share)]
    return f"Going by the cases not drawn, expect that rule to give {' and '.join(known)}." if known else ""


def _key(roc: RocAnalysis) -> str:
    if not any_cutoff_helps(roc):
        return "Violet is how far the choice could move in another sample."
    where = "the training cases" if roc.cases.training else "these very cases"
    return f"Green is what works on {where}; violet is how far the choice could move in another sample."


def _caveat(roc: RocAnalysis) -> str:
    cases, said = roc.cases, []
    if not cases.score_name:
        said.append("The model’s probabilities are held fixed, so new cases may do worse.")
    fewer, name = min((cases.choosing.positives, cases.event), (cases.choosing.negatives, cases.non_event))
    if fewer < _FEW:
        said.append(f"With only {counted(fewer, 'case')} of {quoted(name)}, the real range is likely wider.")
    return " ".join(said)


def _rounded_outwards(roc: RocAnalysis, low: float, high: float) -> tuple[float, float]:
    """To two digits of the range's width, and of each end, so that it still holds 95% of the cutoffs."""
    counts, width = roc.cases.choosing, high - low
    if counts.whole:
        return float(math.ceil(low)), float(math.ceil(high))
    if roc.binned:
        around = np.searchsorted(counts.scores, [low, high]) + _HIDDEN_AMONG * np.array([-1, 1])
        width = max(width, float(np.ptp(counts.scores.take(around, mode="clip"))))
    least, most = (-np.inf, np.inf) if counts.raw else counts.bounds

    def decimals(end: float) -> int:
        return max(decimals_of(end, 2 if width else 4, counts.raw), decimals_of(width or end, 2, raw=True))

    # A midpoint such as 17.95 may be held a float's rounding away from itself.
    inner_low, inner_high = low + 4 * math.ulp(low), high - 4 * math.ulp(high)
    return (
        float(shortest_between(least, inner_low, low, decimals(low))),
        float(shortest_between(inner_high, most, high, decimals(high))),
    )
