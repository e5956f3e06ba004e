"""Optimism: the model's figures on its own cases, beside those to expect on new ones."""

import math

import pandas as pd

from explorer.present.model.blocks import Block, Heading, Prose, Table
from explorer.results.model import Model
from explorer.results.optimism import REPEATS, Optimism, is_small
from explorer.text import count_text, counted, fixed, number, ratio_text, whole_percent

TITLE = "Optimism"
QUESTION = "How much of its AUC, calibration and Brier score would hold on new cases?"
WHY_ASK = (
    f"This refits the model {REPEATS} times, which may take a while. It then goes into the report as well."
)

_MEASURES = {
    "auc": ("AUC", ratio_text),
    "calibration_slope": ("Calibration slope", lambda slope: fixed(slope, 2)),
    "brier": ("Brier score", number),
}
_KEY = (
    "A higher AUC and a lower Brier score are better. A slope of 1 is ideal, and under 1 the probabilities "
    "are too extreme."
)
# A slope that is this near 1, or this uncertain, is not put into words.
_NEAR, _ROUGH = 0.1, 0.05
_QUICK_ROWS = 20_000


def is_quick(model: Model) -> bool:
    """Whether it is worked out unasked. Under a penalty, every resample needs a path or a search for Firth's peak."""
    return is_small(model) and model.cases.rows <= _QUICK_ROWS and not model.estimator.penalised


def optimism_blocks(model: Model, found: Optimism) -> list[Block]:
    return [Heading(TITLE, finding(model, found)), optimism_table(found), Prose(method(model, found))]


def optimism_table(found: Optimism) -> Table:
    numbers = pd.DataFrame({"apparent": found.apparent, "corrected": found.corrected})

    def text(name: str, value: float) -> str:
        return "undefined" if math.isnan(value) else _MEASURES[name][1](value)

    return Table(
        "optimism",
        numbers,
        lambda row: {
            "Measure": _MEASURES[row.Index][0],
            "On its own cases": text(row.Index, row.apparent),
            "Expected on new cases": text(row.Index, row.corrected),
        },
        footnote=_KEY,
    )


def finding(model: Model, found: Optimism) -> str:
    own, auc, slope = found.apparent["auc"], found["auc"], found["calibration_slope"]
    if math.isnan(auc):
        return "Most resamples hold only one outcome, so there is nothing to go by."
    if model.separation == "complete":
        return (
            "The classes are split perfectly in every resample too, so new cases may do much worse than this."
        )
    if round(auc, 3) <= 0.5:
        return "On new cases, expect it to do no better than guessing."
    if round(own, 3) - round(auc, 3) < 0.0095:
        said = f"On new cases, expect about the same AUC: {ratio_text(auc)}."
    else:
        said = f"On new cases, expect an AUC of about {ratio_text(auc)}, not {ratio_text(own)}."
    if not found.errors["calibration_slope"] < _ROUGH or not slope > 0:
        return said
    if round(slope, 2) < 1 - _NEAR:
        return f"{said} Its probabilities are too extreme: expect effects about {whole_percent(1 - slope)} weaker."
    if round(slope, 2) > 1 + _NEAR and model.estimator.penalised:
        return f"{said} The penalty makes its probabilities too cautious."
    return said


def method(model: Model, found: Optimism) -> str:
    again = ", with its penalty chosen again," * bool(model.shrunk and model.shrunk.rule)
    said = [
        f"Harrell’s bootstrap: the model was refitted{again} to {counted(found.repeats, 'resample')} of its "
        "cases. How much better each refit did on its resample than on all the cases is taken off."
    ]
    troubles = {
        "separated the classes and got Firth’s fit": found.separated,
        "lacked a level or a term and went without it": found.incomplete,
        "held one outcome alone and had to be left out": found.of_one_class,
        "gave no slope": found.used["auc"] - found.used["calibration_slope"],
    }
    if counts := [f"{count_text(count)} {what}" for what, count in troubles.items() if count]:
        said.append(f"Of the resamples, {'; '.join(counts)}.")
    if (error := found.errors["calibration_slope"]) >= _ROUGH and not math.isnan(found["calibration_slope"]):
        said.append(f"The slope is rough: other resamples could move it by {number(2 * error, 1)}.")
    return " ".join(said)
