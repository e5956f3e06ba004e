"""Lesson 5: how much the cutoff matters, up to separation."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from explorer.cutoff.cutoffs import NEARLY_BEST
from explorer.cutoff.metrics import METRICS
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.roc_analysis import RocAnalysis, roc_analysis
from explorer.data.terms import LINE
from explorer.lessons.lesson import Lesson, Task, method_note, rows_note
from explorer.lessons.pictures import axis_of, curve_of, grip, large, legend
from explorer.lessons.schema import Formula, Moves, Page, Plot
from explorer.lessons.subjects import MOST_REFITTED, refit, thinned, two_bells
from explorer.numeric import Floats
from explorer.present.charts import Json, axis, line, padded, points
from explorer.present.cutoff.classes import classes_figure, good_band
from explorer.present.cutoff.measures import any_cutoff_helps, good_range_text
from explorer.present.cutoff.scale import Scale
from explorer.present.fit.dots import Dots
from explorer.present.fit.stage import stage_of
from explorer.present.fit.story import NO_BEST_CURVE
from explorer.present.phrases import SCORE
from explorer.results.boundaries import sole_number
from explorer.results.judged_cutoffs import scored_cases
from explorer.results.judging import Judged
from explorer.results.model import Model
from explorer.stats.likelihood import scores
from explorer.stats.separating_curves import steeper
from explorer.text import apart, beside, percent, shortened, side

_WIDE = 0.5
_TEXT = (
    "The curve gives a probability. A **cutoff** turns it into a decision: yes at or above it.",
    "The closer the classes lie, the narrower the range of good cutoffs tends to be, and the more the choice "
    "matters.",
)
_FORMULA: Formula = (
    ["J = ", ("yeses caught", "all yeses"), " − ", ("false alarms", "all noes")],
    [{"note": f"Good: the unbroken range with Youden’s J within {NEARLY_BEST} of its best"}],
)
_COLORS = {"good": "@good/0.22", "event": "@event", "other": "@other"}


@dataclass(frozen=True, eq=False)
class Classes:
    """Rows of one class each along an axis. `counts` are the cases per row, or None for one each.

    `sign` is +1 if the events lie higher on average and -1 if lower; `gap` is the distance between the means.
    """

    source: Model
    name: str
    x: Floats
    events: np.ndarray
    counts: Floats | None
    middle: float
    gap: float
    sign: int

    def shift(self, gap: float) -> float:
        """How far the events move, and the others move back, to put the means `gap` apart."""
        return self.sign * (gap - self.gap) / 2

    def pulled(self, gap: float) -> Model:
        x = self.x + np.where(self.events, 1, -1) * self.shift(gap)
        events = self.events if self.counts is None else self.events * self.counts
        return refit(self.source, {self.name: x}, events, self.counts)

    @cached_property
    def gaps(self) -> tuple[float, float]:
        """The least and most gap on offer: from nearly none to a little past where the overlap ends."""
        along = self.sign * self.x
        overlap = float(along[~self.events].max() - along[self.events].min())
        most = 1.15 * (self.gap + max(0, overlap)) or 1.0
        return min(most / 50, self.gap or most), most


def classes_of(model: Model) -> Classes:
    """Along the model's one plain number, or else its score. Unpulled, they give back any fit but Firth's."""
    cases, only = model.cases, sole_number(model)
    if only and only.kind is LINE:
        name, x = str(only.name), model.sample.values[only.name]
    else:
        name, x = SCORE, scores(cases.x, model.estimate.beta)
    events, counts = cases.events > 0, None
    if cases.trials is not None:
        both = np.append(cases.events, cases.trials - cases.events)
        used = both > 0
        x, events, counts = np.tile(x, 2)[used], (np.arange(len(both)) < cases.rows)[used], both[used]
    yes, no = (
        float(np.average(x[side], weights=None if counts is None else counts[side]))
        for side in (events, ~events)
    )
    return Classes(model, name, x, events, counts, (yes + no) / 2, abs(yes - no), 1 if yes >= no else -1)


class CutoffLesson(Lesson):
    name = "The cutoff"
    title = "Does the cutoff matter?"
    about = ("Simulated: two equal classes of 200.",)
    at_work = ("Cutoff", "choose your own")
    task = Task(
        ("Pull until the good cutoffs cover half the scale.", "Keep pulling until nothing overlaps."),
        "That is separation. With no case on the wrong side, a steeper curve is always more likely, "
        "so maximum likelihood has no answer.",
    )

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.classes = classes_of(model)
        if model.cases.rows > MOST_REFITTED:
            self.classes = classes_of(thinned(self.classes.pulled(self.classes.gap)))
        self.opening = max(self.classes.gap, self.classes.gaps[0])
        self.dots = stage_of(self.classes.pulled(self.opening)).dots

    @classmethod
    def example(cls) -> Lesson:
        return cls(two_bells())

    @staticmethod
    def lacks(model: Model) -> str:
        if model.shrunk and model.design.terms and not model.estimate.beta[1:].any():
            return "Your penalty leaves every slope at zero, so all cases have the same probability."
        return Lesson.lacks(model)

    def moved(self, controls: Json, message: Moves) -> Json:
        place, way = (message["event"], 1) if "event" in message else (message.get("other"), -1)
        if not place:
            return controls
        gap = 2 * way * self.classes.sign * (place[0] - self.classes.middle)
        return {"gap": float(np.clip(gap, *self.classes.gaps))}

    def page(self, controls: Json) -> Page:
        gap = controls.get("gap", self.opening)
        pulled = self.classes.pulled(gap)
        roc = roc_analysis(scored_cases(Judged(pulled)), CutoffPolicy())
        climb = steeper(pulled.cases, pulled.estimate.beta) if pulled.separation != "none" else []
        helps = any_cutoff_helps(roc)
        low, high = roc.printed_range
        good = good_range_text(roc) if helps else "none"
        plots = [
            _pull_plot(self.classes, self.dots, gap, pulled, [beta for beta, _ in climb]),
            _mirrored_plot(roc) | {"caption": ["Good cutoffs", good]},
            _youden_plot(roc) | {"caption": ["Youden’s J, at best", _best_j(roc)]},
        ]
        met = [helps and side(high - low, _WIDE) >= 0, bool(climb)]
        reading = _climb([value for _, value in climb]) if climb else _reading(roc, high - low)
        moved = "The classes have been moved from where your data have them. " * (gap != self.classes.gap)
        note = moved + method_note(self.model, pulled) + rows_note(self.model, pulled, self.dots)
        return Page(_TEXT, _FORMULA, reading, plots, (), met, note)


def _best_j(roc: RocAnalysis) -> str:
    return beside(roc.best_j, 0, 1)


def _climb(log_likelihoods: list[float]) -> str:
    values = apart(log_likelihoods, 2)
    thin = f"The thin ones have log-likelihoods {', '.join(values)}. " * (len(set(values)) == len(values))
    return f"{NO_BEST_CURVE} {thin}The thick one is Firth’s compromise."


def _reading(roc: RocAnalysis, width: float) -> str:
    """`width` is the difference between the good range's ends as they are printed."""
    if not any_cutoff_helps(roc):
        return f"No cutoff does much better than guessing: J is {_best_j(roc)} at best, and guessing gives 0."
    advice = "That leaves plenty of choice." if side(width, _WIDE) >= 0 else "Pull the classes apart."
    return f"The good cutoffs, {good_range_text(roc)}, cover {percent(width, _WIDE)} of the scale. {advice}"


def _pull_plot(classes: Classes, dots: Dots, gap: float, pulled: Model, betas: list[Floats]) -> Plot:
    """`dots` are the points before any pull."""
    least, most = classes.gaps
    signs = np.where(dots.events, 1, -1)
    reach = np.array([dots.across + signs * classes.shift(end) for end in (least, most)])
    limits = padded(reach.min(), reach.max(), 0.02)
    x = np.linspace(limits[0], limits[1], 301)
    traces = [*legend(pulled), line("steeper", color="@accent", width=1.5), line("curve", width=4)]
    up = axis("Probability", [-0.14, 1.14], tickvals=[0, 0.5, 1])
    across = axis_of(pulled.sample.predictors[0], limits)
    still = large("Two classes to pull apart", traces, across, up, margin={"b": 46})
    rivals = [np.append(expit(curve_of(pulled, beta, x)), np.nan) for beta in betas]
    moves = {
        "curve": points(x, expit(curve_of(pulled, pulled.estimate.beta, x))),
        "steeper": points(np.tile(np.append(x, np.nan), len(rivals)), np.ravel(rivals)),
    }
    grips = []
    for name, text, way in (("event", pulled.sample.event, 1), ("other", pulled.sample.non_event, -1)):
        place, *ends = (classes.middle + way * classes.sign * one / 2 for one in (gap, least, most))
        height = 0.84 if way > 0 else 0.16
        track = [(end, height) for end in sorted(ends)]
        grips.append(grip(name, f"Pull {shortened(text, 16)}", (place, height), track) | {"above": way < 0})
    return Plot(
        figure=still, moves=moves, dots=dots.markers(dots.across + signs * classes.shift(gap)), grips=grips
    )


def _mirrored_plot(roc: RocAnalysis) -> Plot:
    """The classes as the Cutoff page draws them."""
    whole = classes_figure(roc, Scale())
    marks = [trace for trace in whole["data"] if trace["uid"] in ("event", "other", "middle")]
    up = {"visible": False, "range": whole["layout"]["yaxis"]["range"]}
    return _banded(roc, "The two classes’ probabilities", marks, "Fitted probability", up, 10)


def _youden_plot(roc: RocAnalysis) -> Plot:
    counts = roc.cases.counts
    cutoffs = np.union1d(np.linspace(0, 1, 201), [*roc.good_range, roc.optima["youden"]])
    j = line("j", cutoffs, METRICS["youden"].of(counts.matrices(cutoffs)), width=3)
    return _banded(
        roc, "Youden’s J by cutoff", [j], "Cutoff", axis("", [-0.04, 1.06], tickvals=[0, 0.5, 1]), 34
    )


def _banded(roc: RocAnalysis, description: str, marks: list[Json], across: str, up: Json, left: int) -> Plot:
    """`marks` over the band of good cutoffs. Every trace moves, so that a pull never redraws the figure."""
    band = good_band(roc, Scale(), up["range"])
    traces = [_stronger(one) for one in band + marks]
    empty = [{**one, **points()} for one in traces]
    still = large(description, empty, Scale().axis(across), up, margin={"l": left, "t": 4})
    return Plot(figure=still, moves={one["uid"]: {"x": one["x"], "y": one["y"]} for one in traces})


def _stronger(trace: Json) -> Json:
    """The Cutoff page keeps these faint, as it draws a cutoff's outcomes over them."""
    color = _COLORS.get(trace["uid"])
    return trace | {"fillcolor": color, "opacity": 1} if color else trace
