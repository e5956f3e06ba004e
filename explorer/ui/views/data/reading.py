"""How a file was read, and the ways to read it otherwise."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from explorer.data.guess import with_shape
from explorer.data.reading import ENCODINGS, SEPARATORS
from explorer.data.shapes import cases_in
from explorer.data.spec import Shape, Spec
from explorer.data.table import Reading
from explorer.text import counted
from explorer.ui import state, uploads
from explorer.ui.tab import Refused
from explorer.ui.widgets import bound, plain
from explorer.workspace.saved import is_saved

_MARKS = {".": "Point", ",": "Comma"}
_SHAPES: dict[Shape | None, str] = {
    None: "One case",
    "trials": "Events out of trials",
    "non_events": "Events beside non-events",
    "counts": "A count of like cases",
}


def show_retry() -> None:
    """For a file that was refused."""
    scene, refused = state.scene(), state.tab().notice
    if (
        scene.source == "Upload"
        and isinstance(refused, Refused)
        and (file := refused.file)
        and file.content
        and not is_saved(file)
    ):
        with st.expander(f"Try other settings for {plain(file.name)}"):
            tried = file.options
            shown = Reading(
                "text", None, None, tried.header_row, tried.separator, tried.encoding, tried.decimal
            )
            _layout_controls("retry", shown, partial(uploads.retry, file))


def show_reading() -> None:
    table = state.table()
    notes, controls = st.columns(2, gap="large")
    with notes, st.container(height=400 if len(table.notes) > 12 else "content", border=False):
        st.markdown(
            "\n".join(f"- {plain(note)}" for note in table.notes[:200])
            or "Nothing was skipped, merged or assumed."
        )
        if len(table.notes) > 200:
            st.text("\n".join(table.notes[200:]))
    with controls:
        if table.reading.kind in ("text", "workbook"):
            _layout_controls("reading", table.reading, uploads.reread)
        _shape()
        st.button("Start afresh", on_click=uploads.start_afresh, help="Drop every choice for this file.")


def _layout_controls(key: str, shown: Reading, change: Callable[..., None]) -> None:
    def control(widget: Any, label: str, field: str, **more: Any) -> None:
        value = getattr(shown, field)
        if "options" in more and value is not None:
            more["options"] = list(dict.fromkeys([*more["options"], value]))
        bound(
            widget,
            label,
            value,
            lambda new: change(**{field: new}),
            f"{key}-{field}",
            placeholder="Automatic",
            **more,
        )

    with st.grid(2):
        if shown.sheets:
            control(st.selectbox, "Sheet", "sheet", options=shown.sheets)
        control(
            st.number_input,
            "Header row",
            "header_row",
            min_value=0,
            step=1,
            help="0 if the file has no header.",
        )
        if shown.kind == "text":
            names = {"options": SEPARATORS, "format_func": lambda mark: SEPARATORS.get(mark, mark)}
            control(st.selectbox, "Separator", "separator", **names)
        if shown.kind == "text" or shown.encoding:
            control(st.selectbox, "Encoding", "encoding", options=ENCODINGS)
        if shown.kind == "text" or shown.decimal:
            control(st.selectbox, "Decimal mark", "decimal", options=_MARKS, format_func=_MARKS.get)


def _shape() -> None:
    spec = state.scene().spec

    def possible(frame: pd.DataFrame) -> dict[str, Spec]:
        found = {}
        for shape, name in _SHAPES.items():
            if other := with_shape(frame, spec, shape):
                cases = cases_in(frame, other)
                found[name if cases is None else f"{name} ({counted(cases, 'case')})"] = other
        return found

    shapes = state.about_table("shapes", spec, possible)
    bound(
        st.selectbox,
        "Each row is",
        next(label for label, other in shapes.items() if other.shape == spec.shape),
        lambda label: state.set_spec(shapes[label]),
        "shape",
        options=list(shapes),
        help="Choose its columns in the sidebar.",
    )
