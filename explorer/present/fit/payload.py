"""Everything that the player needs to show any frame at any cutoff without asking again."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.special import logit

from explorer.data.drawing import GRID, MAX_POINTS, Drawing
from explorer.data.spec import Spec
from explorer.numeric import Floats
from explorer.present.captions import captioned, model_caption
from explorer.present.charts import listed
from explorer.present.cutoff.flagged import flagged_texts
from explorer.present.fit.costs import are_told, tell_costs
from explorer.present.fit.dots import SPREAD
from explorer.present.fit.picture import STRIP, outline, picture
from explorer.present.fit.product import product
from explorer.present.fit.schema import CanvasPayload, FitPayload, FramePayload, Grid, Kind, StagePayload
from explorer.present.fit.side import climb_figure, surface_figure
from explorer.present.fit.stage import Stage, canvas_scales
from explorer.present.fit.story import Frame, climbs_to_the_fit, is_readable, reported_frame
from explorer.present.fit.trial import trial
from explorer.present.phrases import sentences
from explorer.present.slider import cells, slider_payload
from explorer.results.model import Model
from explorer.results.surface import Surface
from explorer.text import number

_MOST_FACTORS = 24


def fit_payload(
    model: Model,
    stage: Stage,
    frames: Sequence[Frame],
    stops: Floats,
    counted: bool = True,
    typed: float | None = None,
) -> FitPayload:
    """Unless `counted`, it follows a cutoff set elsewhere. `typed` is the predictor's value that set it."""
    betas = np.array([frame.beta for frame in frames])
    # With more terms than frames, each frame's scores are the smaller basis.
    by_frame = stage.kind == "score" and model.cases.terms > len(frames)
    weights = np.eye(len(frames)) if by_frame else betas
    shown = [_frame(stage, frame, row) for frame, row in zip(frames, weights, strict=True)]
    for one, (before, frame) in zip(shown[1:], pairwise(frames), strict=True):
        if not frame.reported:
            one["trial"] = trial(before, frame)
    # A drawing keeps its strip however many points it gets, so that nothing moves under the pen.
    strip = stage.kind != "field" and (are_told(stage) or (stage.drawn and not stage.dots.note))
    if strip or are_told(stage):
        for one, (bars, why) in zip(shown, tell_costs(model, stage, frames), strict=True):
            one["costs"] = bars
            one["sentence"] = f"{one['sentence']}\n{why}".strip()
    if counted:
        shown = [
            {**one, **cells(model.counts, *flagged)}
            for one, flagged in zip(shown, model.flagged_at(betas, stops), strict=True)
        ]
    payload: FitPayload = {
        **stage_payload(model, stage, betas @ stage.dots.x if by_frame else stage.dots.x),
        "follows": not counted,
        "classes": (model.sample.event, model.sample.non_event),
        "event": model.short_event_name,
        "note": stage.dots.note,
        "stops": {**slider_payload(stops), "scores": _levels(stops)},
        "frames": shown,
    }
    if model.shrunk:
        payload["penalised"] = True
    if strip:
        payload["strip"] = STRIP
    if (bins := stage.shares) is not None:
        basis = betas @ bins.x if by_frame else bins.x
        payload["shares"] = {
            "across": listed(bins.places),
            "up": listed(bins.shares),
            "basis": basis.tolist(),
        }
    drawn = picture(
        stage.kind, stage.scales, model.outcome_name, payload["classes"], strip, "shares" in payload
    )
    caption = model_caption(model)
    payload["picture"] = captioned(drawn, caption, stage.dots.note)
    # A boundary's digits hint at the cases beside it, so one for every step would give binned values away.
    told = [i for i, frame in enumerate(frames) if frame.reported or not stage.binned]
    if stage.kind == "curve" and told:
        who = flagged_texts(model, list(betas[told]), stops, typed, stage.binned)
        for i, texts in zip(told, who or (), strict=False):
            shown[i]["boundaryTexts"] = texts
    has_top = climbs_to_the_fit(model)
    if len(frames) > 1:
        payload["climb"] = captioned(
            climb_figure(frames, reported_frame(model).height if has_top else None), caption
        )
    if stage.kind == "curve" and not model.estimator.penalised and not payload["gaps"]:
        across, up = outline(stage.nodes[0][::3], *model.band(stage.grid[:, ::3]))
        payload["band"] = {"x": listed(across), "y": listed(up, 3)}
    if frames[-1].reported:
        band = "The grey band is the 95% confidence interval." * ("band" in payload)
        payload["ending"] = sentences(_folded(frames) * has_top, band)
    return payload


def _folded(frames: Sequence[Frame]) -> str:
    first, last = frames[-2].step + 1 if len(frames) > 1 else 1, frames[-1].step
    return f"Steps {first:,} to {last:,} are shown as one." * (last > first)


def stage_payload(model: Model, stage: Stage, basis: Floats) -> StagePayload:
    """`basis` is the points'."""
    classes = model.sample.event, model.sample.non_event
    grid: Grid = {"nodes": [listed(nodes) for nodes in stage.nodes], "basis": stage.grid.round(7).tolist()}
    if stage.blends:
        grid["blends"] = [blend.round(7).tolist() for blend in stage.blends]
    return {
        "kind": stage.kind,
        "picture": picture(stage.kind, stage.scales, model.outcome_name, classes),
        "dots": {**stage.dots.markers(), "basis": basis.round(7).tolist()},
        "grid": grid,
        "gaps": bool(stage.kind == "curve" and stage.scales[0].levels),
    }


def add_surface(payload: FitPayload, model: Model, frames: Sequence[Frame], surface: Surface) -> FitPayload:
    """A copy of `payload` with the surface, and each frame's place on it."""

    def placed(shown: FramePayload, frame: Frame) -> FramePayload:
        betas = np.array([frame.beta, *(one.beta for one in frame.rejected)])
        kept, *rejected = surface.plane.place(betas).tolist()
        return shown | {"place": kept, "rejectedPlaces": rejected}

    return payload | {
        "surface": {
            "figure": captioned(surface_figure(model, surface), model_caption(model)),
            "pair": list(surface.plane.pair),
            "terms": list(model.design.names),
            "note": "Drawn from a sample." if surface.sampled else "",
        },
        "frames": list(map(placed, payload["frames"], frames)),
    }


def canvas_payload(drawing: Drawing, spec: Spec) -> CanvasPayload:
    rulers = [(ruler.low, ruler.high) for ruler in drawing.rulers]
    return {
        "points": list(drawing.points),
        "rulers": rulers,
        "grid": GRID,
        "most": MAX_POINTS,
        "spread": SPREAD,
        "curved": drawing.curved or (None if spec.transforms or spec.interactions else False),
    }


def empty_canvas_payload(drawing: Drawing, advice: str) -> FitPayload:
    kind: Kind = "curve" if len(drawing.rulers) == 1 else "field"
    classes = (drawing.event, drawing.non_event)
    figure = picture(kind, canvas_scales(drawing), drawing.outcome, classes, kind == "curve")
    return {
        "id": "empty",
        "kind": kind,
        "classes": classes,
        "picture": figure,
        "frames": [],
        "advice": advice,
    }


def _levels(stops: Floats) -> list[float]:
    """The log-odds at which each cutoff is reached. In floats even 1 is, at about 37."""
    return logit(stops.clip(None, np.nextafter(1, 0))).clip(-1e9, None).round(9).tolist()


def _frame(stage: Stage, frame: Frame, weights: Floats) -> FramePayload:
    value = frame.log_likelihood
    shown: FramePayload = {
        "title": frame.title,
        "sentence": frame.sentence,
        "step": frame.step,
        "reported": frame.reported,
        "value": frame.height,
        "logLikelihood": format(value, "z.6f" if value > -1e3 else ".4f" if value > -1e12 else ".4e"),
        "weights": weights.tolist(),
    }
    if is_readable(value):
        shown["likelihood"] = number(math.exp(value))
    if len(stage.dots.sizes) <= _MOST_FACTORS and not stage.dots.note:
        shown["product"] = product(stage.dots, frame)
    return shown
