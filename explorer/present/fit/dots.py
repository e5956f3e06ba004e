"""The main picture's markers: the rows themselves, a sample of them, or counts in bins."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_expit

from explorer.data.design import Predictor
from explorer.data.drawing import GRID, Drawing
from explorer.numeric import Floats, Mask
from explorer.present.charts import listed
from explorer.present.fit.schema import Markers
from explorer.present.phrases import sentences
from explorer.results.boundaries import matrix_along
from explorer.results.model import Model
from explorer.text import count_text, counted

MOST_DOTS = 2000
# How far past 0 and 1 a class's points may spread, so that they do not hide each other.
SPREAD = 0.07
_BINNED = (
    "Each marker stands for a range of values, and its size for the cases in it. Every number uses all rows."
)


@dataclass(frozen=True, eq=False)
class Dots:
    """`x` is the markers' working matrix. A grouped row gives one for its events and one for its non-events.

    `rows` are positions among the rows in use (none for bins), and `sizes` the cases in each marker.
    `note` is empty when the markers are exactly the rows in use.
    """

    rows: np.ndarray
    x: Floats
    events: np.ndarray
    sizes: Floats
    across: Floats
    up: Floats
    note: str = ""

    def log_chances(self, beta: Floats) -> Floats:
        """The logarithm of the chance that a curve gives to each marker's own outcome."""
        return log_expit(np.where(self.events, 1, -1) * (beta @ self.x))

    def markers(self, across: Floats | None = None, up: Floats | None = None) -> Markers:
        """At their own places or others, with areas in proportion to their cases."""
        shown: Markers = {
            "across": listed(self.across if across is None else across),
            "up": listed(self.up if up is None else up),
            "events": self.events.astype(int).tolist(),
        }
        if self.sizes.max() > 1:
            shown["sizes"] = listed(np.sqrt(self.sizes / self.sizes.max()), 2)
        return shown


def placed(model: Model, predictors: tuple[Predictor, ...]) -> Mask:
    """The rows that have a value of their own on each of these axes."""
    known = np.ones(model.cases.rows, dtype=bool)
    for one in predictors:
        if one.filled is not None:
            known &= model.sample.known(one)
    return known


def _unplaced(predictors: tuple[Predictor, ...], known: Mask) -> str:
    if known.all():
        return ""
    lacked = " or ".join(one.name for one in predictors if one.filled is not None)
    return f"Not drawn: {counted(int((~known).sum()), 'row')} without {lacked}."


def row_dots(model: Model, predictors: tuple[Predictor, ...], drawing: Drawing | None) -> Dots:
    """`predictors` are those on the picture's axes: none when cases are placed by score."""
    cases, rng, known = model.cases, np.random.default_rng(0), placed(model, predictors)
    sides = [np.flatnonzero(known & side) for side in (cases.events > 0, cases.events < cases.sizes)]
    total, note = sum(map(len, sides)), ""
    if total > MOST_DOTS:
        # In proportion, except that a rare class keeps enough points to be seen.
        yes = int(np.clip(round(MOST_DOTS * len(sides[0]) / total), 200, MOST_DOTS - 200))
        shown = []
        quotas = (yes, model.sample.event), (MOST_DOTS - yes, model.sample.non_event)
        for side, (most, name) in enumerate(quotas):
            count = len(sides[side])
            sides[side] = rng.choice(sides[side], min(count, most), replace=False)
            some = "all" if len(sides[side]) == count else f"{count_text(len(sides[side]))} of the"
            shown.append(f"{some} {count_text(count)} rows with “{name}”")
        note = f"Drawn: {shown[0]}, and {shown[1]}."
    if note := sentences(_unplaced(predictors, known), note):
        note += " Every number uses all rows."
    rows = np.concatenate(sides)
    events = np.arange(len(rows)) < len(sides[0])
    sizes = np.where(events, cases.events[rows], cases.sizes[rows] - cases.events[rows])

    places = [model.sample.values[one.name][rows].astype(float) for one in predictors]
    for one, place in zip(predictors, places, strict=True):
        if one.levels:
            place += rng.uniform(-0.38, 0.38, len(rows))
    across = places[0] if places else np.zeros(len(rows))
    if len(places) == 2:
        up = places[1]
    else:
        spread = drawing.grid[rows, 1] / GRID if drawing else _apart(across, events, rng)
        up = np.where(events, 1 + SPREAD * spread, -SPREAD * spread)
    return Dots(rows, cases.x[:, rows], events, sizes, across, up, note)


def binned_dots(model: Model, predictors: tuple[Predictor, ...], limits: list[tuple[float, float]]) -> Dots:
    """A marker per class in the middle of each even bin between `limits`, so that no row's values are given."""
    cases, beta, known = model.cases, model.estimate.beta, placed(model, predictors)
    values = [model.sample.values[one.name] for one in predictors] or [beta @ cases.x]
    bins = [len(one.levels) or 24 // len(predictors) for one in predictors] or [24]
    inside = [value.clip(*ends) for value, ends in zip(values, limits, strict=True)]
    classes = cases.sizes - cases.events, cases.events
    counts = np.array([np.histogramdd(inside, bins, limits, weights=side * known)[0] for side in classes])
    sides, *cells = np.nonzero(counts)
    widths = [(high - low) / count for (low, high), count in zip(limits, bins, strict=True)]
    places = [low + (cell + 0.5) * width for (low, _), cell, width in zip(limits, cells, widths, strict=True)]
    if predictors:
        x = matrix_along(model, {one.name: place for one, place in zip(predictors, places, strict=True)})
    else:  # the typical case at each score, on the line that best predicts the terms from it
        mean, centred = cases.x.mean(axis=1), values[0] - values[0].mean()
        x = mean[:, None] + np.outer(cases.x @ centred / (centred @ centred or 1), places[0] - beta @ mean)
    across, up = places[0], sides.astype(float)
    if len(places) == 2:  # the classes stand side by side within their cell
        across, up = across + (sides - 0.5) * widths[0] * 0.4, places[1]
    note = sentences(_unplaced(predictors, known), _BINNED)
    return Dots(np.empty(0, int), x, sides == 1, counts[counts > 0], across, up, note)


def _apart(across: Floats, events: np.ndarray, rng: np.random.Generator) -> Floats:
    """From 0 to 1 per point: random in a crowd, and otherwise stacking the points that coincide."""
    if len(across) > 60:
        return rng.random(len(across))
    same = (across[:, None] == across) & (events[:, None] == events)
    earlier = np.tril(same, -1).sum(axis=1)
    return earlier / max(2, earlier.max())
