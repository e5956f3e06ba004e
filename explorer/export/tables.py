"""The tables to take away, as plain numbers at full precision."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd

from explorer.cutoff.metrics import METRICS, expected_cost
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.stops import slider_stops
from explorer.data.table import Table
from explorer.export.predictions import SET_NAMES, free_heading, predictions
from explorer.present.model import blocks
from explorer.present.model.tables import coefficient_table
from explorer.present.overview.tables import paper_tables
from explorer.results.inference import infer
from explorer.results.judging import Judged, Scorer
from explorer.results.model import Model
from explorer.results.trace import Trace
from explorer.workspace.scene import Scene, threshold_of, trace_of

_MOST_CUTOFFS = 10_000


def makers(
    own: Scorer, scene: Scene, table: Table, judged: Judged | None = None, written: pd.DataFrame | None = None
) -> dict[str, Callable[[], pd.DataFrame]]:
    """How to make each table of a scene, by its title.

    `own` is the model, or the marker if there is none. `written` has all the columns of a second file that is `judged`.
    """
    shown = judged or Judged(own)
    cutoff, policy = threshold_of(scene, shown.scorer)
    tables: dict[str, Callable[[], pd.DataFrame]] = {}
    tables["Predictions"] = lambda: predictions(shown, cutoff, table.original, written)
    if isinstance(own, Model):
        for_a_paper = cache(lambda: paper_tables(own, every_column=True))
        tables["Coefficients"] = lambda: coefficients(own)
        tables["Table 1"] = lambda: _as_printed(for_a_paper()[0])
        tables["Table 2"] = lambda: _as_printed(for_a_paper()[1])
    tables["Cutoffs"] = lambda: cutoff_table(shown, cutoff, policy)
    if isinstance(own, Model):
        tables["Solver steps"] = lambda: steps(trace_of(own, scene))
    return tables | {"Drawn points": lambda: own.frame} if scene.source == "Draw" else tables


def coefficients(model: Model) -> pd.DataFrame:
    return coefficient_table(model, [infer(model, j) for j in range(model.cases.terms)]).numbers


def _as_printed(table: blocks.Table) -> pd.DataFrame:
    """Cells to paste into a paper, with their numbers in full to the right and the footnote beneath."""
    both = table.text.join(table.numbers)
    return pd.concat([both, pd.DataFrame({both.columns[0]: [table.footnote]})], ignore_index=True)


def cutoff_table(judged: Judged, cutoff: float, settings: CutoffPolicy) -> pd.DataFrame:
    """Counts and metrics at the chosen cutoff and every distinct score, or at the slider's stops if many."""
    scorer, counts = judged.scorer, judged.rows.counts
    many = len(counts.scores) > _MOST_CUTOFFS
    cutoffs = np.union1d(slider_stops(counts) if many else counts.scores, [cutoff])
    here = counts.matrices(cutoffs)
    cells = {cell: getattr(here, cell).astype(np.int64) for cell in ("tp", "fp", "fn", "tn")}
    metrics = {key: metric.of(here, settings.prevalence) for key, metric in METRICS.items()}
    table = pd.DataFrame({"cutoff": cutoffs, "chosen": cutoffs == cutoff, **cells, **metrics})
    table["expected_cost"] = expected_cost(here, settings)
    if not isinstance(scorer, Model):
        table = table.assign(cutoff=scorer.sign * cutoffs + 0.0)[:: scorer.sign].reset_index(drop=True)
        table.insert(1, "event_when", f"{scorer.predictor.heading} {'≤' if scorer.lower else '≥'} cutoff")
    if judged.new or scorer.spec.holdout:
        table.insert(0, "set", SET_NAMES[judged.which])
    return table if settings.prevalence is None else table.assign(at_prevalence=settings.prevalence)


def steps(trace: Trace) -> pd.DataFrame:
    table = trace.coefficients.copy()
    for name, values in (
        ("log_likelihood", trace.log_likelihood),
        ("step", table.index),
        ("solver", trace.solver),
    ):
        table.insert(0, free_heading(name, table), values)
    return table
