"""Widgets that show a stored value and report a change, and text that stays text."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st


def bound(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    on_change: Callable[[Any], None],
    key: str,
    **options: Any,
) -> None:
    """A widget that always shows `value`, so that it can never hold a stale choice of its own.

    Call as `bound(st.selectbox, "Outcome", spec.outcome, pick, key="outcome", options=names)`.
    """
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=lambda: on_change(st.session_state[key]), **options)


def plain(text: object) -> str:
    """Text for anywhere that Streamlit reads Markdown: labels, captions, messages, radio options.

    A word joiner after each colon, dot and at sign also stops shortcodes and bare links, which are
    found after the backslashes are gone.
    """
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(str(text).split()))
    return re.sub(r"(\\:|\\@|www\\\.)(?=\S)", "\\1\u2060", escaped, flags=re.IGNORECASE)
