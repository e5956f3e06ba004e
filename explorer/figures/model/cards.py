"""Each check as a card, for the Model page and the report alike."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis.folds import Validation
from explorer.analysis.model import Model
from explorer.analysis.results import checks
from explorer.analysis.results.checks import Bend, Verdict
from explorer.analysis.results.phrases import p_phrase
from explorer.figures.base import Json
from explorer.figures.model import checks as figures


@dataclass(frozen=True)
class Card:
    """The `caption` goes under the figure. Everything is plain text."""

    title: str
    verdict: Verdict
    figure: Json | None = None
    caption: str = ""
    height: int = 250


def calibration_card(model: Model, validation: Validation | str) -> Card:
    title, note = "Calibration", checks.hosmer_lemeshow_note(model)
    if isinstance(validation, str):
        return Card(title, Verdict("skipped", validation), caption=note)
    found = checks.calibration(validation)
    caption = f"Cross-validated: slope 1 and intercept 0 are ideal. {note}"
    return Card(title, found.verdict, figures.calibration_figure(found), caption)


def linearity_card(model: Model, bends: list[Bend], shown: Bend | None) -> Card:
    title, verdict = "Linearity of the log-odds", checks.linearity_verdict(model, bends)
    if shown is None:
        return Card(title, verdict)
    test = f" Test for a bend: {p_phrase(shown.test.p_value)}." if shown.test.df else ""
    caption = f"Each dot is a group of cases, and should lie near the line.{test}"
    return Card(title, verdict, figures.linearity_figure(shown), caption)


def collinearity_card(model: Model) -> Card:
    factors = checks.inflation(model)
    title, verdict = "Collinearity", checks.collinearity_verdict(factors)
    if len(factors) < 2:
        return Card(title, verdict)
    caption = f"1 means unrelated to the other predictors. Over {checks.HIGH_VIF}, an estimate is unsteady."
    return Card(title, verdict, figures.inflation_figure(factors), caption, figures.bars_height(len(factors)))


def influence_card(model: Model, distances: pd.Series, name_rows: bool = True) -> Card:
    title, verdict = "Influential rows", checks.influence_verdict(distances, name_rows)
    if not name_rows:
        return Card(title, verdict)
    caption = f"How far the fit would move without the case. Over {checks.HIGH_COOK} deserves a look."
    if model.cases.trials is not None:
        caption += " It is for one case of the row; R’s, for the whole row, differs."
    height = figures.bars_height(len(distances))
    return Card(title, verdict, figures.influence_figure(distances), caption, height)


def size_card(model: Model) -> Card:
    caption = (
        f"The line marks {checks.EVENTS_PER_TERM} cases per term, a rule of thumb for the rarer outcome."
    )
    verdict, figure = checks.size_verdict(model), figures.size_figure(model)
    return Card("Events per term", verdict, figure, caption, figures.bars_height(2))
