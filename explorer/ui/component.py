"""Puts the modules of `explorer.web` on the page."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from explorer.present.charts import Json

_ADAPTER = Path(__file__).with_name("adapter.js").read_text(encoding="utf-8")


def mount(module: str, payload: Json, key: str, on_message: Callable[[Json], None] | None = None) -> None:
    """Show `web/<module>`. `on_message` gets what it sends, before the next run.

    Call this inside a fragment, and a message reruns only that fragment.
    """
    answered = f"{key}-answered"

    def receive() -> None:
        message = st.session_state[key].get("message")
        if message and message["sequence"] != st.session_state.get(answered):
            st.session_state[answered] = message["sequence"]
            if on_message:
                on_message(message["body"])

    # Encoded here, a NumPy integer or a NaN raises; Streamlit would silently send the payload's repr.
    data = {"module": module, "payload": payload, "answered": st.session_state.get(answered)}
    _renderer()(
        key=key,
        data=json.dumps(data, allow_nan=False, separators=(",", ":")).encode(),
        on_message_change=receive,
    )


def chart(figure: Json, key: str, height: int = 340) -> None:
    """A still figure from `explorer.figures`."""
    mount("chart", {"figure": figure, "height": height}, key)


@st.cache_resource(show_spinner=False, scope="session")
def _renderer() -> Any:
    return st.components.v2.component("explorer", js=_ADAPTER, isolate_styles=False)
