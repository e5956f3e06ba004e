"""How a cutoff is chosen and judged, as plain values that can travel in a link."""

from dataclasses import dataclass

from explorer.errors import InputError

# Each phrase completes "The cutoff was chosen to ...".
_PHRASES = {
    "youden": "maximise Youden’s J (sensitivity + specificity − 1)",
    "f1": "maximise F1{where}",
    "accuracy": "maximise accuracy{where}",
    "cost": "minimise the expected cost{where}, with a miss costing {miss} and a false alarm {alarm}",
    "sensitivity": "give the best specificity with a sensitivity of at least {sensitivity}",
    "specificity": "give the best sensitivity with a specificity of at least {specificity}",
    "top": "flag as many cases as possible within the top {share}{where}",
}
RULES = tuple(_PHRASES)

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
class Settings:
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

    @property
    def where(self) -> str:
        """Which cases a figure that depends on prevalence is about."""
        if self.prevalence is None:
            return "in this sample"
        return f"at {_percent(self.prevalence)} prevalence"

    @property
    def phrase(self) -> str | None:
        """Completes "The cutoff was chosen to ..."; None when it does not come from a rule."""
        if self.rule is None:
            return None
        return _PHRASES[self.rule].format(
            where=f" {self.where}",
            miss=f"{self.miss_cost:,.13g}",
            alarm=f"{self.alarm_cost:,.13g}",
            sensitivity=_percent(self.sensitivity),
            specificity=_percent(self.specificity),
            share=_percent(self.share),
        )


def _percent(share: float) -> str:
    return f"{100 * share:.10g}%"
