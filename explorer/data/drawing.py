"""Points drawn by hand. They lie on a grid of whole numbers, so that a link can hold them exactly."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.data.spec import Spec
from explorer.data.table import Table, made_table
from explorer.errors import InputError
from explorer.numeric import Floats
from explorer.text import count_text

GRID = 1000
MAX_POINTS = 2000


@dataclass(frozen=True)
class Ruler:
    """One axis of the canvas: grid position i stands for the value low + i * step."""

    name: str
    low: float = 0.0
    step: float = 0.1

    @property
    def high(self) -> float:
        return self.low + GRID * self.step

    def values(self, positions: Floats) -> Floats:
        return (self.low + positions * self.step).round(3 - int(np.floor(np.log10(self.step))))


@dataclass(frozen=True)
class Drawing:
    """Each point is (across, up, is event). With one ruler, `up` only spreads a class's points out a little.

    While it is `curved`, the model's terms follow the points: see `results/bends.py`.
    """

    rulers: tuple[Ruler, ...] = (Ruler("x"),)
    points: tuple[tuple[int, int, int], ...] = ()
    outcome: str = "outcome"
    event: str = "Yes"
    non_event: str = "No"
    curved: bool = False

    @cached_property
    def grid(self) -> np.ndarray:
        """The points as an array (points, 3)."""
        return np.array(self.points, dtype=int).reshape(-1, 3)

    @property
    def spec(self) -> Spec:
        return Spec(
            self.outcome, tuple(ruler.name for ruler in self.rulers), (self.event,), (self.non_event,)
        )

    def with_points(self, points: Iterable[Sequence[int]]) -> "Drawing":
        known = {point: point for point in self.points}  # shared, since undo keeps every earlier drawing
        given = ((int(across), int(up), int(bool(event))) for across, up, event in points)
        kept = tuple(known.get(point, point) for point in given)
        if len(kept) > MAX_POINTS or any(
            not (0 <= across <= GRID and 0 <= up <= GRID) for across, up, _ in kept
        ):
            raise InputError(f"A drawing holds up to {count_text(MAX_POINTS)} points, all on the canvas.")
        return replace(self, points=kept)

    def table(self) -> Table:
        grid = self.grid
        outcome = pd.Categorical.from_codes(grid[:, 2], pd.Index([self.non_event, self.event]))
        columns = {ruler.name: ruler.values(grid[:, axis]) for axis, ruler in enumerate(self.rulers)}
        return made_table({**columns, self.outcome: outcome})

    def advice(self) -> str | None:
        """What to add before a curve can be fitted, or None when there is enough."""
        grid, flat = self.grid, len(self.rulers) == 1
        yes, no = f"“{self.event}”", f"“{self.non_event}”"
        if not len(grid):
            if flat:
                return f"Click near the top to add a {yes} and near the bottom to add a {no}."
            return f"Pick {yes} or {no} above the canvas, then click to add points."
        if grid[:, 2].all():
            return f"Now add a {no}: " + ("click near the bottom." if flat else "pick it above, then click.")
        if not grid[:, 2].any():
            return f"Now add a {yes}: " + ("click near the top." if flat else "pick it above, then click.")
        places = grid[:, : len(self.rulers)]
        if np.linalg.matrix_rank(places - places[0]) < len(self.rulers):
            return (
                f"Add a point {'further left or right' if flat else 'that is not in line with the others'}."
            )
        return None


def blank(predictors: int) -> Drawing:
    return Drawing() if predictors == 1 else Drawing((Ruler("x1"), Ruler("x2")))


def ruler_for(name: str, values: Floats) -> Ruler:
    """A canvas axis around `values` whose step is a round number, so that round values stay exact."""
    span = float(np.ptp(values)) or 1.0
    power = 10.0 ** np.floor(np.log10(span / GRID))
    step = float(next(size * power for size in (1, 2, 2.5, 5, 10, 20) if size * power * GRID >= 1.12 * span))
    middle = (values.min() + values.max()) / 2
    return Ruler(name, float(round((middle / step - GRID / 2) / 20) * 20 * step), step)
