import asyncio
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile

from starlette.requests import Request

from explorer.cli import SETTINGS
from explorer.host import server
from explorer.host.hosting import Hosting
from explorer.host.site import Site
from tests.cases import ROOT


def test_both_ways_of_starting_have_the_same_settings():
    assert SETTINGS.read_text() == (ROOT / ".streamlit/config.toml").read_text()


def test_a_large_upload_never_touches_the_disk(monkeypatch):
    monkeypatch.setattr(SpooledTemporaryFile, "rollover", None)
    content = bytes(3_000_000)
    body = (
        b'--b\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\n%b\r\n--b--\r\n' % content
    )

    async def receive():
        return {"type": "http.request", "body": body}

    async def upload():
        headers = [(b"content-type", b"multipart/form-data; boundary=b")]
        async with Request({"type": "http", "headers": headers}, receive).form() as form:
            return await form["f"].read()

    server.arguments(Hosting(Site()))
    with ThreadPoolExecutor() as thread:  # the browser's driver may hold this thread's event loop
        assert thread.submit(asyncio.run, upload()).result() == content
