"""Straight lines through a yes/no outcome, on the scale of the probability, the odds and the log-odds."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from explorer.numeric import Floats
from explorer.results.model import Model
from explorer.stats.bands import chance_by_band
from explorer.stats.least_squares import least_squares
from explorer.stats.likelihood import Cases
from explorer.stats.odds import Chance, chance_by_group
from explorer.text import MOST_DECIMALS

Side = Literal["measure", "probability", "odds", "log-odds"]
# The values that the left side of the equation can take.
RANGES: dict[Side, tuple[float, float]] = {
    "measure": (-np.inf, np.inf),
    "probability": (0, 1),
    "odds": (0, np.inf),
    "log-odds": (-np.inf, np.inf),
}
_BANDS = 10


@dataclass(frozen=True)
class Line:
    """`side` = slope x + intercept, in the user's units."""

    side: Side
    intercept: float
    slope: float

    def at(self, x: Floats) -> Floats:
        return self.slope * x + self.intercept

    def possible(self, value: float) -> bool:
        low, high = RANGES[self.side]
        return low <= round(value, MOST_DECIMALS) <= high

    def crossing(self, height: float) -> float:
        """The x at which the line has this height; NaN if it is flat."""
        return (height - self.intercept) / self.slope if self.slope else np.nan

    def exits(self) -> list[float]:
        """The x at which the line leaves what the left side can be: at the bottom, then at the top."""
        return [self.crossing(end) for end in RANGES[self.side] if np.isfinite(end) and self.slope]


def line_of(model: Model, side: Side, beta: Floats) -> Line:
    """From working coefficients. A rise across the data that is mere rounding counts as none."""
    flat = side != "measure" and not round(beta[1] * np.ptp(model.cases.x[1]), MOST_DECIMALS)
    return Line(side, *model.scaling.user(beta * [1, not flat]).tolist())


def measure_line(model: Model, y: Floats) -> Line:
    """Least squares for a measurement `y` per row. Here and below, the model has one numeric predictor."""
    cases = model.cases
    return line_of(model, "measure", least_squares(Cases(cases.x, y * cases.sizes, cases.trials)))


def probability_line(model: Model) -> Line:
    return line_of(model, "probability", least_squares(model.cases))


def odds_line(model: Model) -> Line:
    """Least squares through the odds of the bands, leaving out those whose odds are infinite."""
    centres, chance = bands(model)
    finite = np.isfinite(chance.odds)
    if finite.sum() == 1:  # one point sets no slope
        return Line("odds", float(chance.odds[finite][0]), 0)
    x = model.matrix({model.design.predictors[0].name: centres[finite]}, int(finite.sum()))
    return line_of(model, "odds", least_squares(Cases(x, chance.odds[finite])))


def log_odds_line(model: Model) -> Line:
    return line_of(model, "log-odds", model.estimate.beta)


def bands(model: Model) -> tuple[Floats, Chance]:
    x, cases = model.sample.values[model.design.predictors[0].name], model.cases
    count = _BANDS if cases.trials is not None else int(np.clip(cases.rows // 3, 2, _BANDS))
    return chance_by_band(x, cases, count)


def shares(model: Model, category: str) -> Chance:
    """The counts at each level of a categorical predictor."""
    return chance_by_group(model.sample.values[category], model.cases.events, model.cases.sizes)


def cell_sizes(model: Model) -> Floats:
    """The cases in each group of rows that agree on every predictor."""
    table = pd.DataFrame(dict(enumerate(model.sample.values.values())))
    return np.bincount(table.groupby(list(table), sort=False).ngroup(), model.cases.sizes).astype(float)
