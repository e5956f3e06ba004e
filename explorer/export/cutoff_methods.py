"""The methods' sentences on what was thresholded, where, and on which cases that was judged."""

import numpy as np

from explorer.cutoff import bootstrap
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.spec import Share
from explorer.present.cutoff.flagged import flagged
from explorer.present.cutoff.rules import chosen_to
from explorer.present.cutoff.schema import CutoffPayload
from explorer.present.cutoff.views.rivals import PINNED
from explorer.present.cutoff.views_schema import RivalWords
from explorer.present.edits import holdout_text
from explorer.present.new_cases import unjudged_text
from explorer.results import optimism
from explorer.results.judged_cutoffs import scored_cases
from explorer.results.judging import Judged, Scorer, tested
from explorer.results.model import Model
from explorer.text import count_text, counted, cutoff_text, listed, quoted, with_unit
from explorer.workspace.scene import Scene


def holdout_methods(own: Scorer) -> str:
    if not (rule := own.spec.holdout):
        return ""
    how = "as whole rows" if own.spec.shape else "within each outcome"
    drawn = f", drawn {how} with seed {rule.seed}" if isinstance(rule, Share) else ""
    learnt = "the fit, its tuning or a cutoff’s rule" if isinstance(own, Model) else "a cutoff’s rule"
    return f"The test set was {holdout_text(own.frame, own.spec)}{drawn}; it had no part in {learnt}."


def marker_methods(own: Scorer, scorer: Scorer) -> str:
    """Beside a model, a marker has rows of its own."""
    if isinstance(scorer, Model):
        return ""
    training = " for training" * bool(scorer.spec.holdout)
    rows = f", in {_cases_text(scorer.scored)} that had it{training}" * (own is not scorer)
    taken = (
        f", and taken as the probability of the event{' in percent' * scorer.in_percent}"
        * scorer.is_probability
    )
    return f"{quoted(scorer.predictor.heading)} was thresholded as it is, with no fit{rows}{taken}."


def cutoff_methods(judged: Judged, cutoff: float, settings: CutoffPolicy, binned: bool) -> str:
    scorer = judged.scorer
    if isinstance(scorer, Model):
        found = flagged(
            scorer, [scorer.estimate.beta], np.array([cutoff]), settings.typed, binned, judged.new
        )
        in_units = f", that is, for {found.texts()[0][0]}" if found else ""
        when = f"its fitted probability was at least {cutoff_text(cutoff)}{in_units}"
    else:
        value = with_unit(scored_cases(judged).text(cutoff), scorer.predictor.unit)
        when = f"{quoted(scorer.predictor.name)} was at {'most' if scorer.lower else 'least'} {value}"
    has_test = bool(judged.new or scorer.spec.holdout)
    phrase = chosen_to(scorer.scored.counts, settings, cutoff, has_test)
    by_hand = (
        "not set by a rule"
        + ", so the test holds only if it was fixed before the test cases were seen" * has_test
    )
    how = f"chosen to {phrase}" if phrase else by_hand
    return f"A case was predicted to be the event when {when}; this cutoff was {how}."


def tested_methods(judged: Judged) -> str:
    if not ((test := tested(judged)) and test.new):
        return "The test set lacked scored cases of one outcome or both, so it was not used." * bool(
            judged.scorer.spec.holdout
        )
    lost, where = (
        unjudged_text(test.scorer, test.new),
        "a second file" if test.which == "file" else "the test set",
    )
    return f"It was tested on {_cases_text(test.rows)} of {where}{f', leaving out {lost}' * bool(lost)}."


def _cases_text(rows: ScoredRows) -> str:
    return f"{counted(int(rows.sizes.sum()), 'case')} ({counted(int(rows.events.sum()), 'event')})"


def further_methods(
    own: Scorer, judged: Judged, scene: Scene, shown: CutoffPayload, corrected: bool
) -> list[str]:
    """For what the report holds beside the cutoff that is `shown`, and for nothing that it does not."""
    chosen, training = scene.judging.marker, " training" * bool(judged.new or judged.scorer.spec.holdout)
    guessed = chosen is not None and chosen.lower is None and not isinstance(judged.scorer, Model)
    groups = shown["byGroup"]
    tested_whole = isinstance(own, Model) and own.estimator.has_inference
    return [
        "Table 2 gives crude odds ratios too, and a likelihood-ratio test of each predictor as a whole."
        * tested_whole,
        f"The marker’s direction was the one with the higher AUC in the{training} cases." * guessed,
        _rivals(shown["rivals"]),
        f"The results were also split by {quoted(groups['column'])}." if groups and groups["groups"] else "",
        _resampling(judged, training, shown["rule"] is not None) if "wobble" in shown else "",
        f"The model’s AUC, calibration slope and Brier score were corrected for optimism by Harrell’s bootstrap, "
        f"with {optimism.REPEATS} resamples." * corrected,
    ]


def _resampling(judged: Judged, training: str, by_rule: bool) -> str:
    whose = "The rule’s" if by_rule else "Youden’s"
    fixed = " and the model held fixed" * isinstance(judged.scorer, Model)
    return (
        f"{whose} cutoff was chosen again in {count_text(bootstrap.REPEATS)} bootstrap "
        f"resamples of the{training} cases, with each outcome drawn on its own{fixed}. Its 95% range is from their "
        "percentiles, and its expected sensitivity and specificity from the cases not drawn."
    )


def _rivals(words: RivalWords | None) -> str:
    if not (words and words["verdicts"]):
        return ""
    names = ["the pinned model" if name == PINNED else quoted(name) for name, _ in words["verdicts"]]
    caution = "; see the caution beside that comparison" * bool(words["warning"])
    return (
        f"The AUC was compared with that of {listed(names, quote=False)} by DeLong’s paired test, on the cases "
        f"that they share{caution}."
    )
