"""Puts the modules of `explorer.web` on the page."""

import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NotRequired, TypeVar

import streamlit as st
from pydantic_core import from_json, to_json
from typing_extensions import TypedDict

from explorer.present.charts import ChartPayload, Json
from explorer.workspace.stored import adapter

Message = TypeVar("Message")


class Envelope(TypedDict):
    """From the adapter, which holds back the next message until this one's `sequence` is answered."""

    sequence: int
    body: Any
    tries: NotRequired[int]


class Delivery(TypedDict):
    """To the adapter."""

    module: str
    payload: Any
    answered: int | None


def mount(
    module: str,
    payload: Mapping[str, object],
    key: str,
    on_message: Callable[[Message], None] | None = None,
    accepts: type[Message] | None = None,
) -> None:
    """Show `web/<module>`. `on_message` gets what it sends, before the next run, if that fits the type it `accepts`.

    Call this inside a fragment, and a message reruns only that fragment.
    """
    answered = f"{key}-answered"

    def receive() -> None:
        sent = st.session_state[key].get("message")
        sent = sent and validated(Envelope, sent)
        if sent and sent["sequence"] != st.session_state.get(answered):
            st.session_state[answered] = sent["sequence"]  # even a bad one, or the next would wait behind it
            if on_message and (message := validated(accepts, sent["body"])) is not None:
                on_message(message)

    data = Delivery(module=module, payload=payload, answered=st.session_state.get(answered))
    script_component("adapter")(key=key, data=encoded(data), on_message_change=receive)


def encoded(data: object) -> bytes:
    """JSON, several times as fast as `json` writes it. A NumPy integer or a NaN raises ValueError.

    Left to encode those itself, Streamlit would silently send the payload's repr.
    """
    text = to_json(data)
    if b"NaN" in text or b"Infinity" in text:  # which may be only someone's words
        from_json(text, allow_inf_nan=False)
    return text


def chart(figure: Json, key: str, height: int = 340) -> None:
    """A still figure."""
    mount("chart", ChartPayload(figure=figure, height=height), key)


def validated(kind: Any, value: object) -> Any:
    """None unless a value from the browser is of this kind."""
    try:
        return adapter(kind).validate_python([value])[0]
    except ValueError as error:
        logging.getLogger(__name__).warning("Dropped a message from the browser: %s", error)
        return None


@st.cache_resource(show_spinner=False, scope="session")
def script_component(name: str) -> Any:
    """The Streamlit component whose script is `<name>.js` in this folder."""
    script = Path(__file__).with_name(f"{name}.js").read_text(encoding="utf-8")
    return st.components.v2.component(name, js=script, isolate_styles=False)
