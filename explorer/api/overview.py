"""`overview`: every column against the outcome."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.api.arguments import outcome_spec, require_frame, several
from explorer.data.columns import column
from explorer.present.overview.lines import lines_of
from explorer.present.overview.tables import exponentiated
from explorer.present.overview.words import class_names, mark_of
from explorer.results.overview.columns import Overview, Summary
from explorer.results.overview.crude import Ratio

_HEADINGS = ["kind", "missing", "auc", "p_value", "comparison", "odds_ratio", "low", "high", "method", "mark"]


def overview(
    frame: pd.DataFrame,
    outcome: str,
    positive: Any = None,
    *,
    negative: Any = None,
    categorical: Any = None,
    trials: str | None = None,
    non_events: str | None = None,
    counts: str | None = None,
) -> pd.DataFrame:
    """A row for each other column, on the cases that have it and an outcome. The arguments are those of `fit`.

    kind        "number", "date" or "category"
    missing     how many cases lack it
    auc         of the column alone, in the direction that gives 0.5 or more
    p_value     of the likelihood-ratio test of the column alone
    comparison  what `odds_ratio`, `low` and `high` are for; they are NaN for a category of over two levels
    method      "mle", or "firth" where the column separates the outcomes
    mark        why it would make a poor predictor, such as "Identifier"; otherwise empty
    """
    require_frame(frame, "overview")
    spec = outcome_spec(outcome, positive, negative, trials, non_events, counts)
    spec = replace(spec, categorical=several(categorical))
    for name in spec.categorical:
        column(frame, name)
    found = Overview(frame, spec)
    classes = class_names(found, spec)

    def row(summary: Summary) -> list[Any]:
        mark, crude = mark_of(summary, classes), summary.crude
        comparison, ratio = "", [np.nan] * 3
        if crude and len(crude.ratios) == 1:
            line, *base = sorted(
                lines_of(summary, spec, None), key=lambda one: not isinstance(one.crude, Ratio)
            )
            comparison, ratio = line.per or f"{line.level} vs {base[0].level}", exponentiated(line.crude)
        measures = [summary.kind, int(summary.missing.sum()), summary.auc, summary.p_value]
        return [*measures, comparison, *ratio, crude.method if crude else "", mark["label"] if mark else ""]

    rows = [row(summary) for summary in found.summaries(spec, found.columns)]
    return pd.DataFrame(rows, pd.Index(found.columns, name="column"), _HEADINGS)
