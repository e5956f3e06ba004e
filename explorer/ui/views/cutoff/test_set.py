"""Choosing the rows that are held out, or a second file."""

from explorer.data.spec import Share
from explorer.ui import state


def open_dialog() -> None:
    state.change_spec(holdout=Share(0.3))


def show_dialog() -> None:
    pass
