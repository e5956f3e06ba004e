"""The questions about an upload, and the answers, on screen."""

from collections.abc import Sequence

import streamlit as st

from explorer.results.model import Model
from explorer.text import count_text, counted
from explorer.ui.questions import (
    Question,
    Ways,
    changes_made,
    for_all_codes,
    open_questions,
    other_answers,
)
from explorer.ui.widgets import plain

# The kinds of question whose answer changes which cases are fitted.
_URGENT = ("shape", "code", "nil")
_MOST_LISTED = 40
_MOST_IN_SIDEBAR = 4


def show_ways_on() -> None:
    """Under a failed fit's message: the buttons for the first doubtful column that the model uses."""
    for one in _in_model("doubt")[:1]:
        _buttons("failed", one.ways)


def show_first_question() -> None:
    """Above any page, in one line: a question that could spoil every result, and the list of the rest."""
    for first in _in_model(*_URGENT)[:1]:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(plain(first.text), width="stretch")
            _buttons(f"first-{first.key}", first.ways)
            if len(questions := open_questions()) > 1:
                with st.popover(f"All {count_text(len(questions))} questions"), st.container(width=660):
                    _open_list(questions)


def show_category_codes(model: Model) -> None:
    """Asks about the first numeric predictor that looks like numbered groups, unless more is at stake."""
    if model.design.terms and not _in_model(*_URGENT):
        for one in _in_model("groups")[:1]:
            show_question(str(one.key), one.text, one.ways)


def show_questions() -> None:
    """Every open question, then every answer."""
    if questions := open_questions():
        with st.expander(counted(len(questions), "open question"), expanded=True):
            _open_list(questions)
    if answers := [*changes_made(), *other_answers()]:
        with st.expander(f"{count_text(len(answers))} settled", key="settled"):
            _list("settled", answers)


def show_changes() -> None:
    """For the sidebar: what has changed the model's rows or values."""
    made = [one for one in changes_made() if one.touches_model]
    if made:
        _list("changed", made[:_MOST_IN_SIDEBAR])
    if len(made) > _MOST_IN_SIDEBAR:
        st.caption(f"And {count_text(len(made) - _MOST_IN_SIDEBAR)} more on the Data page.")


def show_question(key: str, message: str, ways: Ways) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(plain(message), width="stretch")
        _buttons(key, ways)


def _in_model(*kinds: str) -> list[Question]:
    return [one for one in open_questions(*kinds) if one.touches_model]


def _open_list(questions: list[Question]) -> None:
    if together := for_all_codes(questions):
        _list("together", [together])
    _list("open", questions)


def _list(place: str, questions: Sequence[Question]) -> None:
    height = 190 if len(questions) > 5 else "content"
    with st.container(key=f"le-list-{place}", height=height, border=False, gap=None):  # type: ignore[arg-type]
        for one in questions[:_MOST_LISTED]:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(plain(one.text), width="stretch")
                _buttons(f"{place}-{one.key}", one.ways)
        if len(questions) > _MOST_LISTED:
            st.caption(f"And {count_text(len(questions) - _MOST_LISTED)} more.")


def _buttons(key: str, ways: Ways) -> None:
    with st.container(horizontal=True, width="content"):
        for label, action in ways.items():
            st.button(label, key=f"{key}-{label}", on_click=action)
