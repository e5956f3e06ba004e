"""Each check as a card, for the Model page and the report alike."""

from dataclasses import dataclass, replace

from explorer.present.calibration_chart import FEWEST_UNNAMED, calibration_figure
from explorer.present.captions import captioned, cutoff_caption, model_caption
from explorer.present.charts import Json
from explorer.present.checks import Checks, run_checks
from explorer.present.checks import pictures as figures
from explorer.present.checks.interactions import cells_of
from explorer.present.checks.linearity import groups_along
from explorer.present.checks.verdict import STATUS_WORDS, Verdict
from explorer.present.model.blocks import Beside, Block, Figure, Heading, Prose
from explorer.results.model import Model
from explorer.stats.grouping import Groups

TITLES = {
    "calibration": "Calibration",
    "linearity": "Linearity",
    "interactions": "Interactions",
    "collinearity": "Collinearity",
    "influence": "Influential rows",
    "size": "Sample size",
}


@dataclass(frozen=True)
class Card:
    """The `caption` goes under the figure. Everything is plain text."""

    title: str
    verdict: Verdict
    caption: str
    figure: Json | None = None
    height: int = 340


def card_of(
    model: Model, checks: Checks, name: str, cutoff: float, points: bool = True, along: str | None = None
) -> Card:
    """Without `points`, nothing names a row or gives its values. Linearity is drawn `along` a predictor."""
    card, stated = _card(model, checks, name, points, along), cutoff_caption(cutoff) * (name == "calibration")
    return replace(card, figure=card.figure and captioned(card.figure, model_caption(model), stated))


def _card(model: Model, checks: Checks, name: str, points: bool, along: str | None) -> Card:
    check = getattr(checks, name)
    card = Card(TITLES[name], check.verdict, check.note)

    def dots(groups: Groups, drawn: Json, where: str) -> Card:
        if not points and groups.sizes.min() < FEWEST_UNNAMED:
            return card
        caption = f"Each dot is a group of cases, and should lie near {where}. {card.caption}"
        return replace(card, figure=drawn, caption=caption)

    def bars(drawn: Json) -> Card:
        return replace(card, figure=drawn, height=figures.rows_height(drawn))

    if name == "calibration" and (groups := checks.calibration.groups):
        return dots(groups, calibration_figure(groups), "the line")
    if name == "linearity" and checks.linearity.predictors:
        predictor = model.design.predictor(along or checks.linearity.predictors[0])
        groups = groups_along(model, predictor.name)
        return dots(groups, figures.linearity_figure(predictor, groups), "the line")
    if name == "interactions" and checks.interactions.pair:
        names, cells = cells_of(model, checks.interactions.pair)
        if names:
            drawn = figures.interaction_figure(checks.interactions.pair, names, cells)
            return replace(dots(cells, drawn, "the model’s mark"), height=30 + figures.rows_height(drawn))
    if name == "collinearity" and len(checks.collinearity.factors):
        return bars(figures.inflation_figure(checks.collinearity))
    if name == "influence" and checks.influence.unnamed:
        if not points:
            return replace(card, verdict=checks.influence.unnamed, caption="")
        return bars(figures.influence_figure(checks.influence.shifts))
    if name == "size" and checks.size.ample:
        return bars(figures.size_figure(checks.size, [model.sample.event, model.sample.non_event]))
    return card


def check_blocks(model: Model, cutoff: float, points: bool) -> list[Block]:
    """Every card at once, for a report."""

    def tile(card: Card) -> list[Block]:
        heading = Heading(f"{card.title}: {STATUS_WORDS[card.verdict.status].lower()}", card.verdict.text)
        return [heading, *([Figure(card.figure, card.height)] if card.figure else []), Prose(card.caption)]

    checks = run_checks(model)
    return [
        Beside([tile(card_of(model, checks, name, cutoff, points)) for name in TITLES]),
    ]
