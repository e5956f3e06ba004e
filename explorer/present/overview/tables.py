"""A paper's Table 1, the cases by outcome, and its Table 2, the crude and adjusted odds ratios."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.spec import Spec
from explorer.present.model.blocks import Table
from explorer.present.overview import words
from explorer.present.overview.lines import FIRTH_MARK, Line, heading_of, lines_of, ratio_parts
from explorer.present.phrases import sentences
from explorer.results.judging import Judged, cases_of
from explorer.results.model import Model
from explorer.results.overview.adjusted import Adjusted, adjusted_of
from explorer.results.overview.columns import Overview, Summary
from explorer.results.overview.crude import Ratio
from explorer.results.prediction import any_reason
from explorer.text import count_text, p_text

# The median and quartiles of fewer cases come close to listing them.
_FEWEST = 10
_SIDES = ("non_events", "events")


@dataclass(frozen=True, eq=False)
class _Entry:
    """A line of a column. Only its first has the `heading`."""

    heading: str
    summary: Summary
    line: Line


def paper_tables(model: Model, every_column: bool, discreet: bool = False) -> tuple[Table, Table]:
    """Of the model's predictors, or of `every_column` but identifiers. `discreet` ones describe no handful of cases."""
    spec, overview, adjusted = model.spec, Overview(model.frame, model.spec), adjusted_of(model)
    list(adjusted.find_limits())
    entries = _entries(
        overview, spec, overview.columns if every_column else spec.predictors, adjusted, discreet
    )
    cases = sentences(words.training_note(overview), words.cases_note(overview, adjusted))
    first, second = _by_outcome(entries, overview, spec, discreet), _odds_ratios(entries, adjusted)
    return (
        replace(first, footnote=sentences(cases, first.footnote)),
        replace(second, footnote=sentences(cases, second.footnote)),
    )


def judged_table(judged: Judged) -> Table:
    """A discreet Table 1. Of new cases it takes in, as the model's own does, those that lack a predictor."""
    rows, frame, spec, sample = judged.rows, judged.frame, judged.scorer.spec, judged.scorer.sample
    if new := judged.new:
        outside = any_reason(
            {why: some for why, some in new.withheld.items() if "filtered" in why.obstacle}, len(new.rows)
        )
        frame = frame.iloc[new.rows[~outside]]
        rows = cases_of(judged.scorer, frame, np.zeros(len(frame)), {}, raw=True).scored
    frame, spec = frame.iloc[rows.positions], replace(spec, filters=(), excluded=(), holdout=None)
    if not spec.counts_events:  # a second file may spell the classes in its own way, and count no cases
        frame[spec.outcome] = np.where(rows.events > 0, sample.event, sample.non_event)
        spec = replace(spec, positive=(sample.event,), negative=())
    if spec.counts:
        frame[spec.counts] = rows.sizes
    overview = Overview(frame, spec)
    entries = _entries(overview, spec, [name for name in spec.predictors if name in frame], None, True)
    return _by_outcome(entries, overview, spec, True)


def _entries(
    overview: Overview, spec: Spec, columns: Sequence[str], adjusted: Adjusted | None, discreet: bool
) -> list[_Entry]:
    entries = []
    for summary in overview.summaries(spec, columns):
        name = summary.predictor.column
        summary = overview.against(spec, summary, adjusted.reference(name)) if adjusted else summary
        if name in spec.predictors or (summary.distribution and not summary.is_identifier):
            heading = heading_of(spec, name, summary.kind == "number")
            for at, line in enumerate(lines_of(summary, spec, adjusted)):
                if discreet and line.quartiles is not None:
                    line = replace(
                        line, quartiles=np.where(summary.filled[:, None] < _FEWEST, np.nan, line.quartiles)
                    )
                entries.append(_Entry(heading * (at == 0), summary, line))
    return entries


def _by_outcome(entries: Sequence[_Entry], overview: Overview, spec: Spec, discreet: bool) -> Table:
    names = words.class_names(overview, spec)
    headings = [
        f"{name} (n = {count_text(int(size))})"
        for name, size in zip(names, overview.class_sizes, strict=True)
    ]
    # A line for missing would repeat the count of missing values, and those of a curve describe no cases.
    entries = [one for one in entries if one.heading or one.line.among is not None]

    def numbers(one: _Entry) -> dict[str, Any]:
        line, found = one.line, dict[str, Any]()
        for side, name in enumerate(_SIDES):
            quartiles = np.full(3, np.nan) if line.quartiles is None else line.quartiles[side]
            found[name] = np.nan if line.counts is None else line.counts[side]
            found |= dict(zip((f"{name}_q1", f"{name}_median", f"{name}_q3"), quartiles, strict=True))
        return found

    def cells(row: Any) -> dict[str, str]:
        one = entries[row.Index]
        return {
            "Characteristic": one.heading,
            "Level": one.line.level or _unlisted(one) or "median (quartiles)",
            **{heading: _bracketed(*one.line.described(side)) for side, heading in enumerate(headings)},
            "Missing": count_text(int(one.summary.missing.sum())) * bool(one.heading),
        }

    few = discreet and any(
        one.line.quartiles is not None and one.summary.filled.min() < _FEWEST for one in entries
    )
    note = sentences(
        words.described_note([one.summary for one in entries]),
        f"No median is given for fewer than {_FEWEST} cases." * few,
    )
    return Table("Table 1", pd.DataFrame(map(numbers, entries)), cells, (0, 1), note)


def _odds_ratios(entries: Sequence[_Entry], adjusted: Adjusted) -> Table:
    def numbers(one: _Entry) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, ratio in (("crude", one.line.crude), ("adjusted", one.line.adjusted)):
            found |= dict(
                zip((f"{name}_odds_ratio", f"{name}_low", f"{name}_high"), exponentiated(ratio), strict=True)
            )
        if not one.heading:
            return found
        summary = one.summary
        own = {
            "crude_p_value": summary.p_value,
            "auc": summary.auc,
            "crude_method": summary.crude and summary.crude.method,
        }
        if tested:
            own["adjusted_p_value"] = adjusted.p_value(summary.predictor.column)
        return found | own

    def cells(row: Any) -> dict[str, str]:
        one = entries[row.Index]
        summary, line = one.summary, one.line
        mark = FIRTH_MARK * bool(summary.crude and summary.crude.separated and isinstance(line.crude, Ratio))
        shown = {
            "Characteristic": one.heading,
            "Level or step": line.label or _unlisted(one),
            "Crude odds ratio (95% interval)": _bracketed(*ratio_parts(line.crude)) + mark,
            "Crude p": _p_cell(row.crude_p_value),
            adjusted_heading: _bracketed(*ratio_parts(line.adjusted)),
        }
        return shown | {"Adjusted p": _p_cell(row.adjusted_p_value)} if tested else shown

    tested = adjusted.model.estimator.has_inference
    adjusted_heading = "Adjusted odds ratio" + " (95% interval)" * tested
    note = sentences(
        words.crude_note(adjusted.model.spec, [one.summary for one in entries]),
        words.adjusted_note(adjusted),
        words.tests_note(adjusted),
        words.FIRTH_NOTE * any(one.summary.crude.separated for one in entries if one.summary.crude),
    )
    return Table("Table 2", pd.DataFrame(map(numbers, entries)), cells, (0, 1), note)


def exponentiated(ratio: Ratio | str) -> list[float]:
    """The odds ratio and its limits. What is absent, or past the range of floats, is NaN."""
    logs = [np.nan] * 3 if isinstance(ratio, str) else [ratio.log, *(ratio.limits or [np.nan] * 2)]
    return [float(np.exp(log)) if abs(log) < 700 else np.nan for log in logs]


def _p_cell(p: float) -> str:
    return "" if np.isnan(p) else p_text(p)


def _unlisted(one: _Entry) -> str:
    return "" if one.summary.distribution else f"{count_text(one.summary.distinct)} levels"


def _bracketed(figure: str, more: str) -> str:
    return f"{figure} ({more})" if more else figure
