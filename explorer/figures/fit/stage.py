"""The main picture's axes, points and grid: all of it that stays put while the curve moves."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from explorer.analysis.model import Model
from explorer.data.design import Predictor
from explorer.data.drawing import GRID, Drawing
from explorer.figures.base import padded
from explorer.model.likelihood import Floats

MOST_DOTS = 2000
# How far past 0 and 1 a class's points may spread, so that they do not hide each other.
SPREAD = 0.07
_MOST_LEVELS = 12

Kind = Literal["curve", "field", "score"]


@dataclass(frozen=True)
class Scale:
    """One axis of the picture. A category's levels sit at 0, 1, 2 and so on."""

    title: str
    limits: list[float]
    levels: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Dots:
    """The markers. A grouped row gives one for its events and one for its non-events.

    `rows` are positions among the rows in use, `x` their working matrix, `sizes` the cases in each.
    """

    rows: np.ndarray
    x: Floats
    events: np.ndarray
    sizes: Floats
    across: Floats
    up: Floats
    note: str = ""


@dataclass(frozen=True, eq=False)
class Stage:
    """`nodes` are the places, per predictor, at which the curve is drawn; `grid` is their working matrix."""

    kind: Kind
    scales: list[Scale]
    dots: Dots
    nodes: list[Floats]
    grid: Floats


def canvas_scales(drawing: Drawing) -> list[Scale]:
    return [Scale(ruler.name, padded(ruler.low, ruler.high, 0.01)) for ruler in drawing.rulers]


def stage_of(model: Model, drawing: Drawing | None = None) -> Stage:
    """One predictor gives the curve, two the field, and more the cases along the curve by score."""
    predictors = model.sample.predictors
    if len(predictors) > 2 or any(len(one.levels) > _MOST_LEVELS for one in predictors):
        dots = _dots(model, (), None)
        reach = float(np.clip(1.15 * np.percentile(np.abs(model.estimate.beta @ dots.x), 99), 4, 40))
        scale = Scale("Score: all predictors combined, in log-odds", [-reach, reach])
        return Stage(
            "score", [scale], dots, [np.linspace(-reach, reach, 201)], np.empty((model.cases.terms, 0))
        )

    scales = canvas_scales(drawing) if drawing else [_scale(model, one) for one in predictors]
    count = 241 if len(predictors) == 1 else 25
    nodes = [_nodes(scale, one, count) for scale, one in zip(scales, predictors, strict=True)]
    mesh = [axis.ravel() for axis in np.meshgrid(*nodes)]
    values = {
        one.name: axis.round() if one.levels else axis for one, axis in zip(predictors, mesh, strict=True)
    }
    kind: Kind = "curve" if len(predictors) == 1 else "field"
    return Stage(kind, scales, _dots(model, predictors, drawing), nodes, model.matrix(values, len(mesh[0])))


def _scale(model: Model, predictor: Predictor) -> Scale:
    if predictor.levels:
        return Scale(predictor.name, [-0.5, len(predictor.levels) - 0.5], predictor.levels)
    values = model.sample.values[predictor.name]
    return Scale(predictor.name, padded(values.min(), values.max()))


def _nodes(scale: Scale, predictor: Predictor, count: int) -> Floats:
    if scale.levels:
        return (np.arange(len(scale.levels))[:, None] + [-0.499, 0.499]).ravel()
    low, high = scale.limits
    if predictor.transform == "log":  # the curve bends fastest near zero, and does not exist below it
        low = max(low, high * 1e-6)
        return np.unique([*np.geomspace(low, high, count // 2), *np.linspace(low, high, count)])
    return np.linspace(low, high, count)


def _dots(model: Model, predictors: tuple[Predictor, ...], drawing: Drawing | None) -> Dots:
    cases, rng = model.cases, np.random.default_rng(0)
    sides = [np.flatnonzero(cases.events > 0), np.flatnonzero(cases.events < cases.sizes)]
    total, note = sum(map(len, sides)), ""
    if total > MOST_DOTS:
        # In proportion, except that a rare class keeps enough points to be seen.
        yes = int(np.clip(round(MOST_DOTS * len(sides[0]) / total), 200, MOST_DOTS - 200))
        picks = [
            rng.choice(side, min(len(side), most), replace=False)
            for side, most in zip(sides, (yes, MOST_DOTS - yes), strict=True)
        ]
        names = (model.sample.event, model.sample.non_event)
        shown = [
            f"{len(pick):,} of {len(side):,} “{name}”"
            for pick, side, name in zip(picks, sides, names, strict=True)
        ]
        sides, note = picks, f"Drawn: a sample of {shown[0]} and {shown[1]} rows. Every number uses all rows."
    rows = np.concatenate(sides)
    events = np.arange(len(rows)) < len(sides[0])
    sizes = np.where(events, cases.events[rows], cases.sizes[rows] - cases.events[rows])

    places = [model.sample.values[one.name][rows].astype(float) for one in predictors]
    for one, place in zip(predictors, places, strict=True):
        if one.levels:
            place += rng.uniform(-0.38, 0.38, len(rows))
    across = places[0] if places else np.zeros(len(rows))
    if len(places) == 2:
        up = places[1]
    else:
        spread = drawing.grid[rows, 1] / GRID if drawing else _apart(across, events, rng)
        up = np.where(events, 1 + SPREAD * spread, -SPREAD * spread)
    return Dots(rows, cases.x[:, rows], events, sizes, across, up, note)


def _apart(across: Floats, events: np.ndarray, rng: np.random.Generator) -> Floats:
    """From 0 to 1 per point: random in a crowd, and otherwise stacking the points that coincide."""
    if len(across) > 60:
        return rng.random(len(across))
    same = (across[:, None] == across) & (events[:, None] == events)
    earlier = np.tril(same, -1).sum(axis=1)
    return earlier / max(2, earlier.max())
