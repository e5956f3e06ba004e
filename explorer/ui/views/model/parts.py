"""What the page's tabs share."""

import streamlit as st

from explorer.export.markup import block_html
from explorer.present.model.blocks import Heading
from explorer.results.model import Model
from explorer.results.typical_values import TypicalValues, typical_values_of
from explorer.ui import state


def typical_values(model: Model) -> TypicalValues:
    return state.remember(
        "typical_values", None, lambda: typical_values_of(model), "Summarising the predictors…"
    )


def heading(title: str, note: str = "") -> None:
    st.html(block_html(Heading(title, note)))
