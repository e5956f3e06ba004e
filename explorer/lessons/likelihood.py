"""Lesson 3: the likelihood, its logarithm and the cost."""

import math
from dataclasses import replace
from typing import get_args

import numpy as np
from scipy.special import expit

from explorer.data.examples import EXAMPLES
from explorer.lessons.lesson import Lesson, Task, method_note, part_note
from explorer.lessons.pictures import grip, large, legend
from explorer.lessons.schema import Copies, Extras, Factor, Formula, Moves, Page, Plot
from explorer.lessons.subjects import example_model, narrowed, numeric
from explorer.present.charts import Json, line
from explorer.present.fit.attempts import attempt
from explorer.present.fit.dots import Dots
from explorer.present.fit.payload import stage_payload
from explorer.present.fit.product import product
from explorer.present.fit.schema import StagePayload
from explorer.present.fit.stage import Stage, stage_of
from explorer.present.fit.story import Frame, reported_frame
from explorer.results.handles import through_handles
from explorer.results.model import Model
from explorer.stats.likelihood import Cases, evaluate
from explorer.text import apart, count_text, counted, likelihood_text, number

_TARGET = 0.002
_IDEA = (
    "A curve gives each case a chance of doing what it really did: p for a yes, 1 − p for a no. "
    "Multiply them all, and you have the curve’s **likelihood**."
)
_LOGARITHMS = (
    "A very long product rounds to 0, so computers add natural logarithms (base e) instead. "
    "The **cost**, or log loss, is minus their mean."
)
_FORMULA: Formula = (
    ["likelihood = ∏ p", {"power": "y"}, " (1 − p)", {"power": "1 − y"}],
    ["cost = − ", ("log-likelihood", "number of cases")],
    [{"note": "y is 1 for a yes and 0 for a no"}],
)
_MOST_FACTORS = 10
_FACTORS_IN_A_CROWD = 7


class LikelihoodLesson(Lesson):
    name = "Likelihood"
    title = "Which curve is best?"
    about = ("Invented: ten people were offered a product.",)
    at_work = ("Fit", "watch it climb")
    task = Task(
        (f"Drag the handles until the likelihood passes {_TARGET}.",),
        "A gentler curve wins: one tiny factor, from a confident mistake, ruins the whole product.",
    )

    def __init__(self, model: Model, start: tuple[float, ...] | None = None) -> None:
        """`start` is the first curve, in the user's units."""
        super().__init__(narrowed(model, numeric(model)[:1]))
        self.stage = stage_of(self.model)
        self.stems = _stems(self.model, self.stage)
        self.note = part_note(model, self.model) + method_note(model, self.model) + self.stage.dots.note
        self.limits = low, high = self.stage.scales[0].limits
        self.hides_best = start is not None
        middle = -start[0] / start[1] if start else (low + high) / 2
        further = middle + 0.16 * (high - low)
        self.opening = [
            [middle, 0.5],
            [further, float(expit(start[0] + start[1] * further)) if start else 0.8],
        ]

    @classmethod
    def example(cls) -> Lesson:
        return cls(example_model("offer"), EXAMPLES["offer"].start)

    @staticmethod
    def lacks(model: Model) -> str:
        return "" if numeric(model) else "This lesson needs a numeric predictor."

    def moved(self, controls: Json, message: Moves) -> Json:
        (middle, _), (x, p) = controls.get("handles", self.opening)
        if "midpoint" in message:  # the other handle travels with it, so that the steepness stays
            middle, x = message["midpoint"][0], x + message["midpoint"][0] - middle
        handles = [[middle, 0.5], message.get("steepness", [x, p])]
        kept = {"rival": handles} if message.get("keep") else {}
        return (
            controls | {"handles": handles, "copies": message.get("copies", controls.get("copies", 1))} | kept
        )

    def page(self, controls: Json) -> Page:
        model, handles, copies = self.model, controls.get("handles", self.opening), controls.get("copies", 1)
        mine, best = attempt(model, through_handles(model, handles)), reported_frame(model)
        kept = controls.get("rival")
        rival = attempt(model, through_handles(model, kept) if kept else np.zeros(2))
        met = mine.log_likelihood > math.log(_TARGET)
        rows = {
            "curve": ("Your curve", mine),
            "rival": ("Rival (kept)" if kept else "Rival (flat 50%)", rival),
            "best": (best.title[:-1], best),
        }
        shown = _factors(self.stage.dots, mine)
        table = self._table([mine, rival, best], copies)
        picture: Plot = {
            "stems": self.stems,
            "weights": {
                uid: frame.beta.tolist()
                for uid, (_, frame) in rows.items()
                if uid != "best" or met or not self.hides_best
            },
            "grips": [
                grip("midpoint", "Midpoint", handles[0], [(end, 0.5) for end in self.limits]),
                grip("steepness", "Steepness", handles[1]),
            ],
        }
        extra: Extras = {
            "factors": {
                "shown": shown,
                "more": copies > 1 or bool(self.stage.dots.note) or len(self.stage.dots.rows) > len(shown),
            },
            "rivals": {
                "rows": [
                    [uid, name, *texts] for (uid, (name, _)), texts in zip(rows.items(), table, strict=True)
                ],
                "copies": copies,
                "sizes": [(one, f"{count_text(one * model.observations)}") for one in get_args(Copies)],
            },
        }
        top = (
            "Here no curve is the most likely."
            if model.estimator.penalised
            else "The fit is the most likely curve."
        )
        text = (_IDEA, f"{top} {_LOGARITHMS}")
        return Page(
            text, _FORMULA, self._reading(mine, rival, copies), [picture], (), [met], self.note, extra
        )

    def _table(self, frames: list[Frame], copies: int) -> list[tuple[str, str, str]]:
        """Per curve: its likelihood, log-likelihood and cost, with the digits that it takes to rank them."""
        logs = [copies * frame.log_likelihood for frame in frames]
        costs = [-frame.log_likelihood / self.model.observations for frame in frames]
        return list(zip(map(likelihood_text, logs), apart(logs, 2), apart(costs, 3), strict=True))

    def _reading(self, mine: Frame, rival: Frame, copies: int) -> str:
        cases = self.model.observations
        if math.exp(copies * mine.log_likelihood) == 0:
            return (
                f"With {counted(copies * cases, 'case')} your curve’s product is too small to store, and rounds to 0. "
                "The log-likelihood and the cost still rank the curves."
            )
        lead = copies * (mine.log_likelihood - rival.log_likelihood)
        if abs(lead) < 0.005:
            return "Your curve and its rival are about equally likely. Move yours, then keep the better one."
        winner, loser = ("Your curve", "its rival") if lead > 0 else ("The rival", "your curve")
        ratio = (
            f"about {number(math.exp(abs(lead)))} times as likely as"
            if abs(lead) < 12
            else "far more likely than"
        )
        advice = "A long stem is a small factor."
        if self.model.separation != "none":
            advice = "No best curve exists: the classes are separated, so any curve can be beaten."
        return f"{winner} is {ratio} {loser}. {advice}"


def _stems(model: Model, stage: Stage) -> StagePayload:
    """The Fit page's picture, for three curves and with no cutoff."""
    payload = stage_payload(model, stage, stage.dots.x)
    layout = payload["picture"]["layout"]
    traces = [
        *legend(model),
        line("best", color="@good", width=2.5, dash="dash"),
        line("rival", color="@muted", width=2.5, dash="dot"),
        line("curve", width=4),
    ]
    up = layout["yaxis"] | {"title": {"text": "Probability"}}
    still = large(payload["picture"]["description"], traces, layout["xaxis"], up)
    return payload | {"picture": still}


def _factors(dots: Dots, frame: Frame) -> list[Factor]:
    """Every point, or a few spread over both classes: each one's factor, and the product so far."""
    order = np.lexsort([dots.across, ~dots.events])
    count = len(order) if len(order) <= _MOST_FACTORS else _FACTORS_IN_A_CROWD
    picks = order[np.linspace(0, len(order) - 1, count).astype(int)]
    x, events, sizes = dots.x[:, picks], dots.events[picks], dots.sizes[picks]
    some = replace(dots, x=x, events=events, sizes=sizes, across=dots.across[picks])
    cases = Cases(x, events * sizes, sizes)
    so_far = [evaluate(cases.part(slice(row + 1)), frame.beta, order=0).value for row in range(count)]
    return [
        Factor(dot=int(picks[row]), text=text, event=is_event, soFar=likelihood_text(so_far[row]))
        for row, text, is_event in product(some, frame)["factors"]
    ]
