"""Size: are there enough cases for the terms, or will the fit look better here than on new cases?"""

from dataclasses import dataclass

from explorer.present.checks.verdict import Check, fine, look
from explorer.present.model.effects import few_cases
from explorer.present.phrases import class_name, level_text
from explorer.results.levels import SparseLevel
from explorer.results.model import Model
from explorer.stats.diagnostics import overfitting
from explorer.text import counted, quoted, whole_percent

# Cases of the rarer outcome per term: enough whatever the effects, and too few whatever the effects.
AMPLE, _SCANT = 10, 5
# Riley and others' limit on the shrinkage that a model should need.
_MOST_OVERFIT = 0.1


@dataclass(frozen=True, eq=False)
class Size(Check):
    """The `counts` of events and non-events, and how many of each are `ample` for the model's terms."""

    counts: tuple[int, int] = (0, 0)
    ample: int = 0


def check_size(model: Model, sparse: list[SparseLevel]) -> Size:
    terms, (fewer, name) = len(model.design.terms), model.rarer_class
    have = f"{counted(fewer, 'case')} of {quoted(name)} for {counted(terms, 'term')}"
    overfit = 1.0 if model.shrunk else overfitting(model.cases, model.log_likelihood)
    # The formula is for a maximum of the likelihood, and a penalty has shrunk the effects already.
    expect = "" if model.estimator.penalised else _expectation(overfit)
    note = f"The line marks {AMPLE} cases per term."
    if fewer < terms * (AMPLE if overfit > _MOST_OVERFIT else _SCANT):
        outlook = expect if expect and overfit > _MOST_OVERFIT else "The estimates are unsteady."
        verdict = look(f"Only {have}. {outlook} {_rare(model, sparse)}".strip())
    elif model.separation == "complete":
        verdict = look(
            f"There are {have}, but no overlap between the classes to show how steep the curve is."
        )
    elif sparse:
        verdict = look(f"{_rare(model, sparse)} The effect of a rare level is unsteady.")
    else:
        verdict = fine(f"Enough: {have}.")
        if fewer < terms * AMPLE:
            note += " Effects as strong as these need fewer."
        if expect and overfit > _MOST_OVERFIT:
            note += f" The effects are weak, though, so chance may account for {whole_percent(overfit)} of their size."
        elif expect:
            note += f" {expect}"
    return Size(verdict, note, model.class_sizes, AMPLE * terms)


def _rare(model: Model, sparse: list[SparseLevel]) -> str:
    if not sparse:
        return ""
    level = sparse[0]
    where = " and ".join(
        f"{name} is {quoted(level_text(model, name, at))}" for name, at in level.codes.items()
    )
    outcome = quoted(class_name(model, level.of_events))
    more = (
        f" {counted(len(sparse) - 1, 'other level is', 'other levels are')} rare too." if sparse[1:] else ""
    )
    verb = "are" if level.count > 1 else "is"
    return f"Where {where} there {verb} {few_cases(level.count)} of {outcome}.{more}"


def _expectation(overfit: float) -> str:
    if overfit > 0.9:
        return "The effects may be all chance."
    if overfit < 0.01:
        return "Expect the effects to hold on new cases."
    return f"Expect effects about {whole_percent(overfit)} weaker on new cases."
