"""The entry point for `streamlit run app.py`."""

import streamlit as st

from explorer.host import launch, server

app = st.App(launch.run, **server.options())
