"""The main picture's axes, points and grid: all of it that stays put while the curve moves."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.linalg import qr

from explorer.data.design import Predictor
from explorer.data.drawing import Drawing
from explorer.numeric import Floats
from explorer.present.charts import padded, rounded_out
from explorer.present.fit.dots import Dots, binned_dots, placed, row_dots
from explorer.present.fit.schema import Kind
from explorer.present.phrases import SCORE
from explorer.results.boundaries import matrix_along
from explorer.results.model import Model
from explorer.results.shares import Shares, shares_along

_MOST_LEVELS = 12
# With fewer cases, the share of events in a bin is mostly noise.
_FEWEST_FOR_SHARES = 100


@dataclass(frozen=True)
class Scale:
    """One axis of the picture. A category's levels sit at 0, 1, 2 and so on."""

    title: str
    limits: list[float]
    levels: tuple[str, ...] = ()
    dated: bool = False


@dataclass(frozen=True, eq=False)
class Stage:
    """`nodes` are the places, per predictor, at which the curve is drawn; `grid` is their working matrix.

    A field that bends needs a fine mesh, too large to send. Its `grid` is then at a few anchors on each axis,
    and its `blends` (anchors, nodes) mix the anchors' scores into every node's, exactly.
    """

    kind: Kind
    scales: list[Scale]
    dots: Dots
    nodes: list[Floats]
    grid: Floats
    binned: bool = False
    drawn: bool = False
    shares: Shares | None = None
    blends: tuple[Floats, ...] = ()


def canvas_scales(drawing: Drawing) -> list[Scale]:
    return [Scale(ruler.name, padded(ruler.low, ruler.high, 0.01)) for ruler in drawing.rulers]


def stage_of(model: Model, drawing: Drawing | None = None, binned: bool = False) -> Stage:
    """One predictor gives the curve, two the field, and more the cases along the curve by score.

    A `binned` stage holds no value from any row.
    """
    predictors = _on_axes(model)
    if not predictors:
        dots = row_dots(model, (), None)
        reach = float(np.ceil(1.15 * np.percentile(np.abs(model.estimate.beta @ dots.x), 99)).clip(4, 40))
        scale = Scale(SCORE, [-reach, reach])
        dots = binned_dots(model, (), [(-reach, reach)]) if binned else dots
        return Stage(
            "score",
            [scale],
            dots,
            [np.linspace(-reach, reach, 201)],
            np.empty((model.cases.terms, 0)),
            binned,
        )

    scales = canvas_scales(drawing) if drawing else [_scale(model, one, binned) for one in predictors]
    curved = len(predictors) == 2 and bool(any(one.is_bent for one in predictors) or model.spec.interactions)
    count = 241 if len(predictors) == 1 else 97 if curved else 25
    nodes = [_nodes(scale, one, count) for scale, one in zip(scales, predictors, strict=True)]
    anchors, blends = zip(*map(_anchored, predictors, nodes), strict=True) if curved else (nodes, ())
    mesh = [axis.ravel() for axis in np.meshgrid(*anchors)]
    values = {
        one.name: axis.round() if one.levels else axis for one, axis in zip(predictors, mesh, strict=True)
    }
    limits = [(scale.limits[0], scale.limits[1]) for scale in scales]
    dots = binned_dots(model, predictors, limits) if binned else row_dots(model, predictors, drawing)
    kind: Kind = "curve" if len(predictors) == 1 else "field"
    return Stage(kind, scales, dots, nodes, matrix_along(model, values), binned, bool(drawing), blends=blends)


def _on_axes(model: Model) -> tuple[Predictor, ...]:
    """None where cases go by score. An indicator of missing values takes no axis: its rows have no place on one."""
    predictors = tuple(one for one in model.sample.predictors if not one.is_indicator)
    few = len(predictors) <= 2 and all(len(one.levels) <= _MOST_LEVELS for one in predictors)
    return predictors if few and placed(model, predictors).any() else ()


def _anchored(predictor: Predictor, nodes: Floats) -> tuple[Floats, Floats]:
    """As many of the nodes as it takes to fix any curve of this kind, and the blend of them at each node."""
    values = nodes.round() if predictor.levels else nodes
    columns = np.array([basis.of(values) for basis in predictor.kind.bases(predictor.name)], dtype=float)
    span = np.linalg.qr(np.vstack([np.ones(len(nodes)), *(one - one.mean() for one in columns)]).T)[0].T
    # Pivoting picks nodes that are unlike each other, so no blend magnifies rounding.
    chosen = qr(span, mode="r", pivoting=True)[1][: len(span)]
    return nodes[chosen], np.linalg.solve(span[:, chosen], span)


def with_shares(model: Model, stage: Stage) -> Stage:
    """Where there are many cases along a curve. A binned stage shows its counts instead."""
    if stage.kind == "field" or stage.binned or stage.drawn or model.observations < _FEWEST_FOR_SHARES:
        return stage
    if stage.kind == "score":
        return replace(stage, shares=shares_along(model, model.estimate.beta @ model.cases.x))
    predictor = model.sample.predictors[0]
    places = model.sample.values[predictor.name].astype(float)
    if not (known := placed(model, (predictor,))).all():
        model, places = replace(model, cases=model.cases.take(np.flatnonzero(known))), places[known]
    return replace(stage, shares=shares_along(model, places))


def _scale(model: Model, predictor: Predictor, binned: bool) -> Scale:
    if predictor.levels:
        return Scale(predictor.name, [-0.5, len(predictor.levels) - 0.5], predictor.levels)
    values = model.sample.values[predictor.name]
    limits = (rounded_out if binned else padded)(values.min(), values.max())
    return Scale(predictor.heading, limits, dated=predictor.dated)


def _nodes(scale: Scale, predictor: Predictor, count: int) -> Floats:
    if scale.levels:
        return (np.arange(len(scale.levels))[:, None] + [-0.499, 0.499]).ravel()
    low, high = scale.limits
    if not predictor.kind.allows(np.zeros(1)).all():  # the curve bends fastest near zero, and ends there
        low = max(low, high * 1e-6)
        return np.union1d(predictor.kind.spaced(low, high, count // 2), np.linspace(low, high, count))
    # A skewed column's knots crowd into a small part of the axis, and the curve bends among them.
    even, knots = np.linspace(low, high, count), predictor.kind.knots
    close = [np.linspace(a, b, 13) for a, b in pairwise(knots) if b - a < 12 * (even[1] - even[0])]
    return np.unique(np.concatenate([even, *close]))
