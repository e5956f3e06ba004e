"""Predictions for new rows in words: any reason to doubt or withhold each, and how well they did."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.metrics import METRICS
from explorer.data.columns import MISSING_LEVEL
from explorer.data.reasons import joined, missing
from explorer.present.cutoff.measures import metric_texts
from explorer.present.estimators import estimator_words
from explorer.present.model.blocks import Block, Prose, Table
from explorer.present.new_cases import reason_text
from explorer.present.phrases import full_event_name, sentences, value_text
from explorer.results.judging import NewCases
from explorer.results.model import Model
from explorer.results.prediction import blanks, limiting_columns, predict
from explorer.results.scoring import UnusableOutcome, silent_rows, were_fitted
from explorer.results.typical_values import Distribution, TypicalValues
from explorer.stats.goodness import brier
from explorer.text import chance, chance_beside, count_text, counted, cutoff_text, fixed, listed

_SHOWN = ("accuracy", "sensitivity", "specificity", "precision")


def score(typical: TypicalValues, frame: pd.DataFrame) -> pd.DataFrame:
    """By row: probability, low, high and note. A row that cannot be scored has NaN, and its note says why."""
    model, found = typical.model, predict(typical.model, frame)
    scored = ~np.isnan(found.probabilities)
    notes = {reason_text(model, reason): rows for reason, rows in found.withheld.items()}
    for name, one in typical.distributions.items():
        if not one.predictor.levels:
            outside = (found.values[name] < one.low) | (found.values[name] > one.high)
            notes[outside_text(one)] = outside & scored
        elif one.predictor.is_indicator:
            notes[lacking_text(model.spec.name_of(one.predictor.column))] = (found.values[name] == 1) & scored
        elif MISSING_LEVEL in (*one.predictor.levels, *dict(one.predictor.merged)):
            notes[lacking_text(name)] = blanks(model, frame, one.predictor) & scored
    whose = estimator_words(model).whose
    notes[f"the data leave this case to {whose} penalty alone"] = silent_rows(model, found.x) & scored
    low, high = np.where(scored, model.band(found.x), np.nan)
    table = pd.DataFrame({"probability": found.probabilities, "low": low, "high": high}, frame.index)
    return table.assign(note=joined(notes, len(frame)))


def range_text(one: Distribution, between: str = "to") -> str:
    return f" {between} ".join(value_text(one.predictor, end) for end in (one.low, one.high))


def outside_text(one: Distribution) -> str:
    return f"{one.predictor.name} is outside the range of the data ({range_text(one)})"


def lacking_text(name: str) -> str:
    return f"{missing(name)} or unreadable, so this is the prediction for a case that lacks it"


def unchecked(model: Model, frame: pd.DataFrame) -> str:
    """A sentence on the columns that limit whom the model is for, but that the new rows lack; or nothing."""
    absent = [name for name in limiting_columns(model) if name not in frame]
    if not absent:
        return ""
    return f"The model holds only for some values of {listed(absent)}. This file does not say which its rows have."


def beside(frame: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """The rows with their results first. A result's name gives way to a column of the user's."""
    names = []
    for name in results.columns:
        while name in frame:
            name += "_model"
        names.append(name)
    return pd.concat([results.set_axis(names, axis=1), frame], axis=1)


def case_words(model: Model, result: pd.Series, cutoff: float) -> dict[str, str]:
    """What is said of one `classified` case, by role. One that has no probability gets only the warning."""
    if pd.isna(result["probability"]):
        return {"warning": f"No prediction: {result['note']}."}
    return {
        "title": f"Probability of “{full_event_name(model)}”",
        "probability": chance_beside(result["probability"], cutoff),
        "interval": f"95% interval: {chance(result['low'])} to {chance(result['high'])}"
        if model.estimator.has_inference
        else "A shrunk fit has no interval.",
        "class": f"Predicted {result['predicted']}",
        "cutoff": f"at the cutoff {cutoff_text(cutoff)}",
        "warning": result["note"] and f"Treat with care: {result['note']}.",
    }


def scored_text(scored: pd.DataFrame, cutoff: float) -> str:
    empty = int(scored["probability"].isna().sum())
    flagged = int((scored["note"] != "").sum()) - empty
    return sentences(
        f"{counted(len(scored) - empty, 'row')} scored, and classed at the cutoff {cutoff_text(cutoff)}.",
        f"Of those, {counted(flagged, 'has', 'have')} a caution in the note." if flagged else "",
        f"{counted(empty, 'row')} could not be scored; the note says why." if empty else "",
    )


def performance_blocks(
    model: Model, found: NewCases | UnusableOutcome, scored: pd.DataFrame, cutoff: float
) -> list[Block]:
    if isinstance(found, UnusableOutcome):
        unknown = f"No scored row has a value of “{model.spec.outcome}” that the model knows."
        return [Prose(f"The outcome could not be used. {found.error}" if found.error else unknown, "info")]
    left_out = (
        f"These figures leave out {counted(found.unknown, 'scored row')} "
        "whose outcome is blank, or is neither the event nor the non-event."
    )
    flattered = "The model was fitted to these rows, so these figures flatter it."
    more = "For intervals, ROC and calibration, choose this file under Cases on the Cutoff page."
    told = sentences(left_out * bool(found.unknown), more * found.scored.has_both_classes)
    notes = Prose(told), Prose(flattered * were_fitted(model, scored), "warning")
    return [performance_table(found, cutoff), *notes]


def performance_table(found: NewCases, cutoff: float) -> Table:
    rows, counts = found.scored, found.scored.counts
    at = counts.matrices(np.array([cutoff]))

    def cells(row: Any) -> dict[str, str]:
        metrics = {METRICS[key].name: metric_texts(METRICS[key], at, None)[0] for key in _SHOWN}
        overall = {"AUC": fixed(row.auc, 3)} | ({} if rows.raw else {"Brier score": fixed(row.brier, 3)})
        return {"Cases": count_text(row.cases)} | metrics | overall

    auc = Cutoffs(counts).auc if counts.positives and counts.negatives else np.nan
    numbers = pd.DataFrame({key: METRICS[key].of(at) for key in _SHOWN})
    squares = np.nan if rows.raw else brier(rows.scores, rows.events, rows.sizes)
    numbers = numbers.assign(cases=counts.positives + counts.negatives, auc=auc, brier=squares)
    return Table("Performance on the new rows", numbers, cells)
