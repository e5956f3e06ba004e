"""The Build tab, and the edits that are stated above every tab."""

import weakref
from dataclasses import replace
from datetime import date

import pandas as pd
import streamlit as st

from explorer.analysis.model import Model
from explorer.analysis.results.comparison import compare
from explorer.analysis.results.edits import excluding, filtering, lone_cause, merging, without_level
from explorer.data.columns import kind_of, levels, numbers
from explorer.data.spec import Filter, Spec
from explorer.data.wording import counted, rows_named
from explorer.errors import InputError
from explorer.export.markup import table_html
from explorer.ui import state
from explorer.ui.views.model.parts import heading
from explorer.ui.widgets import bound, plain

_MOST_LEVELS = 500


def show_edits() -> None:
    if made := state.edits_made():
        with st.container(horizontal=True, vertical_alignment="center", key="le-chips"):
            st.caption("Your changes (click one to undo it):", width="content")
            for position, edit in enumerate(made):
                st.button(
                    f"{plain(edit.text)} ✕", f"undo-{position}", on_click=state.set_spec, args=(edit.undone,)
                )


def show_rare_level(model: Model) -> None:
    if not (
        cause := state.remember("lone-cause", None, lambda: lone_cause(model), "Finding what separates…")
    ):
        return
    pure, rows = cause
    name, level = pure.predictor, pure.level
    others = [one for one in model.design.predictor(name).levels if one != level]
    with st.container(border=True):
        st.markdown(
            "**One level alone causes the separation.** "
            + plain(
                f"{name} “{level}” has {counted(pure.rows, 'row')}, with no outcome but “{pure.outcome}”. "
            )
            + " Keep Firth’s fit, or:"
        )
        with st.container(horizontal=True):
            if len(others) > 1:
                into = st.selectbox("Level to merge it with", others, label_visibility="collapsed", width=180)
                st.button(
                    "Merge it with this level",
                    on_click=state.set_spec,
                    args=(merging(model.spec, name, [into, level]),),
                )
            st.button("Filter it out", on_click=lambda: state.set_spec(without_level(model, name, level)))
            if len(rows) <= 5:
                st.button(
                    f"Leave out {rows_named(rows)}",
                    on_click=state.set_spec,
                    args=(excluding(model.spec, rows),),
                )


def show(model: Model) -> None:
    comparison = st.container()
    tools = ((_interaction, _shape, _method), (_merge, _filter, _leave_out))
    for place, title, group in zip(st.columns(2), ("Terms", "Levels and rows"), tools, strict=True):
        with place.container(border=True, height="stretch"):
            heading(title)
            for tool in group:
                with st.container(horizontal=True, vertical_alignment="bottom"):
                    tool(model)
    with comparison:
        _comparison(model)


def _offer(label: str, spec: Spec | None, now: Spec) -> None:
    """A button for an edit, disabled while the edit is incomplete or already made."""
    st.button(label, on_click=state.set_spec, args=(spec,), disabled=spec in (None, now), width=92)


def _interaction(model: Model) -> None:
    spec, names = model.spec, list(model.spec.predictors)
    why = "Lets the effect of one predictor depend on another."
    first = st.selectbox("Interaction of", names, help=why)
    free = [one for one in names if one != first and {first, one} not in map(set, spec.interactions)]
    second = st.selectbox("With", free, placeholder="No other predictor", disabled=not free)
    _offer("Add", replace(spec, interactions=(*spec.interactions, (first, second))) if free else None, spec)


def _shape(model: Model) -> None:
    spec, names = model.spec, [one.name for one in model.sample.predictors if not one.levels]
    why = (
        "A square lets the log-odds rise and then fall. A logarithm suits values above zero with a long tail."
    )
    name = st.selectbox(
        "Bend the line of", names, help=why, placeholder="No numeric predictor", disabled=not names
    )
    kinds = {"square": "Its square"} | (
        {"log": "Its logarithm"} if names and model.sample.values[name].min() > 0 else {}
    )
    kind = st.selectbox("Using", list(kinds), format_func=kinds.__getitem__, disabled=not names)
    shapes = tuple((dict(spec.transforms) | {name: kind}).items())
    _offer("Bend", replace(spec, transforms=shapes) if names else None, spec)  # type: ignore[arg-type]


def _method(model: Model) -> None:
    forced = model.separation != "none"
    bound(
        st.toggle,
        "Use Firth’s method",
        forced or model.spec.method == "firth",
        lambda on: state.change_spec(method="firth" if on else "auto"),
        "firth",
        disabled=forced,
        help="Lessens the bias of small samples. Under separation it is always used.",
    )


def _merge(model: Model) -> None:
    found = {one.name: one.levels for one in model.sample.predictors if len(one.levels) > 2}
    name = st.selectbox(
        "Merge levels of", list(found), placeholder="None has three levels", disabled=not found
    )
    offered = found.get(name, ())
    chosen = st.multiselect(
        "Levels to merge", offered, placeholder="Two or more", disabled=not found, select_all=False
    )
    _offer("Merge", merging(model.spec, name, chosen) if 1 < len(chosen) < len(offered) else None, model.spec)


def _filter(model: Model) -> None:
    spec = model.spec
    name = st.selectbox("Filter by", list(model.frame.columns), None, placeholder="A column")
    rule = None
    if name is None:
        st.multiselect("Keep", [], placeholder="Its values", disabled=True)
    elif kind_of(model.frame[name]) == "category" or name in spec.categorical:
        offered = state.about_table("filter-levels", name, lambda frame: list(levels(frame[name]).counts()))
        if len(offered) > _MOST_LEVELS:
            st.caption(f"It has over {_MOST_LEVELS} values, too many to choose from.")
        elif kept := st.multiselect("Keep", offered, placeholder="Its values", select_all=False):
            rule = Filter(name, tuple(kept))
    elif (ends := _ends(model.frame[name])) != (None, None):
        rule = Filter(name, None, *ends)
    _offer("Filter", filtering(spec, rule) if rule else None, spec)


def _ends(series: pd.Series) -> tuple[float | None, float | None]:
    def end(label: str, time: pd.Timedelta) -> float | None:
        key = f"filter-{label}-{series.name}"
        if kind_of(series) != "date":
            return st.number_input(label, value=None, format="%g", placeholder="Any", key=key, width=90)
        day = st.date_input(label, None, date(1700, 1, 1), date(2200, 1, 1), key=key)
        return float(numbers(pd.Series([pd.Timestamp(day) + time]))[0]) if day else None

    return end("From", pd.Timedelta(0)), end("To", pd.Timedelta(days=1, seconds=-1))


def _leave_out(model: Model) -> None:
    why = "The row’s number in the file. The Checks tab lists the most influential."
    row = st.number_input("Leave out row", 1, value=None, help=why, placeholder="Its number")
    used = row is not None and row in model.sample.row_numbers
    _offer("Leave out", excluding(model.spec, [row]) if row and used else None, model.spec)
    if row is not None and not used and row not in model.spec.excluded:
        st.caption(f"Row {row} is not in use.", width="content")


def _comparison(model: Model) -> None:
    def pin(spec: Spec | None) -> None:
        # A weak reference, so that a pin never keeps a replaced table in memory.
        st.session_state.pinned = spec and (weakref.ref(state.table()), spec)

    table, pinned = st.session_state.get("pinned") or (lambda: None, None)
    pinned = pinned if table() is state.table() else None
    with st.container(horizontal=True, vertical_alignment="center"):
        if pinned is None:
            heading(
                "Compare models",
                "Pin this model, then change it here or in the sidebar to see which is better.",
            )
        else:
            heading("Compare models", "Pinned. Now change the model." if pinned == model.spec else "")
            st.button("Unpin", on_click=pin, args=(None,))
        st.button("Pin this model", on_click=pin, args=(model.spec,), disabled=pinned == model.spec)
    if pinned is None or pinned == model.spec:
        return
    try:
        found = state.remember(
            "comparison", pinned, lambda: compare(pinned, model), "Comparing on the same rows…"
        )
    except InputError as error:
        st.warning(plain(error))
        return
    st.markdown(f"**{plain(found.verdict)}**  \n{plain(' '.join(found.notes))}")
    st.html(table_html(found.table(), "Comparison", words=(0, 1)))
