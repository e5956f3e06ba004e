"""The search that calibration, linearity and interactions share: which added terms would mend the fit?"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from explorer.present.checks.verdict import ALPHA, TRIFLE, Verdict
from explorer.results.model import Model
from explorer.stats.added_terms import Addition, ScoreTest, likelihood_ratio, score_tests
from explorer.stats.likelihood import Cases
from explorer.stats.profile import ChiSquare
from explorer.text import fixed, number, p_phrase

SPLIT = Verdict("skipped", "The classes are split perfectly, so any steep enough curve fits.")
_MOST_REFITS = 5
# With fewer cases than this a score test can miss what the refit shows.
_FEW = 200
# With more cells than this a refit is slow, so the search ends at two clear departures.
_LARGE = 2_000_000

Standing = Literal["clear", "influence", "trifle", "chance"]


@dataclass(frozen=True, eq=False)
class Departure:
    """One way in which the data may depart from the model. It counts where p is under `level`.

    size      the root mean square change in log-odds that mending it would make, weighted by information
    standing  clear; or else the work of influential cases, too small to matter, or within chance
    """

    predictors: tuple[str, ...]
    scored: ScoreTest
    test: ChiSquare
    level: float
    size: float
    standing: Standing

    @property
    def evidence(self) -> str:
        """The test, and why a small p does not count if it does not."""
        reasons = {
            "influence": " It vanishes without the influential rows.",
            "trifle": f" That is real, but it changes the odds by only about {math.expm1(self.size):.0%}.",
            "chance": f" Among so many tests, it takes p < {number(self.level, 2)} to count.",
        }
        return test_text(self.test) + (reasons.get(self.standing, "") if self.test.p_value < 0.05 else "")

    def all_clear(self, fault: str) -> Verdict:
        """The verdict when this is the strongest departure, and is not clear. `fault` is as in "a bend"."""
        texts = {
            "influence": f"The only sign of {fault} comes from the influential rows.",
            "trifle": f"There is {fault}, but it is too slight to matter.",
        }
        return Verdict("fine", texts.get(self.standing, f"No clear sign of {fault}."))


def test_text(test: ChiSquare) -> str:
    return f"χ² = {fixed(test.statistic, 1)}, df = {test.df}, {p_phrase(test.p_value)}."


def size_of(model: Model, test: ChiSquare) -> float:
    """A misfit of d in log-odds adds about d² times the sum of p (1 - p) to χ², and chance adds df."""
    return math.sqrt(max(0, test.statistic - test.df) / model.estimate.information[0, 0])


def departures(
    model: Model, additions: Mapping[tuple[str, ...], Addition], steady: Cases | None
) -> list[Departure]:
    """The clear ones, then the rest, strongest first. There are none if no addition brings anything new.

    Score tests screen them all, and only refitted leaders count. `steady` is the cases less the influential ones.
    """
    beta = model.estimate.beta
    tests = zip(additions, score_tests(model.cases, beta, list(additions.values())), strict=True)
    ranked = sorted((one for one in tests if one[1].test.df), key=lambda one: _rank(one[1].test))
    level, found, refits = ALPHA / max(1, len(ranked)), [], 0
    screen = 0.25 if model.cases.total < _FEW else 0.05
    for predictors, scored in ranked:
        test = scored.test
        # Where the departure is slight the two tests agree, so a large table is spared the refit.
        if test.p_value < screen and size_of(model, test) > TRIFLE / 2:
            if (refits := refits + 1) <= _MOST_REFITS:
                test = likelihood_ratio(model.cases, beta, scored)
            elif test.p_value < 0.05:
                continue
        standing = standing_of(model, test, level)
        if standing == "clear" and steady and not holds_in(steady, model, scored, level):
            standing = "influence"
        found.append(Departure(predictors, scored, test, level, size_of(model, test), standing))
        if model.cases.x.size > _LARGE and sum(one.standing == "clear" for one in found) == 2:
            break
    return sorted(found, key=lambda one: (one.standing != "clear", *_rank(one.test)))


def standing_of(model: Model, test: ChiSquare, level: float) -> Standing:
    return "chance" if not test.p_value < level else "clear" if size_of(model, test) > TRIFLE else "trifle"


def holds_in(cases: Cases, model: Model, scored: ScoreTest, level: float) -> bool:
    """Whether a departure is still clear in `cases`: the model's own rows, with some cases weighted out."""
    return standing_of(model, likelihood_ratio(cases, model.estimate.beta, scored), level) == "clear"


def _rank(test: ChiSquare) -> tuple[float, float]:
    return test.p_value, -test.statistic  # the smallest p values all round to 0
