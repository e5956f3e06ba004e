"""The entry point for `streamlit run app.py`."""

import streamlit as st

from explorer.host import server
from explorer.host.hosting import Hosting
from explorer.host.options import script_options
from explorer.host.site import Site

app = st.App(**server.arguments(Hosting(Site(script_options()))))
