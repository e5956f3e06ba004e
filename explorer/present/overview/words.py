"""What the overview says of a column, and of its own figures."""

from collections.abc import Sequence

import numpy as np

from explorer.data.flaws import MOST_LEVELS
from explorer.data.reasons import missing
from explorer.data.spec import Spec
from explorer.present.cells import share_text
from explorer.present.estimators import estimator_words
from explorer.present.model.notes import omission_notes
from explorer.present.overview.lines import FIRTH_MARK
from explorer.present.overview.schema import ColumnMark
from explorer.present.phrases import sentences, value_text
from explorer.results.overview.adjusted import Adjusted
from explorer.results.overview.columns import Overview, Summary
from explorer.text import count_text, counted, listed, p_phrase, quoted

_IDENTIFIER = "Identifier"
_GIVES_AWAY = "Gives the outcome away"
FIRTH_NOTE = (
    f"{FIRTH_MARK} By Firth’s method, as the column separates the outcomes and no ordinary ratio exists."
)


def class_names(overview: Overview, spec: Spec) -> tuple[str, str]:
    """With the outcome's name where the values would say nothing alone."""
    names = overview.sample.non_event, overview.sample.event
    if spec.counts_events:
        event = spec.name_of(spec.outcome)
        return spec.name_of(spec.non_events) if spec.non_events else f"not {event}", event
    if any(len(name) > 5 for name in names):
        return names
    return f"{spec.name_of(spec.outcome)} = {names[0]}", f"{spec.name_of(spec.outcome)} = {names[1]}"


def mark_of(summary: Summary, classes: tuple[str, str]) -> ColumnMark | None:
    filled, sizes = summary.filled.astype(int), (summary.filled + summary.missing).astype(int)
    distinct, after = (
        counted(summary.distinct, "different value"),
        "Was it recorded after the outcome, or made from it?",
    )
    each = [f"{filled[j]:,} of the {sizes[j]:,} cases of {quoted(classes[j])}" for j in (1, 0)]
    marks = {
        "named": (
            _IDENTIFIER,
            "Its name is that of an identifier, which labels a case and says nothing about it.",
        ),
        "numbered": (
            _IDENTIFIER,
            "Each row has its own whole number, in order or with few gaps, like row numbers.",
        ),
        "coded": (_IDENTIFIER, "Each row has its own long number, all of one length, like a record number."),
        "text": (
            _IDENTIFIER,
            f"It has {distinct} in {counted(filled.sum(), 'row')}, like names or free text.",
        ),
        "splits": (_GIVES_AWAY, f"One cut through its values separates the outcomes, or all but. {after}"),
        "blanks": (_GIVES_AWAY, f"It is filled in for {each[0]}, and {each[1]}. {after}"),
        "doubtful": (
            "Needs an answer",
            "It holds numbers or dates that could not be read for sure. Answer its question above.",
        ),
        "infinite": ("Infinite values", "It holds a value that is infinite, or too large to fit."),
        "empty": ("Empty", "It is missing in every row."),
        "constant": ("Never varies", "It has the same value wherever it is filled in."),
        "levels": ("Many levels", f"It has {distinct}. Odds ratios are listed here for up to {MOST_LEVELS}."),
        "sparse": (
            "Mostly missing",
            "Over half of the rows lack it, and a model with it would leave them out.",
        ),
    }
    if summary.mark is None:
        return None
    return ColumnMark(label=marks[summary.mark][0], why=marks[summary.mark][1])


def about(summary: Summary) -> str:
    """Its range, its test, and whom it is missing for."""
    own, predictor, extent = summary.distribution, summary.predictor, ""
    if summary.kind == "category":
        extent = f"{counted(summary.distinct, 'level')}."
    elif own and summary.distinct > 1:
        ends = f"{value_text(predictor, own.low)} to {value_text(predictor, own.high)}"
        extent = f"{counted(summary.distinct, 'different value')}, from {ends}."
    tested = (
        ""
        if np.isnan(summary.p_value)
        else f"Alone, {p_phrase(summary.p_value)} by the likelihood-ratio test."
    )
    lacking = summary.missing.sum()
    lacked = (
        f"Missing in {share_text(lacking / (lacking + summary.filled.sum()))} of cases." if lacking else ""
    )
    one_sided = "It is filled in for one outcome only, so it has no odds ratio."
    return sentences(
        extent,
        tested,
        lacked,
        one_sided * bool(summary.filled.any() and not summary.filled.all() and not summary.crude),
    )


def training_note(overview: Overview) -> str:
    held = counted(len(overview.sample.held_out), "test row is", "test rows are")
    return f"These figures are of the training rows alone: {held} held out." * bool(
        len(overview.sample.held_out)
    )


def cases_note(overview: Overview, adjusted: Adjusted | None) -> str:
    """Which cases the table counts, and how the model's differ from them."""
    sample, total = overview.sample, int(overview.class_sizes.sum())
    left = f"Rows not counted: {sample.left_out_words()}."
    told = [f"The table covers {counted(total, 'case')}.", left * bool(sample.rows_dropped)]
    if adjusted and (lost := total - adjusted.model.observations):
        fitted = adjusted.model.sample
        reasons = {reason for reason, rows in fitted.unusable.items() if rows[sample.used].any()}
        lacked = [one.name for one in fitted.predictors if missing(one.name) in reasons]
        what = listed(lacked) if len(lacked) == 1 else f"one or more of {listed(lacked)}"
        told += [
            f"The model uses {count_text(total - lost)} of the {count_text(total)}, and leaves out "
            f"{counted(lost, 'that lacks', 'that lack')} {what}.",
            "So counts here, of missing values too, can be higher than the model’s.",
        ]
    elif adjusted:
        told.append("The model uses the same cases.")
    return sentences(*told)


def described_note(summaries: Sequence[Summary]) -> str:
    return sentences(
        "Median (quartiles) for a number, and n (%) for a level, among the cases that have the column.",
        _blanks_note(summaries),
    )


def _blanks_note(summaries: Sequence[Summary]) -> str:
    return "Blanks that are the reference, or are merged with a level, count as having it." * any(
        one.counts_blanks for one in summaries
    )


def crude_note(spec: Spec, summaries: Sequence[Summary] = ()) -> str:
    return sentences(
        "A crude odds ratio is from a fit on that column alone, on all the cases that have it.",
        _blanks_note(summaries),
        "A number enters it as a straight line.",
        "Brackets hold 95% profile-likelihood intervals.",
        "All are by Firth’s method, as you chose." * (spec.method == "firth"),
    )


def adjusted_note(adjusted: Adjusted | None) -> str:
    if not adjusted:
        return "Tick a column to put it in the model, and see its odds ratio adjusted for the others."
    model = adjusted.model
    curved = any(not adjusted.partners[name] for name in adjusted.curves)
    indicators = {one.name for one in model.sample.predictors if one.is_indicator}
    shared = any(one.name in indicators for one in model.omitted)
    whose = estimator_words(model).says(" ({} estimates)")
    return sentences(
        f"Adjusted ratios are from the model{whose}, on its {count_text(model.observations)} cases.",
        "They are shrunk towards 1, so ordinary intervals do not apply."
        * (not model.estimator.has_inference),
        "A curve has no single ratio per step, so its lines compare the values that they state." * curved,
        "An interacting predictor has no single ratio: the model’s effects give several."
        * any(adjusted.partners.values()),
        *omission_notes(model),
        "Where a term for missing values is redundant, another line stands for its blanks too." * shared,
    )


def tests_note(adjusted: Adjusted) -> str:
    model = adjusted.model
    if not model.estimator.has_inference:
        return "A crude p is from the likelihood-ratio test of the whole column. Shrunk estimates have none."
    return sentences(
        "Each p is from the likelihood-ratio test of the whole column.",
        "An adjusted p is from Firth’s penalised likelihood." * model.estimator.penalised,
        "An adjusted p takes in a predictor’s interactions." * any(adjusted.partners.values()),
        "The line for a number’s missing values is no part of its test." * bool(adjusted.blanks),
    )
