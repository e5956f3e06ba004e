"""The tables to take away, as plain numbers at full precision."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from explorer.cutoff.metrics import METRICS, expected_cost
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.stops import slider_stops
from explorer.data.table import Table
from explorer.present.model import blocks
from explorer.present.model.tables import coefficient_table
from explorer.present.overview.tables import paper_tables
from explorer.results.inference import infer
from explorer.results.model import Model
from explorer.results.trace import Trace
from explorer.workspace.scene import Scene, trace_of

_MOST_CUTOFFS = 10_000


def makers(model: Model, scene: Scene, table: Table) -> dict[str, Callable[[], pd.DataFrame]]:
    """How to make each table of a scene, by its title."""
    for_a_paper = cache(lambda: paper_tables(model, every_column=True))
    tables: dict[str, Callable[[], pd.DataFrame]] = {
        "Predictions": lambda: predictions(model, scene.cutoff, table.original),
        "Coefficients": lambda: coefficients(model),
        "Table 1": lambda: _as_printed(for_a_paper()[0]),
        "Table 2": lambda: _as_printed(for_a_paper()[1]),
        "Cutoffs": lambda: cutoff_table(model, scene.cutoff, scene.policy),
        "Solver steps": lambda: steps(trace_of(model, scene)),
    }
    return tables | {"Drawn points": lambda: model.frame} if scene.source == "Draw" else tables


def predictions(model: Model, cutoff: float, original: pd.DataFrame) -> pd.DataFrame:
    """Every row of the table, with its probability, class and kind of error, or the reason it was left out."""
    sample, cases, rows = model.sample, model.cases, len(model.frame)

    def in_place(values: np.ndarray, absent: float) -> np.ndarray:
        full = np.full(rows, absent)
        full[sample.used] = values
        return full

    def named(codes: np.ndarray, *names: str) -> Any:
        return pd.Categorical.from_codes(in_place(codes, -1), pd.Index(names))

    flagged = model.probabilities >= cutoff
    wrong = np.where(flagged, cases.sizes - cases.events, cases.events)
    added = {
        "probability": in_place(model.probabilities, np.nan),
        "predicted": named(flagged, sample.non_event, sample.event),
        "error": named(np.where(wrong > 0, flagged + 1, 0), "none", "false negative", "false positive"),
        **({} if cases.trials is None else {"cases_misclassified": in_place(wrong, np.nan)}),
        "left_out_because": sample.reasons().array,
    }
    table = original.copy(deep=False)
    table.insert(0, _free("row", table), table.index)
    for name, values in added.items():
        table[_free(name, table)] = values
    return table


def coefficients(model: Model) -> pd.DataFrame:
    return coefficient_table(model, [infer(model, j) for j in range(model.cases.terms)]).numbers


def _as_printed(table: blocks.Table) -> pd.DataFrame:
    """Cells to paste into a paper, with their numbers in full to the right and the footnote beneath."""
    both = table.text.join(table.numbers)
    return pd.concat([both, pd.DataFrame({both.columns[0]: [table.footnote]})], ignore_index=True)


def cutoff_table(model: Model, cutoff: float, settings: CutoffPolicy) -> pd.DataFrame:
    """Counts and metrics at the chosen cutoff and every distinct probability, or at the slider's stops if many."""
    counts = model.counts
    many = len(counts.scores) > _MOST_CUTOFFS
    cutoffs = np.union1d(slider_stops(counts) if many else counts.scores, [cutoff])
    here = counts.matrices(cutoffs)
    cells = {cell: getattr(here, cell).astype(np.int64) for cell in ("tp", "fp", "fn", "tn")}
    metrics = {key: metric.of(here, settings.prevalence) for key, metric in METRICS.items()}
    table = pd.DataFrame({"cutoff": cutoffs, "chosen": cutoffs == cutoff, **cells, **metrics})
    table["expected_cost"] = expected_cost(here, settings)
    return table if settings.prevalence is None else table.assign(at_prevalence=settings.prevalence)


def steps(trace: Trace) -> pd.DataFrame:
    table = trace.coefficients.copy()
    for name, values in (
        ("log_likelihood", trace.log_likelihood),
        ("step", table.index),
        ("solver", trace.solver),
    ):
        table.insert(0, _free(name, table), values)
    return table


def _free(name: str, table: pd.DataFrame) -> str:
    """A heading that does not overwrite one of the user's."""
    while name in table.columns:
        name += "_"
    return name
