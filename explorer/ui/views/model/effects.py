"""The Effects tab: sentences and pictures."""

from explorer.present.model.sections import effect_blocks
from explorer.results.model import Model
from explorer.ui import state
from explorer.ui.views.model.parts import typical_values
from explorer.ui.views.model.rendering import show_blocks


def show(model: Model) -> None:
    show_blocks(*state.remember("effect-blocks", None, lambda: effect_blocks(typical_values(model))))
