"""From a case's fields to its probability, its class and its note."""

from dataclasses import dataclass

from explorer.data.design import Term
from explorer.export.calculator.equation import Equation
from explorer.export.calculator.fields import Field, Fields
from explorer.export.calculator.working import Working
from explorer.present.model.notes import spline_notes
from explorer.present.model.sections import units_note
from explorer.present.new_cases import reason_text
from explorer.results.model import Model
from explorer.results.prediction import tie_reason
from explorer.results.redundancy import Tie
from explorer.results.typical_values import typical_values_of

# In log-odds. As in the scripts, it keeps an exact tie with the cutoff on the event's side.
_ALLOWANCE = 1e-9


@dataclass(frozen=True)
class Formulas:
    """`row` is a case's, from the left: the probability, the class, the working, and the note."""

    row: list[str]
    fields: list[Field]
    equation: Equation


def formulas_of(model: Model, heading_row: int) -> Formulas:
    equation, working, dropped = Equation(), Working(), set(model.dropped_terms)
    intercept, *slopes = model.by_term.estimates.tolist()
    kept = [
        (term, slope)
        for term, slope in zip(model.design.terms, slopes, strict=True)
        if term.name not in dropped
    ]
    named = [("Intercept", intercept), *((term.name, slope) for term, slope in kept)]
    coefficients = equation.add(["Term", "Coefficient"], named)
    told = ["probability = 1 / (1 + exp(−log-odds))", units_note(model), *spline_notes(model)]
    equation.add(["The log-odds are the sum of each term times its coefficient."], [[one] for one in told])
    classes = equation.add(["Classes"], [[model.sample.event], [model.sample.non_event]])

    fields = Fields(typical_values_of(model), equation, working, heading_row).all
    values = {name: cell for one in fields for name, cell in one.values.items()}
    unread = working.joined([f"T({one.checked})" for one in fields], "&", working.used)
    read = working.add(f'AND({working.used},{unread}="")')
    ties = [tie for tie in model.ties if {*tie.term.predictors, *tie.sources} <= set(values)]
    broken = working.joined(_broken(model, ties, values, equation, working, read), "&", read)
    scored = working.add(f'AND({read},{broken}="")')
    products = [f"{coefficients.cell(at)}*{_term(term, values)}" for at, (term, _) in enumerate(kept, 1)]
    log_odds = working.joined([coefficients.cell(0), *products], "+", scored)
    cautions = working.joined([caution for one in fields for caution in one.cautions], "&", scored)

    def probability(of: str) -> str:
        return f"1/(1+EXP(-MAX({of},-700)))"

    flagged = f"{probability(f'{log_odds}+{_ALLOWANCE}')}>=Cutoff"
    row = [
        f'IF({scored},{probability(log_odds)},"")',
        f'IF(AND({scored},ISNUMBER(Cutoff)),IF({flagged},{classes.cell(0, 0)},{classes.cell(1, 0)}),"")',
        *working.formulas,
        f'IF({scored},IF({cautions}="","","Treat with care: "&{cautions}),'
        f'IF({working.used},"No answer: "&{unread}&{broken},""))',
    ]
    return Formulas(row, fields, equation)


def _term(term: Term, values: dict[str, str]) -> str:
    """A level's code counts from 1."""
    return "*".join(
        one.sheet.format(x=values[one.predictor], level=(one.level or 0) + 1) for one in term.bases
    )


def _broken(
    model: Model, ties: list[Tie], values: dict[str, str], equation: Equation, working: Working, read: str
) -> list[str]:
    """For each reason that `Tie.broken` can give, a formula that gives its sentence where it holds."""
    tests: dict[str, list[str]] = {}
    for tie in ties:
        constant, *mix = model.scaling.user(tie.mix).tolist()
        sources = [
            f"({share!r})*{_term(term, values)}"
            for term, share in zip(model.design.terms, mix, strict=True)
            if set(term.predictors) <= set(tie.sources)
        ]
        own, given = (
            _term(tie.term, values),
            working.joined([repr(constant), *sources], "+", read) if sources else repr(constant),
        )
        test = f"(ABS({own}-({given}))>{tie.slack!r}+1E-9*(1+ABS({own})))"
        tests.setdefault(reason_text(model, tie_reason(tie)), []).append(test)
    return [
        f'IF({working.joined(["0", *some], "+", read)}>0,{equation.sentence(words)},"")'
        for words, some in tests.items()
    ]
