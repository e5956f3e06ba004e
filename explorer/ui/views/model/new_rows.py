"""Scoring a file of new rows, on the Predict tab."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.data.columns import with_plain_dates
from explorer.data.reading.new_rows import NewRows
from explorer.errors import InputError
from explorer.export.sheets import csv_bytes
from explorer.present.model import scoring
from explorer.present.model.blocks import Prose
from explorer.results.model import Model
from explorer.results.scoring import classified, performance
from explorer.text import count_text
from explorer.ui import state
from explorer.ui.second_file import show_second_file
from explorer.ui.views.model.parts import typical_values
from explorer.ui.views.model.rendering import show_blocks
from explorer.ui.widgets import plain
from explorer.workspace.workspace import File

_PREVIEW = 1000


def show_scoring(model: Model, cutoff: float) -> None:
    def keep(file: File | None) -> None:
        state.step(replace(state.workspace(), new_rows=file))

    file = state.workspace().new_rows
    try:
        if table := show_second_file(model, file, keep):
            _scored(model, table, cutoff)
    except InputError as error:
        st.error(plain(f"“{file and file.name}” was not scored. {error}"))


def _scored(model: Model, table: NewRows, cutoff: float) -> None:
    typical = typical_values(model)
    scored = state.remember("scored", table, lambda: scoring.score(typical, table.frame), "Scoring…")
    found = state.remember("performance", table, lambda: performance(model, table.frame, scored), "Scoring…")
    added = classified(model, scored, cutoff)
    results = scoring.beside(table.written, added)
    blocks = scoring.performance_blocks(model, found, scored, cutoff) if found else []
    show_blocks(Prose(scoring.unchecked(model, table.frame), "info"), *blocks)
    with st.container(horizontal=True, vertical_alignment="center"):
        make = partial(csv_bytes, results)
        st.download_button("Download the scored rows", make, "scored-rows.csv", "text/csv", on_click="ignore")
        st.markdown(plain(scoring.scored_text(scored, cutoff)), width="stretch")
    *chances, _, note = results.columns[: added.shape[1]]
    digits = {column: st.column_config.NumberColumn(format="%.4g") for column in chances}
    noted = (scored["note"] != "").any()
    digits[note] = st.column_config.TextColumn(width="large" if noted else "small")
    preview = with_plain_dates(results[:_PREVIEW]).rename_axis("Row")
    st.dataframe(preview, column_config=digits, placeholder="")
    notes = [f"Shown: the first {count_text(_PREVIEW)} rows."] if len(results) > _PREVIEW else []
    if notes := [*notes, *table.notes]:
        st.caption(plain(" ".join(notes)))
