"""What every check answers, and the wording that those of the curve's shape share."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Literal

from explorer.results.departures import Departure
from explorer.stats.profile import ChiSquare
from explorer.text import fixed, number, p_phrase, whole_percent

STATUS_WORDS = {"fine": "Fine", "look": "Take a look", "skipped": "Not checked"}


@dataclass(frozen=True)
class Verdict:
    status: Literal["fine", "look", "skipped"]
    text: str


@dataclass(frozen=True, eq=False)
class Check:
    """The `note` gives the evidence, and says why a number that seems to disagree with the verdict does not."""

    verdict: Verdict
    note: str = ""


fine, look, skipped = partial(Verdict, "fine"), partial(Verdict, "look"), partial(Verdict, "skipped")
SPLIT = skipped("The classes are split perfectly, so any steep enough curve fits.")


def evidence(found: Departure) -> str:
    """The test, and why a small p does not count if it does not."""
    reasons = {
        "influence": " It vanishes without the influential rows.",
        "trifle": f" That is real, but it changes the odds by only about {whole_percent(math.expm1(found.size))}.",
        "chance": f" Among so many tests, it takes p < {number(found.level, 2)} to count.",
    }
    return test_text(found.test) + (reasons.get(found.finding, "") if found.test.p_value < 0.05 else "")


def all_clear(strongest: Departure, fault: str) -> Verdict:
    """The verdict when no departure is clear. `fault` is as in "a bend"."""
    texts = {
        "influence": f"The only sign of {fault} comes from the influential rows.",
        "trifle": f"There is {fault}, but it is too slight to matter.",
    }
    return fine(texts.get(strongest.finding, f"No clear sign of {fault}."))


def test_text(test: ChiSquare) -> str:
    return f"χ² = {fixed(test.statistic, 1)}, df = {test.df}, {p_phrase(test.p_value)}."
