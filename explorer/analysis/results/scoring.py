"""Predictions for new rows, each with its interval, its class and any reason to doubt or withhold it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.measures import metric_texts
from explorer.analysis.model import Model
from explorer.analysis.results.landmarks import Landmarks
from explorer.analysis.results.phrases import Shown, figure_text, value_text
from explorer.cutoff.counts import Counts, count
from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.metrics import METRICS
from explorer.cutoff.tally import tally
from explorer.data.columns import Mask, column, kind_of, levels
from explorer.data.outcome import read_outcome
from explorer.data.reading import Doubt, ReadOptions, Table, find_doubt, load
from explorer.data.wording import listed
from explorer.errors import InputError
from explorer.model.goodness import brier

_SHOWN = ("accuracy", "sensitivity", "specificity", "precision")


@dataclass(frozen=True, eq=False)
class Performance:
    """The scored rows that hold the outcome."""

    counts: Counts
    brier: float

    def table(self, cutoff: float) -> Shown:
        counts = self.counts
        at = tally(counts, counts.flagged(np.array([cutoff])))
        row = {"Cases": f"{counts.positives + counts.negatives:,}"}
        row |= {METRICS[key].name: metric_texts(METRICS[key], at, None)[0] for key in _SHOWN}
        auc = Cutoffs(counts).auc if counts.positives and counts.negatives else np.nan
        return pd.DataFrame([row | {"AUC": figure_text(auc, 3), "Brier score": figure_text(self.brier, 3)}])


def read_new_rows(model: Model, content: bytes, name: str, options: ReadOptions, **settled: Any) -> Table:
    """Read as the model's own file was: the same missing codes, and numbers where it has numbers.

    `settled` are the options chosen for this file alone.
    """
    numeric = {one.name for one in model.design.predictors if not one.levels and not one.dated}
    same = ReadOptions(
        numeric=frozenset(numeric),
        text=options.text,
        keep_na=options.keep_na,
        day_first=options.day_first,
        missing_codes=options.missing_codes,
    )
    table = load(content, name, replace(same, **settled))
    spelt = {_key(one): one for one in model.frame.columns if one not in table.frame}
    return replace(table, frame=table.frame.rename(columns=lambda one: spelt.pop(_key(one), one)))


def open_question(model: Model, frame: pd.DataFrame) -> Doubt | None:
    """The first numeric predictor whose new values read two ways."""
    names = [one.name for one in model.design.predictors if not one.levels and one.name in frame]
    doubts = (find_doubt(column(frame, name)) for name in names)
    return next((doubt for doubt in doubts if doubt and doubt.kind != "stray"), None)


def score(landmarks: Landmarks, frame: pd.DataFrame) -> pd.DataFrame:
    """By row: probability, low, high and note. A row that cannot be scored has NaN, and its note says why."""
    model = landmarks.model
    if absent := [name for name in landmarks.spreads if name not in frame]:
        raise InputError(f"The new rows need a column for each predictor, and lack {listed(absent)}.")
    if doubt := open_question(model, frame):
        raise InputError(doubt.message)
    frame = pd.DataFrame({name: _as_in_model(model, frame, name) for name in landmarks.spreads})
    values = model.design.encode(frame)
    x = model.matrix(values, len(frame))
    faults: dict[str, Mask] = {}
    flags: dict[str, Mask] = {}
    for name, spread in landmarks.spreads.items():
        missing = frame[name].isna().to_numpy()
        faults[f"{name} is missing{'' if spread.predictor.levels else ' or unreadable'}"] = missing
        if spread.predictor.levels:
            faults[f"{name} is a category that the model never saw"] = (values[name] < 0) & ~missing
            continue
        wanted = (
            "a number above zero, as its logarithm needs"
            if spread.predictor.transform == "log"
            else "a usable number"
        )
        faults[f"{name} is not {wanted}"] = ~(np.abs(values[name]) < 1e75) & ~missing
        ends = " to ".join(value_text(model, name, end) for end in (spread.low, spread.high))
        flags[f"{name} is outside the range of the data ({ends})"] = (values[name] < spread.low) | (
            values[name] > spread.high
        )
    unusable = np.any(list(faults.values()), axis=0)
    x[:, unusable] = 0
    unfounded = landmarks.unfounded(values, x).any(axis=0) & ~unusable
    faults["the data hold no case with this combination of values"] = unfounded
    unusable |= unfounded

    with np.errstate(all="ignore"):  # rows with wild values, which are withheld below
        p = model.predict(frame).to_numpy()
    numbers = np.where(unusable, np.nan, [p, *model.band(x)])
    notes = _notes(faults | {text: rows & ~unusable for text, rows in flags.items()})
    return pd.DataFrame(numbers.T, frame.index, ["probability", "low", "high"]).assign(note=notes)


def were_fitted(model: Model, scored: pd.DataFrame) -> bool:
    """Whether the new rows are the model's own table again."""
    p = scored["probability"].to_numpy()
    return len(p) == len(model.frame) and np.allclose(p[model.sample.used], model.probabilities)


def classified(model: Model, scored: pd.DataFrame, cutoff: float) -> pd.DataFrame:
    """The scores with the class that the cutoff gives, which is missing where the probability is."""
    p, names = scored["probability"].to_numpy(), pd.Index([model.sample.non_event, model.sample.event])
    predicted = pd.Categorical.from_codes(np.where(np.isnan(p), -1, p >= cutoff), names)
    return scored.assign(predicted=predicted)[["probability", "low", "high", "predicted", "note"]]


def beside(frame: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """The rows with their results first. A result's name gives way to a column of the user's."""
    names = []
    for name in results.columns:
        while name in frame:
            name += "_model"
        names.append(name)
    return pd.concat([results.set_axis(names, axis=1), frame], axis=1)


def performance(model: Model, frame: pd.DataFrame, scored: pd.DataFrame) -> Performance | str | None:
    """None where the rows do not hold the outcome, and the reason where they do but it cannot be used."""
    spec = model.spec
    if spec.outcome not in frame or frame[spec.outcome].isna().all():
        return None
    try:
        events, sizes = _outcomes(model, frame)
    except InputError as error:
        return f"The outcome could not be used. {error}"
    p = scored["probability"].to_numpy()
    known = ~np.isnan(p + events) & (sizes > 0)
    if not known.any():
        return f"No scored row has a value of “{spec.outcome}” that the model knows."
    p, events, sizes = p[known], events[known], sizes[known]
    return Performance(count(p, events, sizes), brier(p, events, sizes))


def _outcomes(model: Model, frame: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Events and cases per row. New rows may all be of one kind, so the model's own say what each value means."""
    spec = model.spec
    if spec.trials is not None:
        outcome = read_outcome(frame, spec)
        return outcome.events, np.asarray(outcome.trials)
    own, is_event = levels(model.frame[spec.outcome]), model.cases.events > 0
    codes, found = own.codes[model.sample.used], levels(_respelt(column(frame, spec.outcome), own.labels))
    yes, no = (
        found.among([own.labels[code] for code in np.unique(codes[side])]) for side in (is_event, ~is_event)
    )
    sizes: np.ndarray = np.ones(len(frame))
    if spec.counts is not None and spec.counts in frame:  # read as trials, for the same checks
        sizes = read_outcome(
            frame, replace(spec, outcome=spec.counts, trials=spec.counts, counts=None)
        ).events
    return sizes * yes, sizes * (yes | no)


def _as_in_model(model: Model, frame: pd.DataFrame, name: str) -> pd.Series:
    series, predictor = column(frame, name), model.design.predictor(name)
    if predictor.levels:
        return _respelt(series, (*predictor.levels, *dict(predictor.merged)))
    if (kind_of(series) == "date") != predictor.dated and series.notna().any():
        wanted = "dates" if predictor.dated else "numbers"
        raise InputError(f"“{name}” must hold {wanted} in the new rows, as it does in the model’s data.")
    return series


def _respelt(series: pd.Series, known: tuple[str, ...]) -> pd.Series:
    """Categories in the model's spelling, where only case or spaces differ and one alone fits."""
    found, keys = levels(series), [_key(one) for one in dict.fromkeys(known)]
    spelt = {_key(one): one for one in known if keys.count(_key(one)) == 1}
    recoded, labels = pd.factorize(
        pd.Index([spelt.get(_key(one), one) for one in found.labels], dtype=object)
    )
    return pd.Series(pd.Categorical.from_codes(np.append(recoded, -1)[found.codes], labels), series.index)


def _key(text: object) -> str:
    return " ".join(str(text).split()).casefold()


def _notes(reasons: dict[str, Mask]) -> "pd.Categorical[str]":
    """Each row's reasons, joined. Each combination is written once, however many rows have it."""
    codes, texts = np.zeros(len(next(iter(reasons.values()))), dtype=np.int64), [""]
    for reason, rows in reasons.items():
        if rows.any():
            codes, pairs = pd.factorize(2 * codes + rows)
            texts = [f"{texts[pair // 2]}; {reason}" if pair % 2 else texts[pair // 2] for pair in pairs]
    return pd.Categorical.from_codes(codes, pd.Index([text.removeprefix("; ") for text in texts]))
