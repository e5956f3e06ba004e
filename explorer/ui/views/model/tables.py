"""The Tables tab: coefficients, tests and measures of fit."""

from explorer.present.model.sections import table_blocks
from explorer.results.model import Model
from explorer.ui import state
from explorer.ui.views.model.rendering import show_blocks


def show(model: Model) -> None:
    show_blocks(*state.remember("table-blocks", None, lambda: table_blocks(model)))
