"""Widgets that show a stored value and report a change, and text that stays text."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

_INSIDE_A_PATTERN = re.compile(
    r"(?<=[^:\s])(?=:|@)(?!: )|(?<=:[\w+-])|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", re.I
)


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
    # The browser keeps a chosen option's old text until the value is set again.
    name = options.get("format_func", str)
    texts = [name(one) for one in (value if isinstance(value, list) else [value]) if one is not None]
    if key not in st.session_state or (st.session_state[key], st.session_state.get(f"{key}-texts")) != (
        value,
        texts,
    ):
        st.session_state[key], st.session_state[f"{key}-texts"] = value, texts
    widget(label, key=key, on_change=lambda: on_change(st.session_state[key]), **options)


def say(text: str, duration: int | str) -> None:
    """A passing message. It outlasts a run that is cut short."""
    st.session_state.said = text, duration


def show_said() -> None:
    if said := st.session_state.pop("said", None):
        st.toast(plain(said[0]), duration=said[1])


def plain(text: object) -> str:
    """Text for anywhere that Streamlit reads Markdown: labels, captions, messages, radio options.

    Bare links, emoji codes and arrows are found after the backslashes are gone, so an empty span goes
    into the middle of each; it adds nothing to the text.
    """
    pieces = _INSIDE_A_PATTERN.split(" ".join(str(text).split()))
    return ":gray[]".join(re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", piece) for piece in pieces)
