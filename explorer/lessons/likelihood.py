"""Lesson 3: the likelihood, its logarithm and the cost."""

import math

import numpy as np
from scipy.special import expit

from explorer.data.examples import EXAMPLES
from explorer.lessons.lesson import Lesson, Page, Task, method_note, part_note
from explorer.lessons.likelihood_numbers import forms, likelihood_text
from explorer.lessons.likelihood_picture import factors, stems_payload
from explorer.lessons.pictures import grip
from explorer.lessons.subjects import narrowed, numeric, ten_people
from explorer.present.charts import Json
from explorer.present.fit.attempts import attempt
from explorer.present.fit.stage import stage_of
from explorer.present.fit.story import Frame, reported_frame
from explorer.results.handles import through_handles
from explorer.results.model import Model
from explorer.text import apart, counted, number

_COPIES = (1, 10, 1000)
_TARGET = 0.002
_IDEA = (
    "A curve gives each case a chance of doing what it really did: p for a yes, 1 − p for a no. "
    "Multiply them all, and you have the curve’s **likelihood**."
)
_FITS = {"mle": "The fit is the most likely curve.", "firth": "Here no curve is the most likely."}
_LOGARITHMS = (
    "A very long product rounds to 0, so computers add natural logarithms (base e) instead. "
    "The **cost**, or log loss, is minus their mean."
)
_FORMULA = (
    ["likelihood = ∏ p", {"power": "y"}, " (1 − p)", {"power": "1 − y"}],
    ["cost = − ", ("log-likelihood", "number of cases")],
    [{"note": "y is 1 for a yes and 0 for a no"}],
)


class LikelihoodLesson(Lesson):
    name = "Likelihood"
    title = "Which curve is best?"
    about = "Invented: ten people were offered a product."
    task = Task(
        (f"Drag the handles until the likelihood passes {_TARGET}.",),
        "A gentler curve wins: one tiny factor, from a confident mistake, ruins the whole product.",
    )

    def __init__(self, model: Model, start: tuple[float, ...] | None = None) -> None:
        """`start` is the first curve, in the user's units."""
        super().__init__(narrowed(model, numeric(model)[:1]))
        self.stage = stage_of(self.model)
        self.stems = stems_payload(self.model, self.stage)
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
        return cls(ten_people(), EXAMPLES["offer"].start)

    @staticmethod
    def lacks(model: Model) -> str:
        return "" if numeric(model) else "This lesson needs a numeric predictor."

    def moved(self, controls: Json, message: Json) -> Json:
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
        shown = factors(self.stage.dots, mine)
        table = self._table([mine, rival, best], copies)
        picture = {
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
        extra = {
            "factors": {
                "shown": shown,
                "more": copies > 1 or bool(self.stage.dots.note) or len(self.stage.dots.rows) > len(shown),
            },
            "rivals": {
                "rows": [
                    [uid, name, *texts] for (uid, (name, _)), texts in zip(rows.items(), table, strict=True)
                ],
                "copies": copies,
                "sizes": [[one, f"{one * model.observations:,}"] for one in _COPIES],
            },
        }
        text = (_IDEA, f"{_FITS[model.method]} {_LOGARITHMS}")
        return Page(
            text, _FORMULA, self._reading(mine, rival, copies), [picture], (), [met], self.note, extra
        )

    def _table(self, frames: list[Frame], copies: int) -> list[tuple[str, str, str]]:
        """Per curve: its likelihood, log-likelihood and cost, with the digits that it takes to rank them."""
        quoted = [forms(frame.log_likelihood, self.model.observations, copies) for frame in frames]
        logs, costs = [one.log_likelihood for one in quoted], [one.cost for one in quoted]
        return list(zip(map(likelihood_text, logs), apart(logs, 2), apart(costs, 3), strict=True))

    def _reading(self, mine: Frame, rival: Frame, copies: int) -> str:
        cases = self.model.observations
        if forms(mine.log_likelihood, cases, copies).likelihood == 0:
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
