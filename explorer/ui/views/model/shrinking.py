"""The Shrinkage tab: the method, and the lasso's or ridge's penalty."""

import streamlit as st

from explorer.data.spec import Method
from explorer.present.model.shrinkage.payload import shrinkage_payload
from explorer.present.model.shrinkage.schema import ShrinkageMessage
from explorer.present.model.shrinkage.words import FORCED_FIRTH, METHODS
from explorer.results.model import Model
from explorer.results.shrinkage import with_method
from explorer.ui import model_results, state
from explorer.ui.component import mount
from explorer.ui.widgets import bound


def show(model: Model) -> None:
    def choose(method: Method) -> None:
        state.set_spec(with_method(model, method))

    forced = model.separation != "none"
    method = "firth" if forced else model.spec.method
    with st.container(horizontal=True, vertical_alignment="center"):
        bound(
            st.segmented_control,
            "Method",
            method,
            choose,
            "method",
            options=[one for one in METHODS if not (forced and one == "auto")],
            format_func=lambda one: METHODS[one][0],
            required=True,
            label_visibility="collapsed",
        )
        st.caption(FORCED_FIRTH if forced else METHODS[method][1], width="stretch")
    if model.shrunk:
        paths = model_results.paths()
        payload = state.remember("shrinkage", None, lambda: shrinkage_payload(model, paths))
        mount("shrinkage", payload, "shrinkage", _receive, ShrinkageMessage)


def _receive(message: ShrinkageMessage) -> None:
    if isinstance(choice := message["penalty"], str):
        state.change_spec(penalty=None, penalty_rule=choice)
    else:
        state.change_spec(penalty=float(choice), penalty_rule="best")
