"""The dialog that chooses a test set. What is chosen in it is a draft until it is applied, as one step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from explorer.data.columns import as_date, kind_of
from explorer.data.holdout import CHANGE_IT, NO_SHARE_OF_COUNTS, from_day, late_start, splitting_values
from explorer.data.reading.new_rows import NewRows
from explorer.data.spec import Filter, Holdout, Share
from explorer.errors import InputError
from explorer.export.markup import block_html
from explorer.present.split import split_notes, split_table
from explorer.results.judging import CaseSet, why_unfit
from explorer.results.split import Training, split_of, training_of
from explorer.text import count_text, typed_percent
from explorer.ui import state
from explorer.ui.second_file import show_second_file
from explorer.ui.widgets import bound, plain
from explorer.workspace.scene import with_test_set
from explorer.workspace.workspace import File

_SHARE, _COLUMN, _FILE, _NONE = "Random", "By column", "Second file", "None"
_MOST_LEVELS = 500


@dataclass
class _Draft:
    way: str
    share: Share
    rule: Filter | None
    file: File | None


def open_dialog() -> None:
    now = state.workspace()
    scene, holdout = now.scene, now.scene.spec.holdout
    if scene.source == "Draw" or (now.new_rows and (scene.judging.cases == "file" or not holdout)):
        way = _FILE
    else:
        way = _COLUMN if isinstance(holdout, Filter) or scene.spec.counts else _SHARE
    share = holdout if isinstance(holdout, Share) else Share(0.3)
    rule = holdout if isinstance(holdout, Filter) else None
    st.session_state.test_set = _Draft(way, share, rule, now.new_rows)
    st.session_state.test_set_asked = True


def show_dialog() -> None:
    """Once open, it stays until it is dismissed or the whole app runs again."""
    if st.session_state.pop("test_set_asked", False):
        _dialog()


def _draft() -> _Draft:
    return st.session_state.test_set


def _set(field: str, value: object) -> None:
    setattr(_draft(), field, value)


@st.dialog("A test set")
def _dialog() -> None:
    draft, drawn = _draft(), state.scene().source == "Draw"
    st.caption(
        "Every point of a drawing is fitted, so its test cases come from a file."
        if drawn
        else "The fit and the cutoff’s rule never see these cases, so they show what to expect in new ones."
    )
    ways = [_FILE, _NONE] if drawn else [_SHARE, _COLUMN, _FILE, _NONE]
    look = {"options": ways, "required": True, "label_visibility": "collapsed", "width": "stretch"}
    bound(st.segmented_control, "Test cases", draft.way, partial(_set, "way"), "test-way", **look)
    holdout, ready = None, False
    try:
        if draft.way in (_SHARE, _COLUMN):
            holdout = _share(draft.share) if draft.way == _SHARE else _rule(draft.rule)
            ready = holdout is not None and _preview(_training(holdout))
        else:
            ready = _second_file(draft.file) if draft.way == _FILE else _none()
    except InputError as error:
        st.warning(plain(str(error).removesuffix(f" {CHANGE_IT}")))
    with st.container(horizontal=True, horizontal_alignment="right"):
        if st.button("Cancel"):
            st.rerun()
        label = "Use no test set" if draft.way == _NONE else "Use this test set"
        if st.button(label, type="primary", disabled=not ready) and ready:
            _apply(draft, holdout)
            st.rerun()


def _apply(draft: _Draft, holdout: Holdout | None) -> None:
    now = state.workspace()
    cases: CaseSet = "test" if holdout else "file" if draft.way == _FILE else "training"
    file = {"test": now.new_rows, "file": draft.file, "training": None}[cases]
    state.step(replace(now, scene=with_test_set(now.scene, holdout, cases), new_rows=file))


def _share(share: Share) -> Share:
    def change(**fields: Any) -> None:
        _set("share", replace(_draft().share, **fields))

    if state.scene().spec.counts:
        raise InputError(f"{NO_SHARE_OF_COUNTS} Hold rows out by a column, or bring a second file.")
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        percents = {
            "options": sorted({*(n / 100 for n in range(5, 55, 5)), share.share}),
            "format_func": typed_percent,
        }
        bound(
            st.select_slider,
            "Share to hold out",
            share.share,
            lambda to: change(share=to),
            "test-share",
            **percents,
        )
        st.button("New draw", on_click=change, kwargs={"seed": share.seed + 1})
    return share


def _rule(rule: Filter | None) -> Filter | None:
    """None until it names some rows."""
    frame, spec = state.table().frame, state.scene().spec

    def values_of(name: str) -> list[str] | None:
        coded = name in spec.categorical
        return state.about_table("test-values", (name, coded), lambda _: splitting_values(frame[name], coded))

    def pick(name: str | None) -> None:
        ranged = name is not None and values_of(name) is None
        _set("rule", name and (Filter(name, low=late_start(frame[name])) if ranged else Filter(name, ())))

    names = [
        name
        for name in frame.columns
        if name not in (spec.outcome, spec.size_column) or (rule and name == rule.column)
    ]
    first, second = st.columns(2)
    look = {"options": names, "format_func": spec.name_of, "placeholder": "A date, a site…"}
    bound(partial(first.selectbox, index=None), "Column", rule and rule.column, pick, "test-column", **look)
    if rule is None:
        return None
    with second:
        if rule.levels is None:
            _start(rule, frame[rule.column])
        else:
            _values(rule, values_of(rule.column) or rule.levels)
    return rule if rule.levels or (rule.low, rule.high) != (None, None) else None


def _values(rule: Filter, offered: Sequence[str]) -> None:
    if len(offered) > _MOST_LEVELS:
        raise InputError(f"It has {count_text(len(offered))} values, too many to choose from.")
    bound(
        st.multiselect,
        "Values to hold out",
        [one for one in rule.levels or () if one in offered],
        lambda chosen: _set("rule", replace(rule, levels=tuple(chosen))),
        "test-levels",
        options=offered,
        placeholder="One or more",
        select_all=False,
    )


def _start(rule: Filter, series: pd.Series) -> None:
    def start(low: float | None) -> None:
        _set("rule", replace(rule, low=low))

    if kind_of(series) != "date":
        bound(
            partial(st.number_input, value=None),
            "Hold out from",
            rule.low,
            start,
            "test-from",
            format="%.10g",
            step=1.0,
        )
        return
    day, limits = (
        None if rule.low is None else as_date(rule.low),
        {"min_value": date.min, "max_value": date.max},
    )
    bound(
        partial(st.date_input, value=None),
        "Hold out from",
        day,
        lambda to: start(to and from_day(series, to)),
        "test-day",
        **limits,
    )


def _second_file(file: File | None) -> bool:
    own = _training(None)
    if file is None:
        st.markdown("A table with the same columns, and the outcome.")
    rows = show_second_file(own, file, partial(_set, "file"))
    return rows is not None and _preview(own, rows)


def _none() -> bool:
    file = state.workspace().new_rows
    gone = f" “{plain(file.name)}” is removed, from the Predict tab too." if file else ""
    st.markdown(f"No rows are held out, and the cutoff is judged on the cases that chose it.{gone}")
    return True


def _training(holdout: Holdout | None) -> Training:
    state.require_event()
    frame, scene = state.table().frame, state.scene()
    marker = scene.judging.marker
    asked = replace(scene.spec, holdout=holdout), marker.column if marker else None
    return state.derive(
        "model", "training", (state.table(), asked), lambda: training_of(frame, *asked), "Counting…"
    )


def _preview(own: Training, second: NewRows | None = None) -> bool:
    """Raises InputError, after showing both sides, if the test cases cannot be judged."""
    split = state.derive(
        "model", "split", (own, second), lambda: split_of(own, second.frame if second else None), "Counting…"
    )
    st.html(block_html(split_table(own, split)))
    if notes := split_notes(own, split):
        st.caption(plain(notes))
    if not split.new.scored.has_both_classes:
        raise InputError(why_unfit(own, "file" if second else "test", split.new))
    return True
