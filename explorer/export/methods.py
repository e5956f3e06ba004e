"""The methods paragraph: what was done, in the words of a paper."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from explorer.cutoff.policy import CutoffPolicy
from explorer.data.spec import Spec
from explorer.data.table import ReadOptions
from explorer.data.terms import LINE
from explorer.export.cutoff_methods import cutoff_methods, holdout_methods, marker_methods, tested_methods
from explorer.present.edits import edits
from explorer.present.estimators import estimator_words
from explorer.present.missing import missing_methods
from explorer.present.model.notes import knot_notes, omission_notes
from explorer.present.model.shrinkage.words import penalty_methods
from explorer.present.phrases import sentences
from explorer.results.inference import replaces_wald
from explorer.results.judging import Judged, Scorer
from explorer.results.model import Model
from explorer.stats.folds import FOLDS
from explorer.text import count_text, counted, listed, quoted
from explorer.version import VERSION


def methods(
    own: Scorer,
    cutoff: float,
    settings: CutoffPolicy,
    read: ReadOptions,
    validated: bool,
    name_rows: bool,
    set_aside: Collection[str] = (),
    judged: Judged | None = None,
    further: Sequence[str] = (),
) -> str:
    """`own` is the model, or the marker if there is none. The `cutoff` is a score of what is `judged`.

    `set_aside` has a reason for each row of the file that the reader took for no case.
    """
    judged, model = judged or Judged(own), own if isinstance(own, Model) else None
    return sentences(
        *(_model(model) if model else [f"The outcome was {_outcome(own).removesuffix(',')}."]),
        *_values(own.spec, judged.scorer.spec.predictors, read),
        f"We set aside {counted(len(set_aside), 'row')} of the file ({'; '.join(dict.fromkeys(set_aside))})."
        if set_aside
        else "",
        *_rows(own, name_rows),
        holdout_methods(own),
        *([*_estimator(model), *penalty_methods(model, validated)] if model else []),
        marker_methods(own, judged.scorer),
        cutoff_methods(judged, cutoff, settings, binned=not name_rows),
        tested_methods(judged),
        "Intervals are Wilson’s for proportions and DeLong’s for the area under the ROC curve.",
        "Those of likelihood ratios are by the log method.",
        f"Performance on new cases was estimated by stratified {FOLDS}-fold cross-validation"
        f"{' of the training rows' * bool(own.spec.holdout)}."
        if validated
        else "",
        *further,
        f"The analysis was run in Logit Explorer {VERSION}.",
    )


def _outcome(own: Scorer) -> str:
    sample, spec = own.sample, own.spec
    name = quoted(spec.name_of(spec.outcome))
    if spec.trials:
        return f"the events counted in {name}, out of the trials in “{spec.name_of(spec.trials)}”,"
    if spec.non_events:
        return f"the events counted in {name}, beside the non-events in “{sample.non_event}”,"
    return f"{name} (event: “{sample.event}”; non-event: “{sample.non_event}”)"


def _model(model: Model) -> list[str]:
    design = model.design
    names = listed([one.heading for one in design.predictors if not one.is_indicator], most=None)
    references = "; ".join(f"“{one.reference}” for “{one.name}”" for one in design.categories)
    bent = [f"“{one.name}” ({one.kind.noun})" for one in design.predictors if one.is_bent]
    others = f", but for {listed(bent, quote=False, most=None)}" * bool(bent)
    straight = any(one.kind is LINE for one in design.predictors)
    return [
        f"We modelled {_outcome(model)} by logistic regression on {names}.",
        f"Numbers entered as straight lines on the log-odds scale{others}." * straight,
        references and f"Reference levels: {references}.",
        *knot_notes(model),
        *omission_notes(model),
    ]


def _values(spec: Spec, also: Sequence[str], read: ReadOptions) -> list[str]:
    """How the user had cells read, in the columns that are used."""
    used = {spec.outcome, spec.size_column, *spec.predictors, *also}
    rules = [(name, f"{listed(codes, most=None)} as missing") for name, codes in read.missing_codes]
    rules += [(name, "values marked < or > as their limit") for name in sorted(read.limits)]
    rules += [(name, "ND and None as 0") for name in sorted(read.zeros)]
    rules += [(name, "any other text as missing") for name in sorted(read.limits)]
    rules += [(name, "anything but a number as missing") for name in sorted(read.numeric)]
    return [f"In “{spec.name_of(name)}”, we read {what}." for name, what in rules if name in used]


def _rows(own: Scorer, name_rows: bool) -> list[str]:
    sample, rows, is_model = own.sample, own.scored, isinstance(own, Model)
    cases = "" if rows.trials is None else f", which stand for {counted(int(rows.sizes.sum()), 'case')},"
    held = f"{count_text(len(sample.held_out))} held out for testing " * bool(own.spec.holdout)
    why, excluded = sample.left_out_words(), own.spec.excluded if name_rows else ()
    spec = replace(own.spec, method="auto", keep_missing=(), holdout=None, excluded=excluded)
    changes = "; ".join(edit.text[0].lower() + edit.text[1:] for edit in edits(own.frame, spec))
    return [
        f"Of {counted(len(own.frame), 'row')}, {count_text(len(rows.events))}{cases} were used, with "
        f"{counted(int(rows.events.sum()), 'event')}, {held}and {count_text(sample.rows_dropped)} left out"
        + (f" ({why})." if why else "."),
        missing_methods(own) if isinstance(own, Model) else "",
        changes and f"The {'model' if is_model else 'analysis'} was specified with these changes: {changes}.",
    ]


def _estimator(model: Model) -> list[str]:
    separated = f"The data showed {model.separation} separation, so no maximum-likelihood estimate exists."
    names = [name for j, name in enumerate(model.design.names) if replaces_wald(model, j)]
    replaced = (
        f"For {listed(names, most=None)}, where Wald’s test was undefined or contradicted the interval, the "
        "likelihood-ratio test is given instead."
    )
    return [separated * (model.separation != "none"), estimator_words(model).methods, replaced * bool(names)]
