import asyncio
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile

import pytest
from starlette.requests import Request

from explorer.cli import SETTINGS
from explorer.host import guard, server
from tests.cases import ROOT


def test_both_ways_of_starting_have_the_same_settings():
    assert SETTINGS.read_text() == (ROOT / ".streamlit/config.toml").read_text()


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("address", "host", "origin", "welcome"),
    [
        ("127.0.0.1", "localhost:8501", "http://localhost:8501", True),
        ("127.0.0.1", "[::1]:8501", None, True),
        ("127.0.0.1", "localhost:8501", "http://other.test", False),
        ("127.0.0.1", "localhost:8501", "null", False),
        ("127.0.0.1", "rebound.test:8501", "http://rebound.test:8501", False),
        ("127.0.0.1", "[", None, False),
        ("0.0.0.0", "teacher.test:8501", "http://teacher.test:8501", True),
        ("0.0.0.0", "teacher.test:8501", "http://other.test", False),
    ],
)
def test_the_guard_lets_in_only_the_apps_own_pages(monkeypatch, kind, address, host, origin, welcome):
    monkeypatch.setattr(guard.st, "get_option", lambda name: address)
    reached, sent = [], []

    async def inner(scope, receive, send):
        reached.append(scope)

    async def send(message):
        sent.append(message)

    headers = [(name, value.encode()) for name, value in ((b"host", host), (b"origin", origin)) if value]
    request = guard.Guard(inner)({"type": kind, "path": "/", "headers": headers}, None, send)
    with pytest.raises(StopIteration):  # nothing here waits, so it needs no event loop
        request.send(None)
    assert (bool(reached), bool(sent)) == (welcome, not welcome)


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

    server.options()
    with ThreadPoolExecutor() as thread:  # the browser's driver may hold this thread's event loop
        assert thread.submit(asyncio.run, upload()).result() == content
