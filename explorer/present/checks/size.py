"""Size: are there enough cases for the terms, or will the fit look better here than on new cases?"""

from dataclasses import dataclass

from explorer.present.checks.sparse import SparseLevel
from explorer.present.checks.verdict import Check, Verdict
from explorer.results.model import Model
from explorer.stats.likelihood import null_log_likelihood
from explorer.text import counted, quoted

# Cases of the rarer outcome per term: enough whatever the effects, and too few whatever the effects.
AMPLE, _SCANT = 10, 5
# Riley and others' limit on the shrinkage that a model should need.
_MOST_OVERFIT = 0.1


@dataclass(frozen=True, eq=False)
class Size(Check):
    """The `counts` of events and non-events, and how many of each are `ample` for the model's terms."""

    counts: tuple[int, int] = (0, 0)
    ample: int = 0


def overfitting(model: Model) -> float:
    """The share of the fitted effects that is expected to be noise: terms / χ² (van Houwelingen and le Cessie).

    One less this is the expected calibration slope on new cases.
    """
    terms = len(model.design.terms)
    return terms / max(terms, 2 * (model.log_likelihood - null_log_likelihood(model.cases)))


def check_size(model: Model, sparse: list[SparseLevel]) -> Size:
    events, terms = int(model.cases.events.sum()), len(model.design.terms)
    counts = events, model.observations - events
    fewer, name = min(zip(counts, (model.sample.event, model.sample.non_event), strict=True))
    have, overfit = (
        f"{counted(fewer, 'case')} of {quoted(name)} for {counted(terms, 'term')}",
        overfitting(model),
    )
    # The formula is for a maximum of the likelihood, and Firth's method has shrunk the effects already.
    expect = _expectation(overfit) if model.method == "mle" else ""
    note = f"The line marks {AMPLE} cases per term."
    if fewer < terms * (AMPLE if overfit > _MOST_OVERFIT else _SCANT):
        outlook = expect if expect and overfit > _MOST_OVERFIT else "The estimates are unsteady."
        verdict = Verdict("look", f"Only {have}. {outlook} {_rare(sparse)}".strip())
    elif model.separation == "complete":
        verdict = Verdict(
            "look", f"There are {have}, but no overlap between the classes to show how steep the curve is."
        )
    elif sparse:
        verdict = Verdict("look", f"{_rare(sparse)} The effect of a rare level is unsteady.")
    else:
        verdict = Verdict("fine", f"Enough: {have}.")
        if fewer < terms * AMPLE:
            note += " Effects as strong as these need fewer."
        if expect and overfit > _MOST_OVERFIT:
            note += f" The effects are weak, though, so chance may account for {overfit:.0%} of their size."
        elif expect:
            note += f" {expect}"
    return Size(verdict, note, counts, AMPLE * terms)


def _rare(sparse: list[SparseLevel]) -> str:
    if not sparse:
        return ""
    level = sparse[0]
    count = f"only {counted(level.count, 'case')}" if level.count else "no case"
    more = (
        f" {counted(len(sparse) - 1, 'other level is', 'other levels are')} rare too." if sparse[1:] else ""
    )
    verb = "are" if level.count > 1 else "is"
    return f"Where {level.where} there {verb} {count} of {quoted(level.outcome)}.{more}"


def _expectation(overfit: float) -> str:
    if overfit > 0.9:
        return "The effects may be all chance."
    if overfit < 0.01:
        return "Expect the effects to hold on new cases."
    return f"Expect effects about {overfit:.0%} weaker on new cases."
