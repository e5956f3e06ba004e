"""What every check answers."""

from dataclasses import dataclass
from typing import Literal

STATUS_WORDS = {"fine": "Fine", "look": "Take a look", "skipped": "Not checked"}

# The chance that a check alarms on a sound model. It is half the usual 5%, since several checks are read together.
ALPHA = 0.025
# In log-odds. On many rows any fault is significant; one smaller than this does not matter.
TRIFLE = 0.1


@dataclass(frozen=True)
class Verdict:
    status: Literal["fine", "look", "skipped"]
    text: str


@dataclass(frozen=True, eq=False)
class Check:
    """The `note` gives the evidence, and says why a number that seems to disagree with the verdict does not."""

    verdict: Verdict
    note: str = ""
