"""A cutoff's figures as people read them: a table of measures, and sentences in the user's own names."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.analysis.choice import Study
from explorer.analysis.model import Model
from explorer.analysis.words import fixed, number, percent
from explorer.cutoff.counts import Floats
from explorer.cutoff.cutoffs import NEARLY_BEST
from explorer.cutoff.metrics import METRICS, Metric, expected_cost, net_benefit
from explorer.cutoff.settings import Settings
from explorer.cutoff.tally import Tally, tally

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


def measures(model: Model, settings: Settings, counted: Tally, cutoffs: Floats) -> dict[str, Measure]:
    """Every metric of `counted`, which holds the counts at `cutoffs`, then "cost" and "benefit"."""
    table = {key: _measure(model, settings, counted, metric) for key, metric in METRICS.items()}
    costs = expected_cost(counted, settings).tolist()
    benefits = net_benefit(counted, cutoffs, settings.prevalence).tolist()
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


def metric_texts(metric: Metric, counted: Tally, prevalence: float | None) -> list[str]:
    write: Callable[[float], str] = percent if metric.proportion else _ratio
    return ["undefined" if math.isnan(one) else write(one) for one in metric.of(counted, prevalence).tolist()]


def _measure(model: Model, settings: Settings, counted: Tally, metric: Metric) -> Measure:
    values = metric_texts(metric, counted, settings.prevalence)
    remarks = [""] * len(values)
    if limits := metric.interval(counted, settings.prevalence):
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


def _ratio(value: float) -> str:
    return fixed(value, 3) if abs(value) < 1 else number(value)


def baseline(model: Model, settings: Settings) -> str:
    """The accuracy of always guessing the commoner class."""
    everyone = tally(model.counts, model.counts.flagged(np.zeros(1)))
    share = float(METRICS["accuracy"].of(everyone, settings.prevalence)[0])
    commoner = model.sample.event if share > 0.5 else model.sample.non_event
    return f"{percent(max(share, 1 - share))} by always guessing “{commoner}”"


def sentences(model: Model, settings: Settings, counted: Tally) -> list[str]:
    """Per cutoff: how many events are caught, and how many of the flagged are events."""
    event = f"“{model.sample.event}”"
    whose = f"of {event}" if model.spec.trials else f"where {model.spec.outcome} is {event}"
    caught, right = (METRICS[key].of(counted, settings.prevalence) for key in ("sensitivity", "precision"))
    return [
        f"Of 100 cases {whose}, {_of_100(sensitivity)} caught; "
        + (
            "nothing is flagged."
            if math.isnan(precision)
            else f"of 100 flagged {settings.where}, {_of_100(precision)} “{model.event_words}”."
        )
        for sensitivity, precision in zip(caught.tolist(), right.tolist(), strict=True)
    ]


def _of_100(share: float) -> str:
    rounded = math.floor(100 * share + 0.5)
    if rounded == 0:
        return "fewer than 1 is" if share else "none is"
    if rounded == 100:
        return "over 99 are" if share < 1 else "all are"
    return "1 is" if rounded == 1 else f"{rounded} are"


def any_cutoff_helps(study: Study) -> bool:
    return study.best_j >= _USELESS


def verdict(study: Study) -> str:
    """How much the choice of cutoff matters."""
    best = fixed(study.best_j, 2)
    if not any_cutoff_helps(study):
        return f"No cutoff helps: Youden’s J (sensitivity + specificity − 1) is {best} at best, and guessing gives 0."
    low, high = study.good_range
    # Enough decimals to tell the two ends apart, and either from 0.
    decimals = min(16, max(2, 1 - math.floor(math.log10(min(high - low, low or 1) or 1e-16))))
    return (
        f"Cutoffs from {fixed(low, decimals)} to {fixed(high, decimals)} do about equally well: "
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
        [fixed(study.auc, 3)],
        [why or f"{fixed(low, 3)}–{fixed(high, 3)}"],
    )
