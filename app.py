"""The entry point for `streamlit run app.py`."""

import streamlit as st

from explorer.ui import server
from explorer.ui.main import main

app = st.App(main, **server.options())
