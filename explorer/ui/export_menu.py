"""The Export menu. Each file is built only when its button is pressed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from explorer.errors import InputError
from explorer.results.judging import Judged, Scorer
from explorer.results.model import Model
from explorer.ui import judging, model_results, state
from explorer.ui.share import show_link
from explorer.ui.widgets import plain
from explorer.workspace.scene import Scene


def show_export_menu() -> None:
    """Called on every run of the page, so that its buttons never hold an earlier cutoff or model."""
    menu = st.sidebar.popover("Export", width="stretch", type="primary", key="export", on_change="rerun")
    if not menu.open:
        return
    scene = state.scene()
    with menu, st.container(key="export-menu", gap="xsmall"):
        try:
            own, judged = _exported()
        except InputError as error:
            st.markdown(
                f"There is {'nothing' if scene.judging.marker else 'no fit'} to export yet. {plain(error)}"
            )
        else:
            _files(own, judged, scene)
        show_link(scene)


def _exported() -> tuple[Scorer, Judged]:
    """The model, or the marker if there is none; and what the Cutoff page shows, or else the training rows."""
    own = scorer = judging.scorer()
    with suppress(InputError):
        model = state.model()
        own = model if model.design.terms else scorer
    try:
        return own, judging.judged()
    except InputError as error:
        st.caption(f"These files are of the training rows. {plain(error)}")
        return own, Judged(scorer)


def _files(own: Scorer, judged: Judged, scene: Scene) -> None:
    # These are slow to import, and most runs never open the menu.
    from explorer.export import report, scripts, sheets, tables
    from explorer.export.study import Study

    validate = model_results.validation() if isinstance(judged.scorer, Model) else None
    refits = state.so_far("optimism", None) if isinstance(own, Model) else []
    study = Study(
        own, scene, judged, state.read_options(), state.table().set_aside.values(), validate, refits
    )
    file = state.workspace().new_rows if judged.which == "file" else None
    written = judging.new_rows(judged.scorer, file).written if file else None
    model, makers = study.model, tables.makers(study, state.table(), written)
    empty = model is not None and not model.design.terms
    too_large = sheets.too_large_for_workbook(own.frame, *([] if written is None else [written]))

    def word() -> bytes:
        from explorer.export import manuscript, word  # Matplotlib alone takes half a second

        return word.word_bytes(study.title, manuscript.manuscript(study))

    def csv(title: str) -> Callable[[], bytes]:
        return lambda: sheets.csv_bytes(makers[title]())

    _heading("To write it up")
    with _offer("Word", "manuscript.docx", word, empty):
        _note("Methods, tables and figures for a paper. It holds no rows.")
    with _offer("Report", "report.html", lambda: report.report_html(study, points), empty):
        _note(f"An offline page, with {'the animation and ' * bool(model)}the cutoff slider.")
        about = "Otherwise the report draws binned summaries, and holds no rows or row numbers."
        points = scene.source != "Upload" or st.checkbox("Include individual points", help=about)
    _heading("To use it")
    if model:
        with _offer("Calculator", "calculator.xlsx", partial(tables.calculator, model, scene.cutoff), empty):
            _note("The model as a spreadsheet for new cases. It holds no rows.")
    with _offer("Predictions", "predictions.csv", csv("Predictions")):
        _note(f"Your rows, each with its {'probability and ' * isinstance(judged.scorer, Model)}class.")
    _heading("To check it")
    with _offer(
        "Workbook", "results.xlsx", partial(tables.workbook, study, makers), empty or bool(too_large)
    ):
        _note(too_large or "All the results and your rows, for Excel.")
    with st.expander("Scripts and single tables"), st.container(horizontal=True, gap="xsmall"):
        for language in scripts.LANGUAGES:
            make = partial(scripts.script_zip, own, judging.threshold()[0], language, judged)
            _download(language, f"fit-{language.lower()}.zip", make)
        for title in list(makers)[1:]:
            _download(title, f"{title.lower().replace(' ', '-')}.csv", csv(title))


def _offer(label: str, name: str, make: Callable[[], bytes], disabled: bool = False) -> Any:
    """A button, and the room beside it."""
    with st.container(horizontal=True, vertical_alignment="center", gap="small", wrap=False):
        _download(label, name, make, disabled=disabled)
        return st.container(gap=None)


def _note(text: str) -> None:
    st.html(f'<p class="le-offer">{text}</p>')


def _heading(title: str) -> None:
    st.html(f'<p class="le-export"><b>{title}</b></p>')


def _download(label: str, name: str, make: Callable[[], bytes], **look: object) -> None:
    st.download_button(label, make, name, key=f"download-{name}", on_click="ignore", **look)  # type: ignore[arg-type]
