"""What each point costs a curve, and the point that explains why one curve beats another."""

import math
from collections.abc import Sequence

from explorer.numeric import Floats
from explorer.present.fit.schema import Costs
from explorer.present.fit.stage import Stage
from explorer.present.fit.story import Frame
from explorer.present.phrases import class_name, value_text
from explorer.results.model import Model
from explorer.text import apart, chance, fixed, shortened

_MOST_TOLD = 60
_LONGEST_NAME = 40
# The cost that fills the strip is at least this, so that a good curve's bars look short.
_LEAST_FULL = 4.0


def are_told(stage: Stage) -> bool:
    """Whether each case is a point, and they are few enough to speak of one by one."""
    return stage.dots.sizes.sum() == len(stage.dots.sizes) <= _MOST_TOLD and not stage.dots.note


def tell_costs(model: Model, stage: Stage, frames: Sequence[Frame]) -> list[tuple[Costs, str]]:
    """By frame: its bars, and a sentence that compares it with the frame before. The fit meets the first."""
    costs = [-stage.dots.log_chances(frame.beta) for frame in frames]
    full = max(_LEAST_FULL, costs[0].max(), costs[-1].max())
    told = []
    for index, (frame, cost) in enumerate(zip(frames, costs, strict=True)):
        bars: Costs = {"heights": (100 * cost / full).clip(0, 100).round().astype(int).tolist()}
        sentence = ""
        if are_told(stage):
            bars["texts"] = [fixed(one, 1) if 0.05 <= one < 1000 else "" for one in cost.tolist()]
            if index:
                bars["against"] = against = 0 if frame.reported else index - 1
                dot, sentence = _why(model, stage, costs[against], cost)
            else:
                dot, sentence = _costliest(model, stage, cost)
            if frame.reported and model.estimator.penalised:  # it was not chosen for what it costs
                sentence = ""
            elif sentence:
                side = shortened(class_name(model, stage.dots.events[dot]), 12)
                bars["focus"] = dot, f"{_chance(cost[dot])} chance of {side}"
                if frame.reported and index:
                    sentence = f"Since the first guess, {sentence[0].lower()}{sentence[1:]}"
        told.append((bars, sentence))
    return told


def _costliest(model: Model, stage: Stage, cost: Floats) -> tuple[int, str]:
    dot = int(cost.argmax())
    if cost[dot] <= math.log(2) + 1e-9:  # no point is a miss
        return dot, ""
    size = "more than all the other points together" if 2 * cost[dot] > cost.sum() else "the most"
    name, given = _name(model, stage, dot), _chance(cost[dot])
    return dot, f"It gives {name} a chance of only {given}, and that miss costs {size}."


def _why(model: Model, stage: Stage, before: Floats, after: Floats) -> tuple[int, str]:
    """The point that saved most. A stem grows exactly when its point's cost does."""
    saved = before - after
    dot, grew = int(saved.argmax()), saved < -1e-9
    if saved.sum() <= 0 or saved[dot] < 0.01:
        return dot, ""
    name = _name(model, stage, dot)
    old, new = _chance(before[dot]), _chance(after[dot])
    rise = f": its chance rose from {old} to {new}" if old != new else ""
    if 2 * grew.sum() <= len(grew):
        return dot, f"{name[0].upper()}{name[1:]} gains most{rise}."
    added = -saved[grew].sum()
    alone = saved[dot] > added
    lost, won = apart([added, saved[dot] if alone else saved[~grew].sum()], 1)
    saving = f"{name} alone saves {won}" if alone else f"the rest save {won}, led by {name}"
    return dot, f"{grew.sum()} of the {len(grew)} stems grew, which costs {lost}, but {saving}{rise}."


def _chance(cost: float) -> str:
    return chance(math.exp(-cost))


def _name(model: Model, stage: Stage, dot: int) -> str:
    """Such as "the “Yes” at age 38"."""
    dots, predictors = stage.dots, model.sample.predictors
    side = class_name(model, dots.events[dot])
    if len(predictors) == 1:
        value = value_text(predictors[0], model.sample.values[predictors[0].name][dots.rows[dot]])
        if len(name := f"the “{side}” at {predictors[0].name} {value}") <= _LONGEST_NAME:
            return name
    return f"the marked “{side}”" if len(side) <= _LONGEST_NAME / 2 else "the marked point"
