"""The Export menu. Each file is built only when its button is pressed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pandas as pd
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
    from explorer.present.cutoff.payload import validated_model

    read, set_aside, fitted = state.read_options(), state.table().set_aside.values(), isinstance(own, Model)
    validate = model_results.validation() if validated_model(judged) else lambda: None
    _heading(
        "A report to send",
        f"One file that opens offline, with {'the animation and ' * fitted}the cutoff slider.",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        first = st.container(width="content")
        about = "Otherwise the report draws binned summaries, and holds no rows or row numbers."
        points = scene.source != "Upload" or st.checkbox("Include individual points", help=about)
        with first:
            _download(
                "Report",
                "report.html",
                lambda: report.report_html(own, scene, validate(), points, read, set_aside, judged),
                type="primary",
                disabled=isinstance(own, Model) and not own.design.terms,
            )

    def csv(make: Callable[[], pd.DataFrame]) -> bytes:
        return sheets.csv_bytes(make())

    file = state.workspace().new_rows if judged.which == "file" else None
    written = judging.new_rows(judged.scorer, file).written if file else None
    makers = tables.makers(own, scene, state.table(), judged, written)
    too_large = sheets.too_large_for_workbook(own.frame, *([] if written is None else [written]))
    _heading("Tables", too_large or "Each as CSV, or all in one Excel workbook.")
    with st.container(horizontal=True, gap="xsmall"):
        for title, make in makers.items():
            _download(title, f"{title.lower().replace(' ', '-')}.csv", partial(csv, make))
        _download("Workbook", "results.xlsx", lambda: sheets.workbook_bytes(makers), disabled=bool(too_large))

    _heading(
        "Scripts", f"They repeat {'this fit and ' * fitted}the cutoff’s counts, and come with the rows used."
    )
    with st.container(horizontal=True, gap="xsmall"):
        for language in scripts.LANGUAGES:
            _download(
                language,
                f"fit-{language.lower()}.zip",
                partial(scripts.script_zip, own, judging.threshold()[0], language, judged),
            )
    _heading("Pictures", "Press the arrow in the corner of any chart.")


def _heading(title: str, note: str) -> None:
    st.html(f'<p class="le-export"><b>{title}</b><br><span>{note}</span></p>')


def _download(label: str, name: str, make: Callable[[], bytes], **look: object) -> None:
    st.download_button(label, make, name, key=f"download-{name}", on_click="ignore", **look)  # type: ignore[arg-type]
