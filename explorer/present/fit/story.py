"""A solver's climb as the frames that the player shows, each with a sentence on what just happened."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.numeric import Floats
from explorer.present.estimators import estimator_words
from explorer.results.model import Model
from explorer.results.trace import Trace
from explorer.stats.likelihood import Point
from explorer.stats.solvers import Step
from explorer.text import count_text, counted, fixed, number, quoted

MOST_FRAMES = 60
# Each frame costs a sort of all the rows.
_MOST_FRAMES_WHEN_LARGE = 20
_MOST_REJECTED = 8
# Below this log-likelihood the likelihood is too small to read, and soon too small to store.
_READABLE = -30.0

_ARRIVALS = {
    "search": "No nearby curve is more likely",
    "gradient": "The hill is level here",
    "newton": "The next jump would go nowhere",
}

NO_BEST_CURVE = "No best curve exists: every steeper one is more likely than the last."


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture: working coefficients, and the candidates that lost to them."""

    title: str
    sentence: str
    beta: Floats
    log_likelihood: float
    step: int = 0
    rejected: tuple[Point, ...] = ()
    reported: bool = False


def likelihood_words(log_likelihood: float) -> str:
    if log_likelihood > _READABLE:
        return f"likelihood {number(math.exp(log_likelihood))}"
    return f"log-likelihood {fixed(log_likelihood, 2)}"


def reported_frame(model: Model, cause: str = "", step: int = 0) -> Frame:
    """The fit that every other page uses. `cause` says what separates the classes, if known."""
    words, likelihood = estimator_words(model), likelihood_words(model.log_likelihood)
    if not model.estimator.penalised:
        sentence = f"This is the top. No other curve makes these points more likely: {likelihood}."
    elif model.separation == "none":
        sentence = words.chosen
    else:
        sentence = (
            f"{NO_BEST_CURVE} {cause} {words.whose} method limits the steepness, and gives the reported fit."
        )
    title = words.says("{} curve.", "Best curve.")
    return Frame(title, sentence, model.estimate.beta, model.log_likelihood, step, reported=True)


def tell(model: Model, trace: Trace, cause: str = "") -> list[Frame]:
    """At most MOST_FRAMES frames, from the start: the solver's own steps, then the reported fit."""
    steps, last = trace.path.steps, len(trace.path.steps) - 1
    most = MOST_FRAMES if model.cases.rows <= 150_000 else _MOST_FRAMES_WHEN_LARGE
    frames = [Frame("Start.", _opening(model, trace), steps[0].point.beta, steps[0].point.value)]
    for before, now in pairwise(_shown(trace.log_likelihood, most - 2)):
        step = steps[now]
        sentence = _what_happened(trace.solver, steps[before].point.value, step, now - before)
        if now == last:
            sentence = _ending(model, trace) or sentence
        losers = step.rejected[-_MOST_REJECTED:]
        frames.append(
            Frame(f"Step {now} of {last}.", sentence, step.point.beta, step.point.value, now, losers)
        )
    if trace.stop == "arrived" or model.estimator.penalised:
        frames.append(reported_frame(model, cause, last + 1))
    return frames


def _shown(values: Floats, most: int) -> list[int]:
    """Every step if they fit; otherwise the first ones, where most happens, then ever longer strides.

    Closing steps that change nothing in the sixth decimal are taken in one stride.
    """
    moving = int(np.flatnonzero(np.abs(values - values[-1]) > 1e-6).max(initial=0))
    early = most // 3
    strides = np.geomspace(early, max(early, moving), most - early).round().astype(int).tolist()
    return sorted({*(range(moving + 1) if moving < most else (*range(early), *strides)), len(values) - 1})


def _opening(model: Model, trace: Trace) -> str:
    first = trace.path.steps[0].point
    guess = "This first guess" if first.beta.any() else "The first guess, 50% for everyone,"
    chance = "the chance" if first.value > _READABLE else "the logarithm of the chance"
    return (
        f"The curve gives each case’s probability of {quoted(model.short_event_name)}. {guess} has "
        f"{likelihood_words(first.value)}: {chance} that it gives to exactly these outcomes. Press Play."
    )


def _what_happened(solver: str, before: float, step: Step, stride: int) -> str:
    after = step.point.value
    change = _change(before, after)
    if after < before - 1e-9 * abs(before):
        return f"Overshot: the step was too long, and {change}. A smaller learning rate would help."
    if stride > 1:
        return f"After {count_text(stride)} more steps, {change}."
    if solver == "search":
        return (
            f"Tried {counted(len(step.rejected) + 1, 'nearby curve')} (dotted) and kept the best: {change}."
        )
    if solver == "gradient":
        return f"Stepped in the steepest direction uphill: {change}."
    if step.rejected:
        return f"The full jump overshot, so a shorter one was kept: {change}."
    return f"Jumped to where the slope and bend of the hill point: {change}."


def _change(before: float, after: float) -> str:
    """From one value to another, with just enough digits to tell them apart."""
    verb = "rose" if after >= before else "fell"
    if min(before, after) > _READABLE:
        name = "likelihood"
        pairs = [(number(math.exp(before), n), number(math.exp(after), n)) for n in range(2, 8)]
    else:
        name, pairs = "log-likelihood", [(fixed(before, n), fixed(after, n)) for n in range(1, 7)]
    old, new = next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
    return f"the {name} {verb} from {old} to {new}" if old != new else f"the {name} barely moved from {old}"


def _ending(model: Model, trace: Trace) -> str | None:
    """What to say at the last step, where that is more than what happened in it."""
    if trace.stop == "separated":
        return f"It stops here, but could go on for ever. {NO_BEST_CURVE}"
    if trace.stop == "arrived":
        return f"{_ARRIVALS[trace.solver]}, so it stops, with {likelihood_words(trace.log_likelihood[-1])}."
    steps = len(trace.log_likelihood) - 1
    why = f"at its cap of {count_text(steps)} steps" if trace.stop == "cap" else "with no step left to take"
    fell = (np.diff(trace.log_likelihood[-10:]) < 0).any()
    hint = " It keeps overshooting: try a smaller learning rate." if fell else ""
    return (
        f"Stopped {why}, short of the top.{hint} "
        f"The other pages use the reported fit, with {likelihood_words(model.log_likelihood)}."
    )
