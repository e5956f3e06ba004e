"""Rows of a table on screen."""

from typing import Any

import pandas as pd
import streamlit as st

from explorer.data.columns import with_plain_dates
from explorer.text import counted

SHOWN_ROWS, _SHOWN_COLUMNS = 1000, 100
_HEIGHT = 500


def show_rows(frame: pd.DataFrame, description: str, total: int = 0) -> None:
    shown = with_plain_dates(frame.iloc[:SHOWN_ROWS, :_SHOWN_COLUMNS])
    # As categories, a few rows would carry every level of the whole table to the browser.
    shown = shown.astype(dict.fromkeys(shown.select_dtypes("category"), "str"))
    height: Any = _HEIGHT if len(shown) > 13 else "content"
    st.dataframe(shown, height=height, placeholder="", column_config={"_index": "Row"}, alt=description)
    if shown.shape != (total or len(frame), frame.shape[1]):
        st.caption(f"Showing the first {counted(len(shown), 'row')} and {counted(shown.shape[1], 'column')}.")
