"""The curves that a step tried, each with its own likelihood."""

import math

from explorer.present.fit.schema import Candidate, Trial
from explorer.present.fit.story import Frame, is_readable, measure_name, told_apart
from explorer.text import counted


def trial(before: Frame, frame: Frame) -> Trial:
    """The curve so far, and then the candidates. They go by their intercepts, which says nothing of who won."""
    tried = [(point.beta, point.value, False) for point in frame.rejected]
    tried = sorted([*tried, (frame.beta, frame.height, True)], key=lambda one: one[0][0])
    values = [before.height, *(value for _, value, _ in tried)]
    low, high = min(values), max(values)
    if is_readable(*values) and not frame.is_penalised:  # a bar is as long as the likelihood
        lengths = [math.exp(value - high) for value in values]
    else:
        lengths = [0.05 + 0.95 * (value - low) / (high - low or 1) for value in values]
    names = ["So far", *("ABCDEFGH"[: len(tried)] if frame.rejected else ["New"])]
    rows = [
        Candidate(name=name, text=text, length=round(length, 3))
        for name, text, length in zip(names, told_apart(values, frame.is_penalised), lengths, strict=True)
    ]
    for row, (beta, _, kept) in zip(rows[1:], tried, strict=True):
        row |= {"weights": beta.tolist(), "kept": kept}
    some = len(tried) < frame.tries
    what = f": last {len(tried)} of {frame.tries} tries" if some else f" tries {counted(len(tried), 'curve')}"
    return {
        "title": f"Step {frame.step}{what}",
        "measure": "penalised" if frame.is_penalised else measure_name(*values),
        "rows": rows,
    }
