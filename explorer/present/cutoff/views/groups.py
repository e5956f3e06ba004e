"""The counts and metrics of each group at every stop of the slider, and whom the cutoff serves worse."""

import numpy as np

from explorer.cutoff.by_group import TESTED, Shortfalls, matrices_by_group, shortfalls
from explorer.cutoff.counts import ConfusionMatrices
from explorer.cutoff.metrics import METRICS, wilson
from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.data.columns import MISSING_LEVEL
from explorer.numeric import Floats
from explorer.present.calibration_chart import FEWEST_UNNAMED
from explorer.present.cutoff.views_schema import GroupShares, GroupView
from explorer.present.phrases import sentences
from explorer.results.judging import Judged
from explorer.results.subgroups import subgroups
from explorer.text import count_text, counted, percent, quoted, shortened

_SHOWN = (*TESTED, "precision")


def group_view(judged: Judged, column: str, roc: RocAnalysis, stops: Floats) -> GroupView:
    """Where no row's value may show, a level of very few cases is not named."""
    name = judged.scorer.spec.name_of(column)
    if column not in judged.frame:
        note = f"The judged cases have no column {quoted(column)}."
        return {"column": name, "headings": [], "groups": [], "sentences": [], "note": note}
    found = subgroups(judged.frame[column], judged.rows, FEWEST_UNNAMED if roc.binned else 0)
    matrices = matrices_by_group(judged.rows, found.codes, stops)
    tests = {key: shortfalls(matrices, key) for key in TESTED}
    labels = [shortened(level, 60) for level in found.levels]
    places = [
        f"where {shortened(name, 40)} is {'missing' if level == MISSING_LEVEL else quoted(level)}"
        for level in found.levels
    ]
    if found.pooled:
        labels.append(counted(found.pooled, "smaller group"))
        places.append(f"in the {labels[-1]}{' together' * (found.pooled > 1)}")

    def shares(group: int, key: str) -> GroupShares:
        worse = np.flatnonzero(tests[key].clear[group]).tolist() if key in tests else []
        return _shares(matrices[group], key, worse)

    own = "" if roc.policy.prevalence is None else "Precision is at each group’s own prevalence."
    return {
        "column": shortened(name, 40),
        "headings": [METRICS[key].name for key in _SHOWN],
        "groups": [(text, [shares(group, key) for key in _SHOWN]) for group, text in enumerate(labels)],
        "sentences": [
            _sentence(tests, places, roc.cases.short_event_name, stop) for stop in range(len(stops))
        ],
        "note": sentences("Each share has its 95% interval and its count.", own),
    }


def _shares(matrices: ConfusionMatrices, key: str, worse: list[int]) -> GroupShares:
    hits, cases = np.broadcast_arrays(*METRICS[key].parts(matrices))
    pairs = list(zip(hits.astype(int).tolist(), cases.astype(int).tolist(), strict=True))
    limits = np.transpose(wilson(hits, cases)).tolist()
    return {
        "values": [percent(k / n) if n else "–" for k, n in pairs],
        "intervals": [
            "" if np.isnan(low) else f"{percent(low)[:-1]}–{percent(high)[:-1]}" for low, high in limits
        ],
        "counts": [f"{count_text(k)} of {count_text(n)}" for k, n in pairs],
        "worse": worse,
    }


def _sentence(tests: dict[str, Shortfalls], places: list[str], event: str, stop: int) -> str:
    """By metric, the lowest of the groups that are clearly below the others."""
    if len(places) < 2:
        return "These cases are all in one group."
    found: list[str] = []
    for key, test in tests.items():
        if not len(clear := np.flatnonzero(test.clear[:, stop])):
            continue
        group = clear[test.shares[clear, stop].argmin()]
        here, elsewhere = (percent(one[group, stop]) for one in (test.shares, test.others))
        fault = f"misses more {quoted(event)} cases" if key == "sensitivity" else "gives more false alarms"
        subject = "It" if found else "This cutoff"
        found.append(f"{subject} {fault} {places[group]}: {key} is {here}, against {elsewhere} elsewhere.")
    return sentences(*found) or "No clear sign that this cutoff serves any group worse."
