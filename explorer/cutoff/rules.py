"""Each rule's exact optimum, as a line of the counts table. Of equally good lines, the last flags fewest."""

import numpy as np

from explorer.cutoff.counts import ConfusionMatrices, CountsTable
from explorer.cutoff.metrics import METRICS, expected_cost
from explorer.cutoff.policy import CutoffPolicy
from explorer.errors import InputError
from explorer.numeric import Floats, Ints, Mask

# Values closer than this share of their size differ only by rounding.
_ROUNDING = 1e-13


def reachable(counts: CountsTable) -> ConfusionMatrices:
    """The lines that some cutoff gives: all, but that a probability of exactly 1 is always flagged."""
    end = -1 if counts.scores[-1] == counts.bounds[1] else None
    return counts.matrices_of((counts.tp[:end], counts.fp[:end]))


def contenders(lines: ConfusionMatrices, policy: CutoffPolicy) -> Ints:
    """The lines among which the rule finds its optimum, however these cases are weighted.

    They are the two ends and the corners of the ROC curve: from any other line, the next one way catches more
    for no more false alarms, or the next the other way loses none.
    """
    corner = np.ones(len(lines.tp), dtype=bool)
    if policy.rule != "top" and policy.miss_cost:
        corner[1:-1] = (lines.tp[1:-1] > lines.tp[2:]) & (lines.fp[1:-1] < lines.fp[:-2])
    return np.flatnonzero(corner)


def best_line(lines: ConfusionMatrices, policy: CutoffPolicy) -> int:
    return int(best_lines(lines, policy))


def best_lines(lines: ConfusionMatrices, policy: CutoffPolicy) -> Ints:
    """Of each table in a stack (..., lines). A target that no line meets gives the line that comes nearest."""
    rule, prevalence = policy.rule, policy.prevalence
    if rule is None:
        raise InputError("Name a rule, such as “youden”.")
    if rule == "cost":
        return _last_maxima(-expected_cost(lines, policy))
    if rule == "top":
        met = METRICS["flagged"].of(lines, prevalence) <= policy.share * (1 + _ROUNDING)
        met[..., -1] = True
        return _first(met)
    if rule == "sensitivity":
        line = _last(METRICS[rule].of(lines) >= policy.sensitivity * (1 - _ROUNDING))
        return _first(_same_as(lines.fp, line))  # catch more where that costs no false alarm
    if rule == "specificity":
        specificity = METRICS[rule].of(lines)
        line = _first(specificity >= np.minimum(policy.specificity * (1 - _ROUNDING), specificity[..., -1:]))
        return _last(_same_as(lines.tp, line))  # and the reverse
    return _last_maxima(METRICS[rule].of(lines, prevalence))


def last_maximum(values: Floats) -> int:
    return int(_last_maxima(values))


def _last_maxima(values: Floats) -> Ints:
    best = values.max(axis=-1, keepdims=True)
    return _last(values >= best - _ROUNDING * np.abs(best))


def _same_as(counts: Floats, line: Ints) -> Mask:
    return counts == np.take_along_axis(counts, line[..., None], axis=-1)


def _first(met: Mask) -> Ints:
    return met.argmax(axis=-1)


def _last(met: Mask) -> Ints:
    return met.shape[-1] - 1 - _first(met[..., ::-1])
