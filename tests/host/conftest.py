import pytest
import streamlit as st

from explorer.host.options import Options
from explorer.host.site import Site

_USUAL = {
    "server.address": "127.0.0.1",
    "server.port": 8501,
    "server.baseUrlPath": "",
    "server.sslCertFile": None,
    "browser.serverAddress": "localhost",
    "browser.serverPort": 8501,
}


@pytest.fixture
def site_with(monkeypatch):
    """Makes a Site from Streamlit's settings and the command's options."""

    def site(settings=(), **options):
        monkeypatch.setattr(st, "get_option", (_USUAL | dict(settings)).__getitem__)
        return Site(Options(**options))

    return site
