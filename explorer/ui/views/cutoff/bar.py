"""The choices above the picture."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd

from explorer.data.columns import kind_of
from explorer.errors import InputError
from explorer.present.cutoff.bar import bar_of
from explorer.present.cutoff.schema import Bar, BarMessage
from explorer.results.markers import Marker
from explorer.ui import judging, state
from explorer.ui.views.cutoff import holdout_dialog
from explorer.workspace.judging import with_score


def part() -> Bar:
    scene, file, marker = state.scene(), state.workspace().new_rows, None
    if scene.judging.marker:
        with suppress(InputError):
            marker = found if isinstance(found := judging.scorer(), Marker) else None
    return bar_of(scene, numeric_columns(), marker, judging.case_set(), file.name if file else None)


def numeric_columns() -> list[str]:
    """Those that could be thresholded."""

    def numeric(frame: pd.DataFrame) -> list[str]:
        return [name for name in frame.columns if kind_of(frame[name]) == "number"]

    spec = state.scene().spec
    others = (spec.outcome, spec.size_column, *spec.categorical)
    return [name for name in state.about_table("numeric", None, numeric) if name not in others]


def receive(message: BarMessage) -> None:
    if "score" in message:
        column = message["score"][1:]
        state.change(
            judging=with_score(state.scene().judging, column if column in numeric_columns() else None)
        )
    if "reading" in message and (chosen := state.scene().judging.marker):
        lower, is_probability = (message["reading"] == one for one in ("lower", "probability"))
        judging.change(marker=replace(chosen, lower=lower, is_probability=is_probability))
    if message.get("cases") == "choose":
        holdout_dialog.open_dialog()
    elif "cases" in message:
        judging.change(cases=message["cases"])
