"""A cutoff's figures as people read them: a table of measures, and sentences in the user's own names."""

import math

import numpy as np

from explorer.cutoff.counts import ConfusionMatrices
from explorer.cutoff.cutoffs import NEARLY_BEST
from explorer.cutoff.likelihood_ratios import ratio_limits
from explorer.cutoff.metrics import METRICS, Metric, expected_cost, net_benefit
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.cutoff.scored_cases import ScoredCases
from explorer.numeric import Floats
from explorer.present.captions import cases_caption
from explorer.present.cutoff.rules import where
from explorer.present.cutoff.schema import Measure
from explorer.text import (
    count_text,
    counted,
    decimals_beside,
    fixed,
    number,
    percent,
    quoted,
    ratio_text,
    side,
    typed_amount,
    with_unit,
)

# With a best J below this, flagging is hardly better than guessing.
_USELESS = 0.1

# "{yes}" and "{no}" stand for the classes' names.
_MEANINGS = {
    "sensitivity": "Of the cases that are {yes}, the share flagged. Also called recall.",
    "specificity": "Of the cases that are {no}, the share not flagged.",
    "precision": "Of those flagged, the share that are {yes}. Also called positive predictive value.",
    "npv": "Of those not flagged, the share that are {no}.",
    "accuracy": "The share of all cases predicted correctly.",
    "flagged": "The share of all cases predicted {yes}.",
    "f1": "The harmonic mean of precision and sensitivity: near 1 only when both are.",
    "mcc": "The correlation of prediction with outcome: 0 is guessing and 1 is perfect.",
    "youden": "Sensitivity + specificity − 1: 0 is guessing and 1 is perfect.",
    "lr_positive": "A flag multiplies the odds of {yes} by this. Higher is better.",
    "lr_negative": "No flag multiplies the odds of {yes} by this. Lower is better.",
    "cost": "The cost of the misses and false alarms, per case. {costs}",
    "benefit": "Events caught per case, less the false alarms weighted by the cutoff’s odds.",
}
_OF_A_FLAG = {"lr_positive": True, "lr_negative": False}
WHY_UNDEFINED = {
    "precision": "none is flagged",
    "npv": "all are flagged",
    "mcc": "all are predicted alike",
    "lr_positive": "no false alarms",
    "lr_negative": "no true negatives",
    "benefit": "its odds are infinite",
}


def measures(roc: RocAnalysis, cutoffs: Floats) -> dict[str, Measure]:
    """Each of `measure_texts` at `cutoffs`, then the AUC."""
    cases, policy = roc.cases, roc.policy
    here = cases.counts.matrices(cutoffs)

    def measure(key: str, values: list[str]) -> Measure:
        metric, remarks = METRICS.get(key), [""] * len(values)
        if metric and (limits := metric.interval(here, policy.prevalence)):
            remarks = [
                f"{percent(low)[:-1]}–{percent(high)}" for low, high in np.nan_to_num(limits).T.tolist()
            ]
        elif key in _OF_A_FLAG:
            ends = np.transpose(ratio_limits(here, _OF_A_FLAG[key])).tolist()
            remarks = [f"{ratio_text(low)}–{ratio_text(high)}" if low < high else "" for low, high in ends]
        pairs = zip(values, remarks, strict=True)
        return Measure(
            name=metric.name if metric else {"cost": "Expected cost", "benefit": "Net benefit"}[key],
            where="" if metric and not metric.shifts else where(policy),
            meaning=_MEANINGS[key].format(yes=cases.event, no=cases.non_event, costs=costs_text(policy)),
            values=values,
            remarks=[WHY_UNDEFINED.get(key, "") if value == "undefined" else one for value, one in pairs],
        )

    texts = measure_texts(roc, here, cutoffs)
    return {key: measure(key, values) for key, values in texts.items()} | {"auc": auc_measure(roc)}


def measure_texts(roc: RocAnalysis, here: ConfusionMatrices, cutoffs: Floats) -> dict[str, list[str]]:
    """Per cutoff: every metric of `here`, the "cost", and the net "benefit", which needs a probability's odds."""
    policy = roc.policy
    texts = {
        key: metric_texts(metric, here, policy.prevalence, policy.targets.get(key))
        for key, metric in METRICS.items()
    }
    texts["cost"] = list(map(number, expected_cost(here, policy).tolist()))
    if roc.cases.certainty:
        cutoffs = roc.cases.as_probabilities(cutoffs)
        texts["benefit"] = list(map(number, net_benefit(here, cutoffs, policy.prevalence).tolist()))
    return texts


def metric_texts(
    metric: Metric, here: ConfusionMatrices, prevalence: float | None, target: float | None = None
) -> list[str]:
    """A share is never rounded onto or past its `target`."""
    return [
        "undefined" if math.isnan(one) else percent(one, target) if metric.proportion else ratio_text(one)
        for one in metric.of(here, prevalence).tolist()
    ]


def costs_text(policy: CutoffPolicy) -> str:
    return (
        f"A miss costs {typed_amount(policy.miss_cost)} and a false alarm {typed_amount(policy.alarm_cost)}."
    )


def baseline(cases: ScoredCases, policy: CutoffPolicy) -> str:
    """The accuracy of always guessing the commoner class."""
    everyone = cases.counts.matrices([-np.inf])
    share = float(METRICS["accuracy"].of(everyone, policy.prevalence)[0])
    commoner = cases.event if share > 0.5 else cases.non_event
    return f"{percent(max(share, 1 - share))} by always guessing “{commoner}”"


def sentences(cases: ScoredCases, policy: CutoffPolicy, here: ConfusionMatrices) -> list[str]:
    """Per cutoff: how many events are caught, and how many of the flagged are events.

    With up to 100 events the cases are given as they were counted, and with more as shares of 100.
    """
    event = f"“{cases.event}”"
    whose = f"of {event}" if cases.counts_events else f"where {cases.outcome} is {event}"
    events, precisions = int(here.positives), METRICS["precision"].of(here, policy.prevalence)
    few = events <= 100

    def caught(tp: int) -> str:
        if few:
            return f"Of the {counted(events, 'case')} {whose}, {_are(tp)} caught"
        return f"Of 100 cases {whose}, {_of_100(tp / events, policy.sensitivity)} caught"

    def right(tp: int, fp: int, precision: float) -> str:
        if not tp + fp:
            return "nothing is flagged"
        if few and policy.prevalence is None:
            return f"of the {count_text(tp + fp)} flagged, {_are(tp)} “{cases.short_event_name}”"
        return f"of 100 flagged {where(policy)}, {_of_100(precision)} “{cases.short_event_name}”"

    cells = zip(here.tp.astype(int).tolist(), here.fp.astype(int).tolist(), precisions.tolist(), strict=True)
    return [f"{caught(tp)}; {right(tp, fp, precision)}." for tp, fp, precision in cells]


def _are(cases: int) -> str:
    return {0: "none is", 1: "1 is"}.get(cases, f"{cases} are")


def _of_100(share: float, target: float = 0.0) -> str:
    """A rounded share never seems to meet a `target` that it misses, or the reverse."""
    rounded = math.floor(100 * share + 0.5)
    if rounded == 0:
        return "fewer than 1 is" if share else "none is"
    if rounded == 100:
        return "over 99 are" if share < 1 else "all are"
    met, seems_met = side(share, target) >= 0, side(rounded / 100, target) >= 0
    return ("" if met == seems_met else "just over " if met else "just under ") + _are(rounded)


def any_cutoff_helps(roc: RocAnalysis) -> bool:
    return roc.best_j >= _USELESS


def good_range_text(roc: RocAnalysis) -> str:
    """Both ends are themselves good cutoffs."""
    return with_unit(roc.cases.range_text(*roc.printed_range), roc.cases.unit)


def verdict(roc: RocAnalysis) -> str:
    """How much the choice of cutoff matters."""
    best = fixed(roc.best_j, decimals_beside(roc.best_j, 1, 2))
    there = " in training" * bool(roc.cases.training)
    if not any_cutoff_helps(roc):
        return (
            f"No cutoff helps{there}: Youden’s J (sensitivity + specificity − 1) is {best} at best, "
            "and guessing gives 0."
        )
    if roc.printed_range[0] == roc.printed_range[1]:
        return f"A cutoff of {good_range_text(roc)} stands out{there}: Youden’s J is {best}."
    return (
        f"Cutoffs from {good_range_text(roc)} do about equally well{there}: "
        f"Youden’s J stays within {NEARLY_BEST} of its best, {best}."
    )


def auc_measure(roc: RocAnalysis) -> Measure:
    low, high = roc.auc_interval
    # Where no case is out of order DeLong's variance is 0, which says nothing of other samples.
    why = "too few cases" if math.isnan(low) else "undefined" if low == high else ""
    cases = roc.cases
    beyond = f"{'higher' if cases.sign > 0 else 'lower'} {cases.score_name or 'probability'}"
    return Measure(
        name="AUC",
        where="",
        meaning=f"The chance that a case of {cases.event} has a {beyond} than one of "
        f"{cases.non_event}. It does not depend on the cutoff.",
        values=[ratio_text(roc.auc)],
        remarks=[why or f"{fixed(low, 3)}–{fixed(high, 3)}"],
    )


def scored_caption(roc: RocAnalysis) -> str:
    cases, auc = roc.cases, auc_measure(roc)
    event = cases.event if cases.counts_events else f"{cases.outcome} = {cases.event}"
    whose = f"of {quoted(cases.score_name)} " * bool(cases.score_name)
    counted_cases = cases_caption(cases.counts, event, "test " * bool(cases.training) + "case")
    return f"{counted_cases} AUC {whose}{auc['values'][0]} (95% interval: {auc['remarks'][0]})."
