"""Rivals in words: how each compares, and where DeLong's test cannot say."""

from explorer.cutoff.delong import AucComparison
from explorer.data.spec import Spec
from explorer.present.cutoff.views_schema import RivalWords
from explorer.present.phrases import sentences
from explorer.results.judging import Scorer
from explorer.results.markers import Marker
from explorer.results.rivals import Contest, Rival, Unsound
from explorer.text import counted, decimals_beside, fixed, listed, p_phrase, quoted, ratio_text, shortened
from explorer.workspace.scene import Scene

MOST_RIVALS = 4
PINNED = "Pinned model"
# With fewer cases of an outcome, the normal curve behind the test is a poor guide.
_FEW = 10

_UNDEFINED = {
    "too few": "An interval takes two cases of each outcome.",
    "same ranks": "Both rank the two outcomes alike here, so there is nothing to test.",
    "no variation": "The gap is the same for every case, which gives no interval.",
}
_UNSOUND: dict[Unsound, str] = {
    "nested": "the two models are nested and were fitted to these rows",
    "both fitted": "both models were fitted to these rows",
    "predictor": "the model was fitted to these rows, and has {names} among its predictors",
    "column": "the model was fitted to these rows, which flatters it against {names}",
}


def entrants(scene: Scene) -> tuple[tuple[str, ...], Spec | None]:
    """The columns and the pinned model that are asked for. A marker is no rival of its own."""
    asked = scene.judging
    own, pinned = (
        asked.marker.column if asked.marker else None,
        scene.pinned if asked.against_pinned else None,
    )
    columns = tuple(name for name in dict.fromkeys(asked.rivals) if name != own)
    return columns[: MOST_RIVALS - bool(pinned)], pinned


def legend_name(rival: Scorer, most: int = 60) -> str:
    if not isinstance(rival, Marker):
        return PINNED
    return f"{'Low ' * rival.lower}{shortened(rival.predictor.name, most)}"


def shared_note(contest: Contest | None) -> str:
    if not (contest and contest.left_out):
        return ""
    shared = counted(int(contest.scored.sizes.sum()), "case")
    return f"On the {shared} that all share, leaving out {contest.left_out:,}."


def rival_aucs(contest: Contest | None) -> str:
    aucs = [
        f"{legend_name(one.scorer)} {ratio_text(one.comparison.other_auc)}"
        for one in (contest.rivals if contest else ())
    ]
    return f"On the same cases: {'; '.join(aucs)}." if aucs else ""


def no_benefit_note(contest: Contest | None) -> str:
    rivals = contest.rivals if contest else ()
    raw = [one.scorer.predictor.name for one in rivals if one.scored.raw and isinstance(one.scorer, Marker)]
    return f"Only probabilities have a net benefit, which leaves out {listed(raw)}." if raw else ""


def rival_words(scorer: Scorer, contest: Contest, binned: bool = False) -> RivalWords | None:
    """If `binned`, a rival's reason for absence is withheld, since it may quote a row."""
    if not (contest.rivals or contest.absent):
        return None
    own = quoted(scorer.predictor.name) if isinstance(scorer, Marker) else "The model"
    cautions = dict.fromkeys(_rough(one.comparison) for one in contest.rivals)
    absent = [
        f"{'The pinned model' if one.column is None else quoted(scorer.spec.name_of(one.column))} "
        f"cannot be compared. {'' if binned else one.reason}".strip()
        for one in contest.absent
    ]
    return {
        "verdicts": [(legend_name(one.scorer), _verdict(own, one)) for one in contest.rivals],
        "warning": sentences(_unsound(scorer, contest.rivals), *cautions),
        "absent": sentences(*absent),
    }


def _verdict(own: str, rival: Rival) -> str:
    """An unsound or rough test is given, but nothing is concluded from it."""
    found, theirs = rival.comparison, f"has an AUC of {ratio_text(rival.comparison.other_auc)}"
    if not isinstance(rival.scorer, Marker):
        terms = [one.kind.label(one.name) for one in rival.scorer.design.predictors]
        theirs = f"({listed(terms, quote=False, most=6) or 'no predictor'}) {theirs}"
    if found.undefined == "same ranks":
        return f"{theirs} too. {_UNDEFINED['same ranks']}"
    difference = round(found.difference, 9)
    verb, sign = ("trails", -1) if difference < 0 else ("leads" if difference else "differs from", 1)
    gap = f"{theirs}. {own} {verb} it by {_gap(sign * difference)}"
    if found.undefined:
        return f"{gap}. {_UNDEFINED[found.undefined]}"
    low, high = map(_gap, sorted((sign * found.low, sign * found.high)))
    meaning = ", which is beyond chance" if found.p_value < 0.05 else ", which could be chance"
    meaning = "" if rival.unsound or _rough(found) else meaning
    return f"{gap} (95%: {low} to {high}; {p_phrase(found.p_value)}){meaning}."


def _gap(difference: float) -> str:
    return fixed(difference, decimals_beside(difference, 0, 3))


def _unsound(scorer: Scorer, rivals: tuple[Rival, ...]) -> str:
    """Several reasons give way to the one that they have in common."""
    if not (faulty := [one for one in rivals if one.unsound]):
        return ""
    (reason, *others), sides = {one.unsound for one in faulty}, [scorer, *(one.scorer for one in faulty)]
    names = listed([side.predictor.name for side in sides if isinstance(side, Marker)])
    why = (
        _UNSOUND[reason].format(names=names)
        if reason and not others
        else "the model was fitted to these rows"
    )
    whose = "" if len(faulty) == len(rivals) else " for the pinned model"
    other = ", or by the likelihood-ratio test on the Model page" if reason == "nested" and not others else ""
    return f"DeLong’s test is unsound{whose} here: {why}. Compare them on a test set{other}."


def _rough(found: AucComparison) -> str:
    if found.undefined:
        return ""
    if (rarer := min(found.events, found.cases - found.events)) < _FEW:
        return f"With only {rarer} cases of one outcome, the test is rough."
    if any(round(auc, 12) in (0, 1) for auc in (found.auc, found.other_auc)):
        return "The test takes a perfect ranking as certain, so its interval may be too narrow."
    return ""
