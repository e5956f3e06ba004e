"""Everything that the player needs to show any frame at any cutoff without asking again."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from explorer.cutoff.counts import CountsTable
from explorer.data.drawing import Drawing
from explorer.present.charts import Json, listed
from explorer.present.cutoff.flagged import flagged_texts
from explorer.present.fit.picture import outline, picture
from explorer.present.fit.product import product
from explorer.present.fit.side import climb_figure, surface_figure
from explorer.present.fit.stage import Stage, canvas_scales
from explorer.present.fit.story import Frame
from explorer.present.slider import slider_payload
from explorer.results.model import Model
from explorer.results.surface import Surface
from explorer.stats.likelihood import Floats

_MOST_FACTORS = 24


def fit_payload(
    model: Model,
    stage: Stage,
    frames: Sequence[Frame],
    stops: Floats,
    counted: bool = True,
    typed: float | None = None,
) -> Json:
    """Any score is a row of a `basis` times a frame's `weights`, so the browser needs no design matrix.

    Unless `counted`, the picture has no counts or slider of its own, and follows a cutoff that is set elsewhere.
    `typed` is the value of a sole predictor at which the cutoff was set.
    """
    classes, dots = (model.sample.event, model.sample.non_event), stage.dots
    betas = np.array([frame.beta for frame in frames])
    # With more terms than frames, each frame's scores are the smaller basis.
    by_frame = stage.kind == "score" and model.cases.terms > len(frames)
    weights = np.eye(len(frames)) if by_frame else betas
    cells = (
        [_cells(model.counts, *one) for one in model.flagged_at(betas, stops)]
        if counted
        else [{}] * len(frames)
    )
    payload: Json = {
        "kind": stage.kind,
        "follows": not counted,
        "classes": classes,
        "event": model.event_words,
        "picture": picture(stage.kind, stage.scales, model.spec.outcome, classes),
        "note": dots.note,
        "dots": {
            "across": listed(dots.across),
            "up": listed(dots.up),
            "events": dots.events.astype(int).tolist(),
            "sizes": None if dots.sizes.max() == 1 else listed(np.sqrt(dots.sizes / dots.sizes.max()), 2),
            "basis": _basis(betas @ dots.x if by_frame else dots.x),
        },
        "grid": {"nodes": [listed(nodes) for nodes in stage.nodes], "basis": _basis(stage.grid)},
        "gaps": bool(stage.kind == "curve" and stage.scales[0].levels),
        "stops": slider_payload(stops) | {"scores": _levels(stops)},
        "frames": [
            _frame(stage, frame) | confusions | {"weights": row.tolist()}
            for frame, row, confusions in zip(frames, weights, cells, strict=True)
        ],
    }
    # A boundary's digits hint at the cases beside it, so one for every step would give binned values away.
    told = [i for i, frame in enumerate(frames) if frame.reported or not stage.binned]
    if stage.kind == "curve" and told:
        who = flagged_texts(model, list(betas[told]), stops, typed, stage.binned)
        for i, texts in zip(told, who or (), strict=False):
            payload["frames"][i]["boundaryTexts"] = texts
    has_top = model.method == "mle"
    if len(frames) > 1:
        payload["climb"] = climb_figure(frames, model.log_likelihood if has_top else None)
    if stage.kind == "curve" and has_top and not payload["gaps"]:
        across, up = outline(stage.nodes[0][::3], *model.band(stage.grid[:, ::3]))
        payload["band"] = {"x": listed(across), "y": listed(up, 3)}
        if frames[-1].reported:
            payload["frames"][-1]["sentence"] += " The grey band is its 95% confidence interval."
    return payload


def add_surface(payload: Json, model: Model, frames: Sequence[Frame], surface: Surface) -> Json:
    """A copy of `payload` with the surface, and each frame's place on it."""

    def places(frame: Frame) -> Json:
        kept, *rejected = surface.plane.place(
            np.array([frame.beta, *(one.beta for one in frame.rejected)])
        ).tolist()
        return {"place": kept, "rejectedPlaces": rejected}

    figure = surface_figure(surface, model.method == "mle")
    return payload | {
        "surface": {
            "figure": figure,
            "pair": surface.plane.pair,
            "note": "Drawn from a sample" if surface.sampled else "",
        },
        "terms": model.design.names,
        "frames": [shown | places(frame) for shown, frame in zip(payload["frames"], frames, strict=True)],
    }


def empty_canvas_payload(drawing: Drawing, advice: str) -> Json:
    kind = "curve" if len(drawing.rulers) == 1 else "field"
    classes = (drawing.event, drawing.non_event)
    figure = picture(kind, canvas_scales(drawing), drawing.outcome, classes)  # type: ignore[arg-type]
    return {"kind": kind, "classes": classes, "picture": figure, "frames": [], "advice": advice}


def _levels(stops: Floats) -> list[float]:
    """The log-odds at which each cutoff is reached. In floats even 1 is, at about 37."""
    return logit(stops.clip(None, np.nextafter(1, 0))).clip(-1e9, None).round(9).tolist()


def _basis(lines: Floats) -> list[list[float]]:
    return lines.round(7).tolist()


def _cells(counts: CountsTable, tp: np.ndarray, fp: np.ndarray) -> Json:
    fn, tn = counts.positives - tp, counts.negatives - fp
    return {"tp": tp.tolist(), "fp": fp.tolist(), "fn": fn.tolist(), "tn": tn.tolist()}


def _frame(stage: Stage, frame: Frame) -> Json:
    value = frame.log_likelihood
    shown: Json = {
        "title": frame.title,
        "sentence": frame.sentence,
        "step": frame.step,
        "reported": frame.reported,
        "value": value,
        "logLikelihood": f"{value:z.6f}"
        if value > -1e3
        else f"{value:.4f}"
        if value > -1e12
        else f"{value:.4e}",
        "rejected": [] if stage.kind == "score" else [point.beta.tolist() for point in frame.rejected],
    }
    if len(stage.dots.sizes) <= _MOST_FACTORS and not stage.dots.note:
        shown["product"] = product(stage.dots, frame)
    return shown
