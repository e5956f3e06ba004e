"""The sidebar: where the data come from, and the model's outcome and predictors."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.data.examples import EXAMPLES, GENERATED, MAX_SIZE
from explorer.data.guess import with_outcome, with_size_column
from explorer.data.limits import in_force
from explorer.data.shapes import is_count
from explorer.errors import InputError
from explorer.present.phrases import SIZE_ROLES
from explorer.text import counted
from explorer.ui import state
from explorer.ui.question_boxes import show_changes
from explorer.ui.status import show_status
from explorer.ui.uploads import show_uploader
from explorer.ui.widgets import bound, plain
from explorer.workspace.scene import Source, example_scene
from explorer.workspace.workspace import with_source

_SIZES = (10, 20, 50, 100, 200, 500, 1000, 2000, 10_000, 100_000, MAX_SIZE)
_ROLES = ("Event", "Non-event", "Left out")


def show_sidebar() -> None:
    sources = {"Example": _example, "Upload": show_uploader, "Draw": _canvas}
    look = {"required": True, "label_visibility": "collapsed", "width": "stretch"}
    bound(
        st.segmented_control,
        "Source",
        state.scene().source,
        _switch,
        "source",
        options=list(sources),
        **look,
    )
    sources[state.scene().source]()
    try:
        if state.scene().source != "Draw":
            _roles()
        show_status()
    except InputError:
        return  # the page itself says what is missing


def show_lesson_note() -> None:
    st.caption("This lesson has its own example. Your data and model wait on the other pages.")


def _switch(source: Source, predictors: int | None = None) -> None:
    state.step(with_source(state.workspace(), source, predictors))


def _example() -> None:
    scene = state.scene()

    def pick(name: str) -> None:
        state.set_scene(example_scene(name))

    titles = {"format_func": lambda name: EXAMPLES[name].title, "label_visibility": "collapsed"}
    bound(st.selectbox, "Data set", scene.example, pick, "example", options=list(EXAMPLES), **titles)
    example = EXAMPLES[scene.example]
    st.caption(f"{plain(example.notice)}  \n*{plain(example.credit)}*")
    if scene.example != GENERATED:
        return

    def adjust(field: str, value: float) -> None:
        state.change(recipe=replace(state.scene().recipe, **{field: value}))  # type: ignore[arg-type]

    recipe, share = scene.recipe, {"step": 0.01, "format": "percent"}
    bound(
        st.select_slider,
        "Size",
        recipe.size,
        partial(adjust, "size"),
        "size",
        options=sorted({recipe.size, *(size for size in _SIZES if size <= in_force().rows)}),
        format_func="{:,}".format,
    )
    bound(
        st.slider,
        "Overlap",
        recipe.overlap,
        partial(adjust, "overlap"),
        "overlap",
        min_value=0.0,
        max_value=1.0,
        **share,
    )
    bound(
        st.slider,
        "Share of Yes",
        recipe.share,
        partial(adjust, "share"),
        "share",
        min_value=0.01,
        max_value=0.99,
        **share,
    )
    st.button("New sample", on_click=adjust, args=("seed", recipe.seed + 1), width="stretch")


def _canvas() -> None:
    count, names = len(state.scene().drawing.rulers), {1: "One", 2: "Two"}
    look = {"options": list(names), "format_func": names.get, "required": True, "width": "stretch"}
    bound(st.segmented_control, "Predictors", count, partial(_switch, "Draw"), "dimensions", **look)


def _roles() -> None:
    frame, spec = state.table().frame, state.scene().spec
    if state.scene().source == "Example" and frame.shape[1] == 2:
        return  # two columns leave nothing to choose

    def pick_outcome(name: str) -> None:
        state.set_spec(with_outcome(state.table().frame, state.scene().spec, name))

    def pick_size(name: str) -> None:
        state.set_spec(with_size_column(state.table().frame, state.scene().spec, name))

    names = list(frame.columns)
    bound(
        st.selectbox,
        "Outcome",
        spec.outcome,
        pick_outcome,
        "outcome",
        options=names,
        format_func=spec.name_of,
        help="The column to predict.",
    )
    if not spec.counts_events:
        _event(state.outcome_values())
    if spec.shape:
        bound(
            st.selectbox,
            SIZE_ROLES[spec.shape],
            spec.size_column,
            pick_size,
            "size-column",
            options=names,
            format_func=spec.name_of,
        )
    bound(
        st.multiselect,
        "Predictors",
        list(spec.predictors),
        lambda names: state.change_spec(predictors=tuple(names)),
        "predictors",
        options=[name for name in names if name not in (spec.outcome, spec.size_column)],
        format_func=spec.name_of,
        placeholder="Choose columns",
        help="The columns to predict it from.",
    )
    if (upload := state.shown_upload()) and spec == upload.guess:
        st.caption("These were guessed. Please check them.")
    show_changes()
    weight = state.table().weight
    if weight and not state.about_table("whole-weight", None, lambda table: is_count(table[weight])):
        st.warning(
            f"The file weights its rows by “{plain(weight)}”, which is not a whole number of cases. "
            "That weight is not applied, so results will differ from SPSS’s."
        )


def _event(values: dict[str, int]) -> None:
    spec = state.scene().spec

    def pick(event: str) -> None:
        state.change_spec(positive=(event,), negative=tuple(value for value in values if value != event))

    def mark(value: str, role: str) -> None:
        now = state.scene().spec
        roles = (
            dict.fromkeys(now.positive, _ROLES[0]) | dict.fromkeys(now.negative, _ROLES[1]) | {value: role}
        )
        positive, negative = (tuple(one for one in values if roles.get(one) == side) for side in _ROLES[:2])
        state.change_spec(positive=positive, negative=negative)

    if len(values) == 2:
        event = next((value for value in spec.positive if value in values), None)
        bound(
            st.selectbox,
            "Event",
            event,
            pick,
            "event",
            options=list(values),
            help="The value whose probability the curve gives.",
        )
    elif len(values) > 2:
        for position, (value, rows) in enumerate(values.items()):
            role = _ROLES[0 if value in spec.positive else 1 if value in spec.negative else 2]
            label = f"{plain(value)} ({counted(rows, 'row')})"
            bound(
                st.segmented_control,
                label,
                role,
                partial(mark, value),
                f"role-{position}",
                options=_ROLES,
                required=True,
                width="stretch",
            )
