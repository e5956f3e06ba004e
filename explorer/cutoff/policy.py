"""How a cutoff is chosen and judged, as plain values that can travel in a link."""

from dataclasses import dataclass
from typing import Literal, get_args

from explorer.errors import InputError

Rule = Literal["youden", "f1", "accuracy", "cost", "sensitivity", "specificity", "top"]
RULES: tuple[Rule, ...] = get_args(Rule)

# Per number: what to call it, its limits, and those limits in words.
_LIMITS = {
    "miss_cost": ("The cost of a miss", 0, 1e12, "from 0 to a trillion"),
    "alarm_cost": ("The cost of a false alarm", 0, 1e12, "from 0 to a trillion"),
    "sensitivity": ("The target sensitivity", 0, 1, "from 0 to 1 (100%)"),
    "specificity": ("The target specificity", 0, 1, "from 0 to 1 (100%)"),
    "share": ("The share to flag", 0, 1, "from 0 to 1 (100%)"),
    "prevalence": ("The prevalence", 1e-9, 1 - 1e-9, "above 0 and below 1 (100%)"),
}


@dataclass(frozen=True)
class CutoffPolicy:
    """`rule` is one of RULES while the cutoff comes from it. `prevalence` is None for the sample's own.

    `sensitivity`, `specificity` and `share` are the targets of the rules "sensitivity", "specificity" and "top".
    `typed` is the value of a sole predictor at which the cutoff was last set, with a date in years.
    """

    rule: str | None = None
    miss_cost: float = 1.0
    alarm_cost: float = 1.0
    sensitivity: float = 0.9
    specificity: float = 0.9
    share: float = 0.1
    prevalence: float | None = None
    typed: float | None = None

    def __post_init__(self) -> None:
        if self.rule is not None and self.rule not in RULES:
            raise InputError(f"There is no rule “{self.rule}”. The rules are {', '.join(RULES)}.")
        for name, (title, low, high, limits) in _LIMITS.items():
            value = getattr(self, name)
            if value is None and name == "prevalence":
                continue
            if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
                raise InputError(f"{title} must be a number {limits}.")
        if not (self.miss_cost or self.alarm_cost):
            raise InputError("A miss and a false alarm cannot both cost nothing.")

    @property
    def targets(self) -> dict[str, float]:
        """By metric: the value that a rule asks of it."""
        return {"sensitivity": self.sensitivity, "specificity": self.specificity, "flagged": self.share}
