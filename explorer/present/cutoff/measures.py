"""A cutoff's figures as people read them: a table of measures, and sentences in the user's own names."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.cutoff.confusion import Confusions, confusions
from explorer.cutoff.counts import Floats
from explorer.cutoff.cutoffs import NEARLY_BEST
from explorer.cutoff.metrics import METRICS, Metric, expected_cost, net_benefit
from explorer.cutoff.settings import Settings
from explorer.results.cutoff_study import Study
from explorer.results.model import Model
from explorer.text import counted, cutoff_text, decimals_beside, fixed, number, percent, ratio_text, side

# With a best J below this, flagging is hardly better than guessing.
_USELESS = 0.1


@dataclass(frozen=True)
class Measure:
    """A line of the table, with a value per cutoff. A remark is the 95% interval, or why there is no value.

    `where` is empty unless the measure depends on the prevalence.
    """

    name: str
    where: str
    meaning: str
    values: list[str]
    remarks: list[str]


def measures(model: Model, settings: Settings, here: Confusions, cutoffs: Floats) -> dict[str, Measure]:
    """Every metric of `here`, which holds the counts at `cutoffs`, then "cost" and "benefit"."""
    table = {key: _measure(model, settings, here, key) for key in METRICS}
    costs = expected_cost(here, settings).tolist()
    benefits = net_benefit(here, cutoffs, settings.prevalence).tolist()
    table["cost"] = Measure(
        "Expected cost",
        settings.where,
        "The cost of the misses and false alarms, per case.",
        [number(cost) for cost in costs],
        [""] * len(costs),
    )
    table["benefit"] = Measure(
        "Net benefit",
        settings.where,
        "Events caught per case, less the false alarms weighted by the cutoff’s odds.",
        [number(benefit) for benefit in benefits],
        ["the cutoff is 1" if math.isnan(benefit) else "" for benefit in benefits],
    )
    return table


def metric_texts(
    metric: Metric, here: Confusions, prevalence: float | None, target: float | None = None
) -> list[str]:
    """A share is never rounded onto or past its `target`."""
    return [
        "undefined" if math.isnan(one) else percent(one, target) if metric.proportion else ratio_text(one)
        for one in metric.of(here, prevalence).tolist()
    ]


def _measure(model: Model, settings: Settings, here: Confusions, key: str) -> Measure:
    metric = METRICS[key]
    values = metric_texts(metric, here, settings.prevalence, settings.targets.get(key))
    remarks = [""] * len(values)
    if limits := metric.interval(here, settings.prevalence):
        pairs = np.nan_to_num(limits).T.tolist()
        remarks = [f"{percent(low)[:-1]}–{percent(high)}" for low, high in pairs]
    return Measure(
        metric.name,
        settings.where if metric.shifts else "",
        metric.meaning.format(yes=model.sample.event, no=model.sample.non_event),
        values,
        [
            metric.undefined if value == "undefined" else one
            for value, one in zip(values, remarks, strict=True)
        ],
    )


def baseline(model: Model, settings: Settings) -> str:
    """The accuracy of always guessing the commoner class."""
    everyone = confusions(model.counts, model.counts.flagged(np.zeros(1)))
    share = float(METRICS["accuracy"].of(everyone, settings.prevalence)[0])
    commoner = model.sample.event if share > 0.5 else model.sample.non_event
    return f"{percent(max(share, 1 - share))} by always guessing “{commoner}”"


def sentences(model: Model, settings: Settings, here: Confusions) -> list[str]:
    """Per cutoff: how many events are caught, and how many of the flagged are events.

    With up to 100 events the cases are given as they were counted, and with more as shares of 100.
    """
    event = f"“{model.sample.event}”"
    whose = f"of {event}" if model.spec.counts_events else f"where {model.spec.outcome} is {event}"
    events, precisions = int(here.positives), METRICS["precision"].of(here, settings.prevalence)
    few = events <= 100

    def caught(tp: int) -> str:
        if few:
            return f"Of the {counted(events, 'case')} {whose}, {_are(tp)} caught"
        return f"Of 100 cases {whose}, {_of_100(tp / events, settings.sensitivity)} caught"

    def right(tp: int, fp: int, precision: float) -> str:
        if not tp + fp:
            return "nothing is flagged"
        if few and settings.prevalence is None:
            return f"of the {tp + fp:,} flagged, {_are(tp)} “{model.event_words}”"
        return f"of 100 flagged {settings.where}, {_of_100(precision)} “{model.event_words}”"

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


def rule_phrase(model: Model, settings: Settings, cutoff: float) -> str | None:
    """Completes "The cutoff was chosen to ...", and says so where the rule's `cutoff` misses its target."""
    counts = model.counts
    here = confusions(counts, counts.flagged(np.array([cutoff])))
    # No cutoff is above 1, so cases whose probability has reached it can put these two out of reach.
    key, worse = {"specificity": ("specificity", -1), "top": ("flagged", 1)}.get(settings.rule or "", ("", 0))
    if key and side(float(METRICS[key].of(here, settings.prevalence)[0]), settings.targets[key]) == worse:
        return f"{settings.phrase}; no cutoff does, and this one comes nearest"
    return settings.phrase


def any_cutoff_helps(study: Study) -> bool:
    return study.best_j >= _USELESS


def good_range_text(study: Study) -> str:
    """Both ends are themselves good cutoffs."""
    return " to ".join(map(cutoff_text, study.stated_range))


def verdict(study: Study) -> str:
    """How much the choice of cutoff matters."""
    best = fixed(study.best_j, decimals_beside(study.best_j, 1, 2))
    if not any_cutoff_helps(study):
        return f"No cutoff helps: Youden’s J (sensitivity + specificity − 1) is {best} at best, and guessing gives 0."
    return (
        f"Cutoffs from {good_range_text(study)} do about equally well: "
        f"Youden’s J stays within {NEARLY_BEST} of its best, {best}."
    )


def auc_measure(study: Study) -> Measure:
    low, high = study.auc_interval
    # Where no case is out of order DeLong's variance is 0, which says nothing of other samples.
    why = "too few cases" if math.isnan(low) else "undefined" if low == high else ""
    return Measure(
        "AUC",
        "",
        f"The chance that a case of {study.model.sample.event} has a higher probability than one of "
        f"{study.model.sample.non_event}. It does not depend on the cutoff.",
        [ratio_text(study.auc)],
        [why or f"{fixed(low, 3)}–{fixed(high, 3)}"],
    )
