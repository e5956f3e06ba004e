"""The Build tab: tools that change the model."""

from dataclasses import replace
from datetime import date

import pandas as pd
import streamlit as st

from explorer.data.columns import kind_of, levels, numbers
from explorer.data.spec import Filter, Spec
from explorer.data.terms import TRANSFORMS, transforms_for
from explorer.results.model import Model
from explorer.ui import state
from explorer.ui.views.model.comparing import show_comparison
from explorer.ui.views.model.parts import heading
from explorer.ui.widgets import plain
from explorer.workspace.edits import excluding, filtering, merging

_MOST_LEVELS = 500
# The reader takes this text for missing, so no level has it.
_BLANK = "(blank)"


def show(model: Model) -> None:
    comparison = st.container()
    tools = ((_interaction, _shape), (_merge, _filter, _leave_out))
    for place, title, group in zip(st.columns(2), ("Terms", "Levels and rows"), tools, strict=True):
        with place.container(border=True, height="stretch"):
            heading(title)
            for tool in group:
                with st.container(horizontal=True, vertical_alignment="bottom"):
                    tool(model)
    with comparison:
        show_comparison(model)


def _offer(label: str, spec: Spec | None, now: Spec) -> None:
    """A button for an edit, disabled while the edit is incomplete or already made."""
    st.button(label, on_click=state.set_spec, args=(spec,), disabled=spec in (None, now), width=92)


def _interaction(model: Model) -> None:
    spec, names = model.spec, list(model.spec.predictors)
    why = "Lets the effect of one predictor depend on another."
    first = st.selectbox("Interaction of", names, format_func=spec.name_of, help=why)
    free = [one for one in names if one != first and {first, one} not in map(set, spec.interactions)]
    second = st.selectbox(
        "With", free, format_func=spec.name_of, placeholder="No other predictor", disabled=not free
    )
    _offer("Add", replace(spec, interactions=(*spec.interactions, (first, second))) if free else None, spec)


def _shape(model: Model) -> None:
    spec, names = model.spec, [one.column for one in model.sample.predictors if not one.levels]
    why = (
        "A spline lets the data choose the bend. A square lets the log-odds rise and then fall. "
        "A logarithm suits values above zero with a long tail."
    )
    name = st.selectbox(
        "Bend the line of",
        names,
        format_func=spec.name_of,
        help=why,
        placeholder="No numeric predictor",
        disabled=not names,
    )
    offered = transforms_for(model.sample.values[spec.name_of(name)]) if names else TRANSFORMS
    kinds = {
        key: f"Its {kind.noun}" for key, kind in sorted(offered.items(), key=lambda one: one[0] != "spline")
    }
    kind = st.selectbox("Using", list(kinds), format_func=kinds.__getitem__, disabled=not names)
    shapes = tuple((dict(spec.transforms) | {name: kind}).items())
    _offer("Bend", replace(spec, transforms=shapes) if names else None, spec)  # type: ignore[arg-type]


def _merge(model: Model) -> None:
    found = {one.column: one.levels for one in model.sample.predictors if len(one.levels) > 2}
    name = st.selectbox(
        "Merge levels of",
        list(found),
        format_func=model.spec.name_of,
        placeholder="None has three levels",
        disabled=not found,
    )
    offered = found.get(name, ())
    chosen = st.multiselect(
        "Levels to merge", offered, placeholder="Two or more", disabled=not found, select_all=False
    )
    _offer("Merge", merging(model.spec, name, chosen) if 1 < len(chosen) < len(offered) else None, model.spec)


def _filter(model: Model) -> None:
    spec, place = model.spec, st.container()
    with place.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(
            "Filter by", list(model.frame.columns), None, spec.name_of, placeholder="A column"
        )
        rule = None
        if name is None:
            st.multiselect("Keep", [], placeholder="Its values", disabled=True)
        elif kind_of(model.frame[name]) == "category" or name in spec.categorical:
            rule = _kept_levels(model.frame[name], name)
        else:
            ends = _ends(model.frame[name])
            # A row without one of the model's own columns is left out whatever the filter says.
            spare = name not in {spec.outcome, spec.size_column, *spec.predictors} - set(spec.keep_missing)
            asked = f"Keep rows where {plain(spec.name_of(name))} is blank"
            blank = spare and model.frame[name].hasnans and place.checkbox(asked)
            rule = None if ends == (None, None) else Filter(name, None, *ends, blank=blank)
        _offer("Filter", filtering(spec, rule) if rule else None, spec)


def _kept_levels(series: pd.Series, name: str) -> Filter | None:
    found = state.about_table("filter-levels", name, lambda frame: list(levels(frame[name]).counts()))
    if len(found) > _MOST_LEVELS:
        st.caption(f"It has over {_MOST_LEVELS} values, too many to choose from.")
        return None
    offered = [*found, _BLANK] if series.hasnans else found
    kept = st.multiselect("Keep", offered, placeholder="Its values", select_all=False)
    return Filter(name, tuple(one for one in kept if one != _BLANK), blank=_BLANK in kept) if kept else None


def _ends(series: pd.Series) -> tuple[float | None, float | None]:
    def end(label: str, time: pd.Timedelta) -> float | None:
        key = f"filter-{label}-{series.name}"
        if kind_of(series) != "date":
            return st.number_input(label, value=None, format="%g", placeholder="Any", key=key, width=92)
        day = st.date_input(label, None, date(1700, 1, 1), date(2200, 1, 1), key=key)
        return float(numbers(pd.Series([pd.Timestamp(day) + time]))[0]) if day else None

    return end("From", pd.Timedelta(0)), end("To", pd.Timedelta(days=1, seconds=-1))


def _leave_out(model: Model) -> None:
    why = "The row’s number in the file, where the header counts too. The Checks tab lists the most influential."
    row = st.number_input("Leave out row", 1, value=None, help=why, placeholder="Its number")
    used = row is not None and row in model.sample.row_numbers
    _offer("Leave out", excluding(model.spec, [row]) if row and used else None, model.spec)
    if row is not None and not used and row not in model.spec.excluded:
        st.caption(f"Row {row} is not in use.", width="content")
