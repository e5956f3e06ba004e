"""What there is to know about choosing a model's cutoff, before any one cutoff is looked at."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.cutoff.confusion import confusions
from explorer.cutoff.counts import CountsTable, Floats
from explorer.cutoff.metrics import METRICS
from explorer.cutoff.settings import RULES, Settings
from explorer.cutoff.stated import stated_optimum, stated_range
from explorer.cutoff.stops import coarse_stops, slider_stops
from explorer.results.cross_validation import Validation, validate_rules
from explorer.results.model import Model


@dataclass(frozen=True, eq=False)
class Study:
    """`optima` holds each rule's cutoff under `settings`, and `stops` includes them. `best_j` is Youden's.

    `stated_range` is `good_range` rounded inwards, for printing.
    A `binned` study is drawn without showing where any one case lies.
    """

    model: Model
    settings: Settings
    optima: dict[str, float]
    stops: Floats
    auc: float
    auc_interval: tuple[float, float]
    best_j: float
    good_range: tuple[float, float]
    stated_range: tuple[float, float]
    binned: bool


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Cross-validated results: `counts` for any fixed cutoff, and true and false positives (2, RULES)."""

    auc: float
    counts: CountsTable
    by_rule: np.ndarray


def study_of(model: Model, settings: Settings, binned: bool = False) -> Study:
    cutoffs, counts = model.cutoffs(), model.counts
    optima = {rule: stated_optimum(counts, replace(settings, rule=rule)) for rule in RULES}
    best = confusions(counts, counts.flagged(np.array([optima["youden"]])))
    exact = cutoffs.good_range()
    stated = stated_range(*exact, optima["youden"])
    return Study(
        model,
        settings,
        optima,
        (coarse_stops if binned else slider_stops)(counts, optima.values()),
        cutoffs.auc,
        cutoffs.auc_interval(),
        float(METRICS["youden"].of(best)[0]),
        stated if binned else exact,  # each exact end is a case's probability
        stated,
        binned,
    )


def held_out(model: Model, validation: Validation | str, settings: Settings) -> HeldOut | str:
    """A reason for having no validation passes through."""
    if isinstance(validation, str):
        return validation
    rules = [replace(settings, rule=rule) for rule in RULES]
    return HeldOut(validation.auc, validation.counts, validate_rules(model, validation, rules))


def rows_in(model: Model, cutoff: float, cell: str, most: int) -> tuple[pd.DataFrame, int]:
    """Up to `most` rows of a cell ("tp", "fp", "fn" or "tn"), furthest from the cutoff first, and how many it has.

    By position in the model's frame: the row's `probability`, and how many of its `cases` are in the cell.
    """
    p, cases, flagged = model.probabilities, model.cases, cell in ("tp", "fp")
    members = cases.events if cell in ("tp", "fn") else cases.sizes - cases.events
    found = np.flatnonzero((members > 0) & ((p >= cutoff) == flagged))
    keys = -p[found] if flagged else p[found]
    near = np.flatnonzero(keys <= np.partition(keys, most)[most]) if len(found) > most else slice(None)
    shown = found[near][np.argsort(keys[near], kind="stable")[:most]]
    positions = np.arange(len(model.frame))[model.sample.used][shown]
    return pd.DataFrame({"probability": p[shown], "cases": members[shown].astype(int)}, positions), len(found)
