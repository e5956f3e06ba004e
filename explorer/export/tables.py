"""The tables to take away, as plain numbers at full precision."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
import pandas as pd

from explorer.cutoff.metrics import METRICS, expected_cost
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.stops import slider_stops
from explorer.data.table import Table
from explorer.export.calculator import add_calculator
from explorer.export.flow import flow_table
from explorer.export.performance import performance_table
from explorer.export.predictions import SET_NAMES, free_heading, predictions
from explorer.export.sheets import workbook_bytes
from explorer.export.study import Study
from explorer.present.model import blocks
from explorer.present.model.effects import with_limits
from explorer.present.model.tables import coefficient_table, odds_ratio_table
from explorer.present.overview.tables import paper_tables
from explorer.results.inference import infer
from explorer.results.judging import Judged
from explorer.results.model import Model
from explorer.results.trace import Trace
from explorer.workspace.scene import trace_of

_MOST_CUTOFFS = 10_000
_STEPS = "Solver steps"


Makers = dict[str, Callable[[], pd.DataFrame]]


def makers(study: Study, table: Table, written: pd.DataFrame | None = None) -> Makers:
    """How to make each CSV file, by its title. `written` has all the columns of a second file that is judged."""
    model, scene, (cutoff, policy) = study.model, study.scene, study.threshold
    tables: Makers = {"Predictions": lambda: predictions(study.judged, cutoff, table.original, written)}
    if model:
        for_a_paper = cache(lambda: paper_tables(model, every_column=True))
        tables["Coefficients"] = lambda: coefficients(model)
        tables["Table 1"] = lambda: _as_printed(for_a_paper()[0])
        tables["Table 2"] = lambda: _as_printed(for_a_paper()[1])
    tables["Cutoffs"] = lambda: cutoff_table(study.judged, cutoff, policy)
    if model:
        tables[_STEPS] = lambda: steps(trace_of(model, scene))
    return tables | {"Drawn points": lambda: study.own.frame} if scene.source == "Draw" else tables


def workbook(study: Study, files: Makers) -> bytes:
    """The findings first, then the tables of the CSV `files`, and the calculator."""
    tested, model = study.on_test_cases(), study.model
    page = tested.cutoff_page(binned=False)
    sheets: Makers = {
        "Methods": lambda: pd.DataFrame(
            {study.title: [one.text for one in tested.methods(page, True, whole=False)]}
        ),
        "Rows": lambda: _as_printed(flow_table(study), numbers=False),
        **(
            {"Odds ratios": lambda: _as_printed(odds_ratio_table(model, *with_limits(model)))}
            if model
            else {}
        ),
        "Performance": lambda: _as_printed(performance_table(tested, page)),
        **{title: make for title, make in files.items() if title != _STEPS},
    }
    return workbook_bytes(
        sheets, partial(add_calculator, model=model, cutoff=study.scene.cutoff) if model else None
    )


def calculator(model: Model, cutoff: float) -> bytes:
    return workbook_bytes({}, partial(add_calculator, model=model, cutoff=cutoff))


def coefficients(model: Model) -> pd.DataFrame:
    return coefficient_table(model, [infer(model, j) for j in range(model.cases.terms)]).numbers


def _as_printed(table: blocks.Table, numbers: bool = True) -> pd.DataFrame:
    """Cells to paste into a paper, with their `numbers` in full to the right and the footnote beneath."""
    both = table.text.join(table.numbers) if numbers else table.text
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
