"""Two classes being pulled apart: the points and curve, the Cutoff page's mirrored picture, and Youden's J."""

import numpy as np
from scipy.special import expit

from explorer.cutoff.confusion import confusions
from explorer.cutoff.metrics import METRICS
from explorer.lessons.cutoff_numbers import Classes
from explorer.lessons.pictures import axis_of, class_key, curve_of, grip, large, plot, points, to
from explorer.present.charts import Json, axis, line, padded
from explorer.present.cutoff.classes import classes_figure, good_band
from explorer.present.cutoff.scale import Scale
from explorer.present.fit.dots import Dots
from explorer.results.cutoff_study import Study
from explorer.results.model import Model
from explorer.stats.likelihood import Floats

_COLORS = {"good": "@good/0.22", "event": "@event", "other": "@other"}


def pull_plot(classes: Classes, dots: Dots, gap: float, pulled: Model, steeper: list[Floats]) -> Json:
    """`dots` are the points before any pull."""
    least, most = classes.gaps
    signs = np.where(dots.events, 1, -1)
    reach = np.array([dots.across + signs * classes.shift(end) for end in (least, most)])
    limits = padded(reach.min(), reach.max(), 0.02)
    x = np.linspace(limits[0], limits[1], 301)
    traces = [*class_key(pulled), line("steeper", color="@accent", width=1.5), line("curve", width=4)]
    up = axis("Probability", [-0.14, 1.14], tickvals=[0, 0.5, 1])
    still = large(
        "Two classes to pull apart",
        traces,
        axis_of(pulled.sample.predictors[0], limits),
        up,
        margin={"b": 46},
    )
    rivals = [np.append(expit(curve_of(pulled, beta, x)), np.nan) for beta in steeper]
    moves = {
        "curve": to(x, expit(curve_of(pulled, pulled.estimate.beta, x))),
        "steeper": to(np.tile(np.append(x, np.nan), len(rivals)), np.ravel(rivals)),
    }
    grips = []
    for name, text, side, height in (
        ("event", pulled.sample.event, 1, 0.84),
        ("other", pulled.sample.non_event, -1, 0.16),
    ):
        place, *ends = (classes.middle + side * classes.sign * one / 2 for one in (gap, least, most))
        grips.append(
            grip(name, f"Pull {text[:20]}", (place, height), [(end, height) for end in sorted(ends)])
            | {"above": side < 0}
        )
    return plot(
        still, moves, dots=points(dots, dots.across + signs * classes.shift(gap), dots.up), grips=grips
    )


def mirrored_plot(study: Study) -> Json:
    """The classes as the Cutoff page draws them."""
    whole = classes_figure(study, Scale())
    marks = [trace for trace in whole["data"] if trace["uid"] in ("event", "other", "middle")]
    up = {"visible": False, "range": whole["layout"]["yaxis"]["range"]}
    return _banded(study, "The two classes’ probabilities", marks, "Fitted probability", up, 10)


def youden_plot(study: Study) -> Json:
    counts = study.model.counts
    cutoffs = np.union1d(np.linspace(0, 1, 201), [*study.good_range, study.optima["youden"]])
    j = line("j", cutoffs, METRICS["youden"].of(confusions(counts, counts.flagged(cutoffs))), width=3)
    return _banded(
        study, "Youden’s J by cutoff", [j], "Cutoff", axis("", [-0.04, 1.06], tickvals=[0, 0.5, 1]), 34
    )


def _banded(study: Study, description: str, marks: list[Json], across: str, up: Json, left: int) -> Json:
    """`marks` over the band of good cutoffs. Every trace moves, so that a pull never redraws the figure."""
    band = good_band(study, Scale(), up["range"])
    traces = [_stronger(one) for one in band + marks]
    empty = [one | to() for one in traces]
    still = large(description, empty, Scale().axis(across), up, margin={"l": left, "t": 4})
    return plot(still, {one["uid"]: {"x": one["x"], "y": one["y"]} for one in traces})


def _stronger(trace: Json) -> Json:
    """The Cutoff page keeps these faint, as it draws a cutoff's outcomes over them."""
    color = _COLORS.get(trace["uid"])
    return trace | {"fillcolor": color, "opacity": 1} if color else trace
