"""What is said of a penalty, and of how it was chosen."""

from dataclasses import dataclass

from explorer.data.spec import Spec
from explorer.results.model import Model
from explorer.stats.folds import FOLDS
from explorer.stats.shrinkage import PENALTIES, PenaltyRule
from explorer.text import counted, in_full, listed

# By `Spec.method`: its name on the control, and what it is for.
METHODS = {
    "auto": (
        "Maximum likelihood",
        "No shrinkage: the curve that makes these outcomes most likely. With many terms it also fits their noise. "
        "Choose Lasso or Ridge to watch a penalty rein it in.",
    ),
    "firth": ("Firth", "Lessens the bias of small samples, and keeps intervals and tests."),
    "lasso": ("Lasso", "Pulls every coefficient towards zero, and drops the weakest terms."),
    "ridge": ("Ridge", "Pulls every coefficient towards zero, and keeps every term."),
}
FORCED_FIRTH = "The classes are separated, so maximum likelihood has no fit. The other methods do."


@dataclass(frozen=True)
class RuleWords:
    label: str
    meaning: str


RULES: dict[PenaltyRule, RuleWords] = {
    "best": RuleWords("Best", "the penalty with the highest held-out likelihood"),
    "one_se": RuleWords("One standard error", "the largest penalty within one standard error of the best"),
}


def penalty_text(size: float) -> str:
    """In full, and in a form that can be typed back."""
    return in_full(size) if size == 0 or 1e-7 <= size < 1e4 else repr(size)


def choice_text(spec: Spec) -> str:
    """Such as "Lasso, penalty 0.02"."""
    rule = "best penalty" if spec.penalty_rule == "best" else "one-standard-error penalty"
    return f"{METHODS[spec.method][0]}, {rule if spec.penalty is None else f'penalty {penalty_text(spec.penalty)}'}"


def validation_note(rule: PenaltyRule | None) -> str:
    if rule:
        return "Cross-validated figures choose the penalty again inside each fold."
    return "Cross-validated figures keep it in every fold, so they flatter a penalty picked for its held-out score."


def penalty_methods(model: Model, validated: bool) -> list[str]:
    """In the words of a paper."""
    if (shrunk := model.shrunk) is None:
        return []
    size = f"The penalty, λ = {penalty_text(shrunk.penalty.size)},"
    kept = f"It dropped {len(model.dropped_terms)} of {counted(len(model.design.terms), 'term')}."
    if shrunk.rule:
        how = (
            f"{size} was chosen among {PENALTIES} by stratified {FOLDS}-fold cross-validation of the "
            f"log-likelihood, as {RULES[shrunk.rule].meaning}."
        )
        again = "In validating the model, the penalty was chosen again within each training fold."
    else:
        how, again = (
            f"{size} was set by hand.",
            "In validating the model, the same penalty was used in every fold.",
        )
    return [how, kept * bool(model.dropped_terms), again * validated]


def dropped_text(model: Model) -> str:
    dropped = model.dropped_terms
    if len(dropped) == len(model.design.terms):
        return "At this penalty every term has dropped out, so all cases get the same probability."
    return f"Dropped by the penalty: {listed(dropped, most=12)}." if dropped else ""
