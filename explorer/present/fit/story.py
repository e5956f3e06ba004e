"""A solver's climb as the frames that the player shows, each with a sentence on what just happened."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import expit

from explorer.numeric import Floats, Mask
from explorer.present.estimators import estimator_words
from explorer.results.model import Model
from explorer.results.trace import Trace
from explorer.stats.likelihood import Point
from explorer.stats.solvers import Step
from explorer.text import count_text, fixed, number

MOST_FRAMES = 60
# Each frame costs a sort of all the rows.
_MOST_FRAMES_WHEN_LARGE = 20
_MOST_REJECTED = 5
# Below this log-likelihood the likelihood is too small to read, and below that too small to store.
_READABLE, _STORABLE = -30.0, -700.0
# A step can be seen if it moves some probability by this much, or makes this share of the whole climb.
VISIBLE = 0.025
_ROWS_WATCHED = 500

NO_BEST_CURVE = "No best curve exists: every steeper one is more likely than the last."


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture: working coefficients, and the candidates that lost to them. Its step made `tries` in all.

    `penalty` is what the lasso or ridge takes off its log-likelihood.
    """

    title: str
    sentence: str
    beta: Floats
    log_likelihood: float
    step: int = 0
    rejected: tuple[Point, ...] = ()
    reported: bool = False
    tries: int = 1
    penalty: float | None = None

    @property
    def height(self) -> float:
        """On the hill that is climbed."""
        return self.log_likelihood - (self.penalty or 0)

    @property
    def is_penalised(self) -> bool:
        return self.penalty is not None


def is_readable(*log_likelihoods: float) -> bool:
    """Whether they are written as likelihoods: the first decides, unless another is too small to store."""
    return log_likelihoods[0] > _READABLE and min(log_likelihoods) > _STORABLE


def measure_name(*log_likelihoods: float, penalised: bool = False) -> str:
    """The scale that these are written on."""
    if penalised:
        return "penalised log-likelihood"
    return "likelihood" if is_readable(*log_likelihoods) else "log-likelihood"


def likelihood_words(log_likelihood: float) -> str:
    if is_readable(log_likelihood):
        return f"likelihood {number(math.exp(log_likelihood))}"
    return f"log-likelihood {fixed(log_likelihood, 2)}"


def less_penalty(log_likelihood: float, penalty: float) -> str:
    """The subtraction holds as it is written."""
    first, second = round(log_likelihood, 2), round(penalty, 2)
    sign = "is" if fixed(first - second, 2) == fixed(log_likelihood - penalty, 2) else "is about"
    return f"{fixed(first, 2)}, less {fixed(second, 2)} for the penalty, {sign} {fixed(log_likelihood - penalty, 2)}"


def told_apart(values: Sequence[float], penalised: bool = False) -> list[str]:
    """Log-likelihoods on the scale of `measure_name`, with the digits that tell the highest from the rest."""
    if is_readable(*values) and not penalised:
        ways = [[number(math.exp(value), n) for value in values] for n in range(3, 8)]
    else:
        ways = [
            [fixed(value, n) if value > -1e12 else number(value) for value in values] for n in range(1, 7)
        ]
    return next((way for way in ways if way.count(way[int(np.argmax(values))]) == 1), ways[0])


def reported_frame(model: Model, cause: str = "", step: int = 0) -> Frame:
    """The fit that every other page uses. `cause` says what separates the classes, if known."""
    words, likelihood = estimator_words(model), likelihood_words(model.log_likelihood)
    penalty = model.penalty_cost(model.estimate.beta)
    if penalty is not None:
        sentence = (
            f"This is the top of the penalised log-likelihood: {less_penalty(model.log_likelihood, penalty)}."
        )
    elif not model.estimator.penalised:
        sentence = (
            f"This is the top. No other curve makes these outcomes more likely: {likelihood}. "
            "Any change loses more than it gains."
        )
    elif model.separation == "none":
        sentence = words.chosen
    else:
        sentence = (
            f"{NO_BEST_CURVE} {cause} {words.whose} method limits the steepness, and gives the reported fit."
        )
    title = words.says("{} curve.", "Best curve.")
    return Frame(
        title, sentence, model.estimate.beta, model.log_likelihood, step, reported=True, penalty=penalty
    )


def tell(model: Model, trace: Trace, cause: str = "", to_the_fit: bool = False) -> list[Frame]:
    """At most MOST_FRAMES frames: the start, the solver's steps that can be seen, and the reported fit.

    A solver that fell short ends where it stopped, unless the story must go on `to_the_fit`.
    """
    steps, last = trace.path.steps, len(trace.path.steps) - 1
    start, values = steps[0].point.beta, trace.log_likelihood.tolist()
    frames = [
        Frame("First guess.", _opening(model, trace), start, values[0], penalty=model.penalty_cost(start))
    ]
    for before, now in pairwise(_shown(model, trace)):
        step = steps[now]
        if now < last:
            sentence = _what_happened(
                trace.solver, steps[before].point.value, step, now - before, bool(model.shrunk)
            )
        else:
            sentence = _ending(model, trace)
        # Search's last round, whose tries are two for each coefficient.
        losers = step.rejected[-min(_MOST_REJECTED, 2 * model.cases.terms - 1) :]
        frames.append(
            Frame(
                f"Step {now}.",
                sentence,
                step.point.beta,
                values[now],
                now,
                losers,
                tries=len(step.rejected) + 1,
                penalty=model.penalty_cost(step.point.beta),
            )
        )
    if trace.stop == "arrived" and climbs_to_the_fit(model):
        return [*frames[: -1 if last else None], reported_frame(model, cause, last)]
    if to_the_fit or model.estimator.penalised:
        frames.append(reported_frame(model, cause, last))
    return frames


def climbs_to_the_fit(model: Model) -> bool:
    """Whether the reported fit is the top of what the solvers climb. Firth's is not."""
    return bool(model.shrunk) or not model.estimator.penalised


def _shown(model: Model, trace: Trace) -> list[int]:
    """The start, the end, and between them each step that can be told from the one shown before it.

    Closing steps that cannot be told from the end are folded into it. Of a long climb, the first steps are
    taken, where most happens, and then ever longer strides.
    """
    values, last = trace.objective, len(trace.log_likelihood) - 1
    x = model.cases.x[:, :: 1 + model.cases.rows // _ROWS_WATCHED]
    p = expit(np.array([step.point.beta for step in trace.path.steps]) @ x)

    def differ(some: int | slice, other: int) -> Mask:
        moved = np.abs(p[some] - p[other]).max(axis=-1) > VISIBLE
        return moved | (np.abs(values[some] - values[other]) > VISIBLE * np.ptp(values))

    most = (MOST_FRAMES if model.cases.rows <= 150_000 else _MOST_FRAMES_WHEN_LARGE) - 3
    moving, early = int(np.flatnonzero(differ(slice(None), last)).max(initial=0)), most // 3
    strides = np.geomspace(early, max(early, moving), most - early).round().astype(int).tolist()
    shown = [0]
    for step in range(moving + 1) if moving < most else (*range(early), *strides):
        if differ(step, shown[-1]):
            shown.append(step)
    while len(shown) > 1 and not differ(shown[-1], last):
        shown.pop()
    return shown + [last] * bool(last)


def _opening(model: Model, trace: Trace) -> str:
    first = trace.path.steps[0].point
    flat = "" if first.beta.any() else ", 50% for everyone,"
    if model.shrunk:
        return (
            f"This curve{flat} has log-likelihood {fixed(trace.log_likelihood[0], 2)}. The solver climbs that less "
            f"{estimator_words(model).whose} penalty, which grows as the curve gets steeper."
        )
    chance = "the chance" if is_readable(first.value) else "the logarithm of the chance"
    return (
        f"This curve{flat} has {likelihood_words(first.value)}: "
        f"{chance} that it gives to exactly these {count_text(model.observations)} outcomes."
    )


def _what_happened(solver: str, before: float, step: Step, stride: int, penalised: bool) -> str:
    after = step.point.value
    change = _change(before, after, penalised)
    if after < before - 1e-9 * abs(before):
        return f"Overshot: the step was too long, and {change}. A smaller learning rate would help."
    if stride > 1:
        return f"After {count_text(stride)} more steps, {change}."
    if solver == "search":
        return f"Kept the {'best' if penalised else 'most likely'} of the curves tried: {change}."
    if solver == "gradient":
        return f"Stepped in the steepest direction uphill: {change}."
    if step.rejected:
        return f"The full jump overshot, so a shorter one was kept: {change}."
    return f"Jumped to where the slope and bend of the hill point: {change}."


def _change(before: float, after: float, penalised: bool) -> str:
    name, (old, new) = (
        measure_name(before, after, penalised=penalised),
        told_apart([before, after], penalised),
    )
    verb = "rose" if after >= before else "fell"
    return f"the {name} {verb} from {old} to {new}" if old != new else f"the {name} barely moved from {old}"


def _ending(model: Model, trace: Trace) -> str:
    if trace.stop == "separated":
        return f"It stops here, but could go on for ever. {NO_BEST_CURVE}"
    if trace.stop == "arrived":
        return (
            f"No nearby curve is more likely, so it stops, with {likelihood_words(trace.log_likelihood[-1])}."
        )
    steps = len(trace.log_likelihood) - 1
    why = f"at its cap of {count_text(steps)} steps" if trace.stop == "cap" else "with no step left to take"
    fell = (np.diff(trace.objective[-10:]) < 0).any()
    hint = " It keeps overshooting: try a smaller learning rate." if fell else ""
    return (
        f"Stopped {why}, short of the top.{hint} "
        f"The other pages use the reported fit, with {likelihood_words(model.log_likelihood)}."
    )
