"""Each rule's exact optimum, as a line of the counts table. Of equally good lines, the last flags fewest."""

import numpy as np

from explorer.cutoff.counts import ConfusionMatrices, CountsTable
from explorer.cutoff.metrics import METRICS, expected_cost
from explorer.cutoff.policy import CutoffPolicy
from explorer.errors import InputError
from explorer.numeric import Floats

# Values closer than this share of their size differ only by rounding.
_ROUNDING = 1e-13


def reachable(counts: CountsTable) -> ConfusionMatrices:
    """The lines that some cutoff gives: all, but that a probability of exactly 1 is always flagged."""
    end = -1 if counts.scores[-1] == counts.bounds[1] else None
    return counts.matrices_of((counts.tp[:end], counts.fp[:end]))


def best_line(lines: ConfusionMatrices, policy: CutoffPolicy) -> int:
    """A target that no line meets gives the line that comes nearest."""
    rule, prevalence = policy.rule, policy.prevalence
    if rule is None:
        raise InputError("Name a rule, such as “youden”.")
    if rule == "cost":
        return last_maximum(-expected_cost(lines, policy))
    if rule == "top":
        return _first(METRICS["flagged"].of(lines, prevalence) <= policy.share * (1 + _ROUNDING))
    if rule == "sensitivity":
        line = int(np.count_nonzero(METRICS[rule].of(lines) >= policy.sensitivity * (1 - _ROUNDING))) - 1
        return _first(lines.fp == lines.fp[line])  # catch more where that costs no false alarm
    if rule == "specificity":
        specificity = METRICS[rule].of(lines)
        line = _first(specificity >= min(policy.specificity * (1 - _ROUNDING), specificity[-1]))
        return int(np.count_nonzero(lines.tp >= lines.tp[line])) - 1  # and the reverse
    return last_maximum(METRICS[rule].of(lines, prevalence))


def last_maximum(values: Floats) -> int:
    best = values.max()
    return int(np.flatnonzero(values >= best - _ROUNDING * abs(best))[-1])


def _first(met: np.ndarray) -> int:
    return int(met.argmax()) if met.any() else len(met) - 1
