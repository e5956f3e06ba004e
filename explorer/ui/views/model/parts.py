"""What the page's tabs share: headings, tables, and slow work that shows its progress."""

from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

from explorer.export.markup import heading_html
from explorer.results.model import Model
from explorer.results.typical_values import TypicalValues, typical_values_of
from explorer.ui import state

T = TypeVar("T")


def typical_values(model: Model) -> TypicalValues:
    return state.remember(
        "typical_values", None, lambda: typical_values_of(model), "Summarising the predictors…"
    )


def heading(title: str, note: str = "") -> None:
    st.html(heading_html(title, note))


def paged(items: Sequence[T], size: int, noun: str) -> tuple[int, Sequence[T]]:
    """The first position and the items of the chosen page. A short list needs no choice."""
    if len(items) <= size:
        return 0, items
    start = st.selectbox(
        f"{noun} shown",
        range(0, len(items), size),
        format_func=lambda first: f"{noun} {first + 1} to {min(first + size, len(items))} of {len(items)}",
        label_visibility="collapsed",
        width=260,
    )
    return start, items[start : start + size]
