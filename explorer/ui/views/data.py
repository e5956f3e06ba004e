"""The Data page: what is in the table, and how was it read?"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from explorer.data.columns import kind_of, levels
from explorer.data.describe import describe
from explorer.data.design import MAX_TERMS
from explorer.data.examples import EXAMPLES
from explorer.data.guess import with_shape
from explorer.data.reading import ENCODINGS, SEPARATORS
from explorer.data.shapes import cases_in
from explorer.data.spec import Shape, Spec
from explorer.data.table import Reading, Table
from explorer.errors import InputError
from explorer.text import counted
from explorer.ui import question_boxes, state, uploads
from explorer.ui.grids import fitting_height, show_rows
from explorer.ui.rows_left_out import show_left_out
from explorer.ui.tab import Refused
from explorer.ui.uploads import missing_codes, set_kind, set_missing_codes
from explorer.ui.widgets import bound, plain
from explorer.workspace.edits import with_reference
from explorer.workspace.saved import is_saved

_MARKS = {".": "Point", ",": "Comma"}
_SHAPES: dict[Shape | None, str] = {
    None: "One case",
    "trials": "Events out of trials",
    "non_events": "Events beside non-events",
    "counts": "A count of like cases",
}


def show() -> None:
    scene, refused = state.scene(), state.tab().notice
    if (
        scene.source == "Upload"
        and isinstance(refused, Refused)
        and (file := refused.file)
        and not is_saved(file)
    ):
        with st.expander(f"Try other settings for {plain(file.name)}"):
            tried = file.options
            shown = Reading(
                "text", None, None, tried.header_row, tried.separator, tried.encoding, tried.decimal
            )
            _layout_controls("retry", shown, partial(uploads.retry, file))
    frame = state.table().frame
    upload = state.shown_upload()
    name = upload.file.name if upload else EXAMPLES[scene.example].title if scene.example else "Your drawing"
    st.markdown(f"**{plain(name)}**: {counted(len(frame), 'row')}, {counted(frame.shape[1], 'column')}")
    if upload:
        question_boxes.show_questions()
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _tables(frame)
    with right:
        if upload:
            _reading(state.table())
        if scene.source != "Draw":
            _column_editor(frame, upload is not None)
        if upload:
            _shape()
            st.button("Start afresh", on_click=uploads.start_afresh, help="Drop every choice for this file.")


def _tables(frame: pd.DataFrame) -> None:
    preview, columns, left_out = st.tabs(
        ["Preview", "Columns", "Rows left out"], key="data-tab", on_change="rerun"
    )
    if preview.open:
        with preview:
            show_rows(state.table().original, "The table as it was read")
    elif columns.open:
        codes = state.scene().spec.categorical
        summary = state.about_table("columns", codes, lambda table: describe(table, codes))
        columns.dataframe(
            summary, hide_index=True, height=fitting_height(summary), alt="Each column’s kind and range"
        )
    else:
        with left_out:
            show_left_out()


def _reading(table: Table) -> None:
    st.markdown("**How it was read**")
    with st.container(height=190 if len(table.notes) > 4 else "content", border=False):
        st.caption(
            "\n".join(f"- {plain(note)}" for note in table.notes[:200])
            or "Nothing was skipped, merged or assumed."
        )
        if len(table.notes) > 200:
            st.text("\n".join(table.notes[200:]))
    if table.reading.kind in ("text", "workbook"):
        _layout_controls("reading", table.reading, uploads.reread)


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


def _column_editor(frame: pd.DataFrame, rereadable: bool) -> None:
    spec, names = state.scene().spec, list(frame.columns)
    chosen = st.session_state.get("edited_column")
    name = chosen if chosen in names else next(iter(spec.predictors), names[0])
    st.markdown("**Change a column**")
    with st.grid(2):
        bound(
            st.selectbox,
            "Column",
            name,
            lambda new: st.session_state.update(edited_column=new),
            "column",
            options=names,
        )
        natural = kind_of(frame[name])
        is_category = natural == "category" or name in spec.categorical
        kinds = {True: "Date" if natural == "date" else "Number", False: "Category"}
        look = {"options": list(kinds), "format_func": kinds.get, "required": True, "width": "stretch"}
        fixed = natural == "category" and not rereadable
        bound(
            st.segmented_control,
            "Kind",
            not is_category,
            partial(set_kind, name),
            "kind",
            disabled=fixed,
            **look,
        )
        if is_category and name != spec.outcome:
            _reference(name)
        if rereadable:
            codes = list(missing_codes(name))
            look = {"options": codes, "accept_new_options": True, "placeholder": "Such as 999"}
            bound(
                st.multiselect,
                "Codes for missing",
                codes,
                partial(set_missing_codes, name),
                "codes",
                **look,
            )


def _reference(name: str) -> None:
    """The model's own levels, as merged and filtered; or the column's, if the model does not use it."""

    def listing(frame: pd.DataFrame) -> tuple[list[str], str | None]:
        own = levels(frame[name])
        return list(own.counts())[:MAX_TERMS], own.default_reference()

    found, level = state.about_table("levels", name, listing)
    level = dict(state.scene().spec.reference).get(name, level)
    with suppress(InputError):
        for one in state.model().sample.predictors:
            found, level = (
                (list(one.levels), one.reference)
                if one.column == name and not one.is_indicator
                else (found, level)
            )
    bound(
        st.selectbox,
        "Reference level",
        level if level in found else None,
        lambda level: state.set_spec(with_reference(state.scene().spec, name, level)),
        "reference",
        options=found,
        help="The other levels are compared with this one.",
    )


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
        "**Each row is**",
        next(label for label, other in shapes.items() if other.shape == spec.shape),
        lambda label: state.set_spec(shapes[label]),
        "shape",
        options=list(shapes),
        help="Choose its columns in the sidebar.",
    )
