"""Every row with its prediction at the cutoff, and the set that it is in."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.columns import whole_days, with_plain_dates
from explorer.data.matching import headings_for
from explorer.data.reasons import joined
from explorer.numeric import Floats
from explorer.present.new_cases import unscored_reasons
from explorer.results.judging import Judged, NewCases, Scorer, held_out_cases
from explorer.results.model import Model

SET_NAMES = {"training": "training", "test": "test", "file": "second file"}


def predictions(
    judged: Judged, cutoff: float, original: pd.DataFrame, written: pd.DataFrame | None = None
) -> pd.DataFrame:
    """The table's rows, and beneath them those of a second file that is judged, as they were `written`."""
    scorer, table = judged.scorer, original.copy(deep=False)
    sample, second = scorer.sample, judged.new if judged.which == "file" else None
    held = held_out_cases(scorer) if len(sample.held_out) else None
    scores, sets = np.full(len(table), np.nan), np.zeros(len(table), dtype=np.int8)
    scores[sample.used], sets[sample.used] = scorer.scored.scores, 1
    if held:
        scores[held.rows], sets[held.rows] = held.scores, 2
    added = _classified(scorer, cutoff, scores, [scorer.scored, *([held.scored] if held else [])])
    added["left_out_because"] = sample.reasons().array
    if held or second:
        added.insert(
            0, "set", pd.Series(pd.Categorical.from_codes(sets, pd.Index(["left out", *SET_NAMES.values()])))
        )
        added["no_score_because"] = _why_unscored(scorer, held, len(table))
    if second:
        more = _classified(scorer, cutoff, second.scores, [second.scored])
        more = more.assign(set=SET_NAMES["file"], no_score_because=_why_unscored(scorer, second, len(more)))
        added, table = pd.concat([added, more]), _above(table, _second_rows(table, second, written))
    table.insert(0, free_heading("row", table), table.index)
    for name, values in added.items():
        table[free_heading(str(name), table)] = values.array
    return table


def free_heading(name: str, table: pd.DataFrame) -> str:
    """One that does not overwrite one of the user's."""
    while name in table.columns:
        name += "_"
    return name


def _classified(scorer: Scorer, cutoff: float, scores: Floats, known: list[ScoredRows]) -> pd.DataFrame:
    """By row. Only those that are `known` have an outcome, and so can be in error."""
    flagged, wrong = scores >= cutoff, np.full(len(scores), np.nan)
    for rows in known:
        wrong[rows.positions] = np.where(rows.scores >= cutoff, rows.sizes - rows.events, rows.events)

    def named(codes: np.ndarray, absent: Floats, *names: str) -> Any:
        return pd.Categorical.from_codes(np.where(np.isnan(absent), -1, codes), pd.Index(names))

    columns = {
        **({"probability": scores} if isinstance(scorer, Model) else {}),
        "predicted": named(flagged, scores, scorer.sample.non_event, scorer.sample.event),
        "error": named(
            np.where(wrong > 0, flagged + 1, 0), wrong, "none", "false negative", "false positive"
        ),
        **({} if scorer.sample.trials is None else {"cases_misclassified": wrong}),
    }
    return pd.DataFrame(columns)


def _why_unscored(scorer: Scorer, new: NewCases | None, rows: int) -> np.ndarray:
    texts = np.full(rows, None)
    if new:
        texts[new.rows] = joined(unscored_reasons(scorer, new), len(new.rows))
    return np.where(texts == "", np.array(None), texts)


def _above(table: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """Days that will share a column with text lose their midnight."""
    mixed = [
        name
        for name in table.columns
        if name in rows and rows[name].dtype.kind != "M" and whole_days(table[name])
    ]
    table[mixed] = with_plain_dates(table[mixed])
    return pd.concat([table, rows])


def _second_rows(table: pd.DataFrame, second: NewCases, written: pd.DataFrame | None) -> pd.DataFrame:
    """Under the table's headings. A column that was read is given as it was read."""
    if written is None:
        return second.frame
    names = {theirs: own for own, theirs in headings_for(table.columns, written.columns).items()}
    rows = written.rename(columns=names)
    rows[second.frame.columns] = second.frame
    return rows
