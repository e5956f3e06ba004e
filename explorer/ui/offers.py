"""One-click ways on from what the reader could not settle alone."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from explorer.analysis.model import Model
from explorer.data.guess import numbered_groups
from explorer.data.reading import Doubt, find_doubt
from explorer.data.wording import listed
from explorer.ui import state
from explorer.ui.columns import missing_codes, set_kind, set_missing_codes
from explorer.ui.uploads import reread
from explorer.ui.widgets import plain

Ways = dict[str, Callable[[], None]]

_MOST_OFFERS = 6
# By kind of doubt: each button, and the reading option that it sets.
READINGS: dict[str, dict[str, dict[str, Any]]] = {
    "decimal": {
        "The point is the decimal mark": {"decimal": "."},
        "The comma is the decimal mark": {"decimal": ","},
    },
    "date": {"Day first": {"day_first": True}, "Month first": {"day_first": False}},
}


def show_ways_on() -> None:
    """Under a failed fit's message: the buttons for the first doubtful column that the model uses."""
    if state.shown_upload() and (doubts := _doubts(_in_model())):
        _buttons("failed", _ways(doubts[0]))


def show_suspect_codes() -> None:
    """Above any page: a code such as 999 in the model spoils every result until it is settled."""
    if upload := state.shown_upload():
        used = _in_model()
        suspects = {name: codes for name, codes in upload.table.suspicious_codes.items() if name in used}
        for _, message, ways in _code_offers(suspects)[:1]:
            show_offer("suspect", message, ways)


def show_category_codes(model: Model) -> None:
    """Asks about the first numeric predictor that looks like numbered groups."""
    if not state.shown_upload():
        return
    amounts: set[str] = st.session_state.setdefault("amounts", set())
    found = state.remember("numbered-groups", None, lambda: numbered_groups(model.sample))
    for name in [name for name in found if name not in amounts][:1]:
        message = f"“{name}” holds only {listed(found[name], quote=False, most=None)}. Do they name groups?"
        ways: Ways = {
            "Yes, make it a category": partial(set_kind, name, False),
            "No, they are amounts": partial(amounts.add, name),
        }
        show_offer("groups", message, ways)


def show_offers() -> None:
    """Every open question about the upload, those in the model first."""
    upload = state.upload()
    assert upload is not None
    table, used = upload.table, _in_model()
    offers = [(doubt.column, doubt.message, _ways(doubt)) for doubt in _doubts(table.frame.columns)]
    offers += _code_offers(table.suspicious_codes)
    for column in table.na_columns:
        keep = partial(reread, column, keep_na=upload.options.keep_na | {column})
        offers.append(
            (column, f"In “{column}”, NA and N/A were read as missing.", {"Keep as a category": keep})
        )
    for column in sorted(upload.options.keep_na):
        drop = partial(reread, column, keep_na=upload.options.keep_na - {column})
        offers.append(
            (column, f"In “{column}”, NA and N/A are kept as a category.", {"Read as missing": drop})
        )
    offers.sort(key=lambda offer: offer[0] not in used)
    for position, (_, message, ways) in enumerate(offers[:_MOST_OFFERS]):
        show_offer(f"offer-{position}", message, ways)
    if len(offers) > _MOST_OFFERS:
        st.caption(
            f"{len(offers) - _MOST_OFFERS:,} more columns have a question. It shows here once the model uses them."
        )


def _in_model() -> list[str]:
    spec = state.scene().spec
    return [
        name for name in (spec.trials and spec.outcome, spec.trials, spec.counts, *spec.predictors) if name
    ]


def _code_offers(suspects: Mapping[str, tuple[str, ...]]) -> list[tuple[str, str, Ways]]:
    real: set[str] = st.session_state.setdefault("real_values", set())
    return [
        (
            column,
            f"“{column}” holds {listed(codes, quote=False)}, far from its other values. Does that mean no answer?",
            {
                "Read as missing": partial(set_missing_codes, column, (*missing_codes(column), *codes)),
                "It is a real value": partial(real.add, column),
            },
        )
        for column, codes in suspects.items()
        if column not in real
    ]


def show_offer(key: str, message: str, ways: Ways) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(plain(message), width="stretch")
        _buttons(key, ways)


def _doubts(columns: Iterable[str]) -> list[Doubt]:
    settled = state.scene().spec.categorical
    found = state.about_table("doubts", None, _all_doubts)
    return [found[name] for name in columns if name in found and name not in settled]


def _all_doubts(frame: pd.DataFrame) -> dict[str, Doubt]:
    return {doubt.column: doubt for _, series in frame.items() if (doubt := find_doubt(series))}


def _ways(doubt: Doubt) -> Ways:
    name = doubt.column
    if doubt.kind in READINGS:
        return {label: partial(reread, name, **change) for label, change in READINGS[doubt.kind].items()}
    return {
        "Read it as missing": partial(set_kind, name, True),
        "Treat as categories": partial(set_kind, name, False),
    }


def _buttons(key: str, ways: Ways) -> None:
    with st.container(horizontal=True, width="content"):
        for label, action in ways.items():
            st.button(label, key=f"{key}-{label}", on_click=action)
