"""The methods paragraph: what was done, in the words of a paper."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from explorer.cutoff.policy import CutoffPolicy
from explorer.data.table import ReadOptions
from explorer.present.cutoff.flagged import flagged
from explorer.present.cutoff.rules import chosen_to
from explorer.present.edits import edits
from explorer.present.estimators import estimator_words
from explorer.present.missing import missing_methods
from explorer.present.model.notes import knot_notes, omission_notes
from explorer.present.model.shrinkage.words import penalty_methods
from explorer.present.phrases import sentences
from explorer.results.inference import replaces_wald
from explorer.results.model import Model
from explorer.stats.folds import FOLDS
from explorer.text import count_text, counted, cutoff_text, listed, quoted


def methods(
    model: Model,
    cutoff: float,
    settings: CutoffPolicy,
    read: ReadOptions,
    validated: bool,
    name_rows: bool,
    set_aside: Collection[str] = (),
) -> str:
    """`set_aside` has a reason for each row of the file that the reader took for no case."""
    return sentences(
        *_model(model),
        *_values(model, read),
        f"We set aside {counted(len(set_aside), 'row')} of the file ({'; '.join(dict.fromkeys(set_aside))})."
        if set_aside
        else "",
        *_rows(model, name_rows),
        *_estimator(model),
        *penalty_methods(model, validated),
        _cutoff(model, cutoff, settings, binned=not name_rows),
        "Intervals are Wilson’s for proportions and DeLong’s for the area under the ROC curve.",
        f"Performance on new cases was estimated by stratified {FOLDS}-fold cross-validation."
        if validated
        else "",
        "The analysis was run in Logit Explorer.",
    )


def _model(model: Model) -> list[str]:
    sample, spec, design = model.sample, model.spec, model.design
    name = quoted(model.outcome_name)
    if spec.trials:
        outcome = f"the events counted in {name}, out of the trials in “{spec.name_of(spec.trials)}”,"
    elif spec.non_events:
        outcome = f"the events counted in {name}, beside the non-events in “{sample.non_event}”,"
    else:
        outcome = f"{name} (event: “{sample.event}”; non-event: “{sample.non_event}”)"
    names = listed([one.heading for one in design.predictors if not one.is_indicator], most=None)
    references = "; ".join(f"“{one.reference}” for “{one.name}”" for one in design.categories)
    return [
        f"We modelled {outcome} by logistic regression on {names}.",
        references and f"Reference levels: {references}.",
        *knot_notes(model),
        *omission_notes(model),
    ]


def _values(model: Model, read: ReadOptions) -> list[str]:
    """How the user had cells read, in the model's own columns."""
    used = {model.spec.outcome, model.spec.size_column, *model.spec.predictors}
    rules = [(name, f"{listed(codes, most=None)} as missing") for name, codes in read.missing_codes]
    rules += [(name, "values marked < or > as their limit") for name in sorted(read.limits)]
    rules += [(name, "ND and None as 0") for name in sorted(read.zeros)]
    rules += [(name, "any other text as missing") for name in sorted(read.limits)]
    rules += [(name, "anything but a number as missing") for name in sorted(read.numeric)]
    return [f"In “{model.spec.name_of(name)}”, we read {what}." for name, what in rules if name in used]


def _rows(model: Model, name_rows: bool) -> list[str]:
    cases = "" if model.cases.trials is None else f", which stand for {counted(model.observations, 'case')},"
    why = model.sample.left_out_words()
    spec = replace(
        model.spec, method="auto", keep_missing=(), excluded=model.spec.excluded if name_rows else ()
    )
    changes = "; ".join(edit.text[0].lower() + edit.text[1:] for edit in edits(model.frame, spec))
    return [
        f"Of {counted(len(model.frame), 'row')}, {count_text(model.cases.rows)}{cases} were used, with "
        f"{counted(model.class_sizes[0], 'event')}, and {count_text(model.rows_dropped)} left out"
        + (f" ({why})." if why else "."),
        missing_methods(model),
        changes and f"The model was specified with these changes: {changes}.",
    ]


def _cutoff(model: Model, cutoff: float, settings: CutoffPolicy, binned: bool) -> str:
    found = flagged(model, [model.estimate.beta], np.array([cutoff]), settings.typed, binned)
    in_units = f", that is, for {found.texts()[0][0]}" if found else ""
    phrase = chosen_to(model.counts, settings, cutoff)
    return (
        f"A case was predicted to be the event when its fitted probability was at least {cutoff_text(cutoff)}"
        f"{in_units}; this cutoff was {f'chosen to {phrase}' if phrase else 'not set by a rule'}."
    )


def _estimator(model: Model) -> list[str]:
    separated = f"The data showed {model.separation} separation, so no maximum-likelihood estimate exists."
    names = [name for j, name in enumerate(model.design.names) if replaces_wald(model, j)]
    replaced = (
        f"For {listed(names, most=None)}, where Wald’s test was undefined or contradicted the interval, the "
        "likelihood-ratio test is given instead."
    )
    return [separated * (model.separation != "none"), estimator_words(model).methods, replaced * bool(names)]
