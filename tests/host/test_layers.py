"""What a request passes through before it reaches Streamlit."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse

from explorer import web
from explorer.host import codes, gate, server
from explorer.host.hosting import Hosting

PUBLIC = {"url": "https://stats.test/logit", "public": True}
CODED = {"url": "https://stats.test/logit", "code": "maple-2718"}


async def streamlit(scope, receive, send):
    await PlainTextResponse(f"{scope['path']} {Headers(scope=scope).get('origin')}")(
        scope | {"type": "http"}, receive, send
    )


def client(site):
    (middleware,) = server.arguments(Hosting(site))["middleware"]
    app = middleware.cls(streamlit, *middleware.args)

    def ask(target, kind="http", method="GET", **headers):
        path, _, query = target.partition("?")
        headers = {"host": "localhost:8501"} | {
            name.replace("_", "-"): one for name, one in headers.items() if one
        }
        scope = {
            "type": kind,
            "method": method,
            "scheme": "https",
            "path": path,
            "query_string": query.encode(),
        }
        scope |= {
            "headers": Headers(headers).raw,
            "client": ("192.0.2.1", 1),
            "asgi": {"spec_version": "2.4"},
        }
        sent = []

        async def send(message):
            sent.append(message)

        with ThreadPoolExecutor() as thread:  # the browser's driver may hold this thread's event loop
            thread.submit(asyncio.run, app(scope, None, send)).result()
        answer = Headers(raw=sent[0].get("headers", []))
        return SimpleNamespace(
            status=sent[0].get("status", "closed"),
            headers=answer,
            body=b"".join(one.get("body", b"") for one in sent),
            cookies="; ".join(one.partition(";")[0] for one in answer.getlist("set-cookie")),
        )

    return ask


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("address", "options", "host", "origin", "welcome"),
    [
        ("127.0.0.1", {}, "localhost:8501", "http://localhost:8501", True),
        ("127.0.0.1", {}, "[::1]:8501", None, True),
        ("127.0.0.1", {}, "localhost:8501", "http://other.test", False),
        ("127.0.0.1", {}, "localhost:8501", "null", False),
        ("127.0.0.1", {}, "localhost:8501", "://", False),
        ("127.0.0.1", {}, "rebound.test:8501", "http://rebound.test:8501", False),
        ("127.0.0.1", {}, "[", None, False),
        ("0.0.0.0", {"public": True}, "teacher.test:8501", "http://teacher.test:8501", True),
        ("0.0.0.0", {"public": True}, "teacher.test:8501", "http://other.test", False),
        ("127.0.0.1", PUBLIC, "stats.test", "https://stats.test", True),
        ("127.0.0.1", PUBLIC, "127.0.0.1:8501", "https://stats.test", True),
        ("127.0.0.1", PUBLIC, "stats.test", "https://stats.test:8443", False),
        ("127.0.0.1", PUBLIC, "rebound.test", None, False),
    ],
)
def test_only_the_apps_own_pages_get_in(site_with, kind, address, options, host, origin, welcome):
    answer = client(site_with({"server.address": address}, **options))("/", kind, host=host, origin=origin)
    assert (answer.body == b"/ None") == welcome


def test_a_proxy_that_nobody_named_gets_no_way_round_the_code(site_with):
    answer = client(site_with())("/", x_forwarded_for="192.0.2.1")
    assert (answer.status, b"--url" in answer.body) == (403, True)


@pytest.mark.parametrize("base", ["", "logit"])
def test_a_proxy_may_pass_the_path_on_or_take_it_off(site_with, base):
    ask = client(site_with({"server.baseUrlPath": base}, **PUBLIC))
    assert ask("/logit/learn").body == ask("/learn").body == f"/{base}/learn None".replace("//", "/").encode()
    assert ask("/logit/web/link/main.js").body == (web.FOLDER / "link/main.js").read_bytes()
    assert ask("/logit/web/absent.js").status == 404
    assert ask("/logit/web/../cli.py").body.endswith(b"/web/../cli.py None")


@pytest.mark.parametrize(
    ("asked", "meant"), [("", "/"), ("/learn/", "/learn"), ("/learn//", "/learn"), ("//", "/")]
)
def test_a_slash_too_few_or_too_many_is_mended(site_with, asked, meant):
    location = client(site_with(**CODED))(f"/logit{asked}?scene=1.a").headers["location"]
    # Unlike a browser, urljoin drops empty segments.
    start = f"/logit{asked}".replace("//", "/empty/")
    assert urljoin(start, location) == f"/logit{meant}?scene=1.a"


@pytest.mark.parametrize(
    ("kind", "method", "path"),
    [
        ("http", "GET", "/"),
        ("http", "GET", "/learn"),
        ("http", "GET", "/media/a.csv"),
        ("http", "GET", "/web/link/main.js"),
        ("http", "GET", "/_stcore/metrics"),
        ("http", "GET", "/_stcore/health/../metrics"),
        ("http", "DELETE", "/_stcore/upload_file/a/b"),
        ("websocket", "GET", "/_stcore/stream"),
    ],
)
def test_nothing_answers_without_the_code(site_with, kind, method, path):
    ask = client(site_with(**CODED))
    for query, cookie in (
        ("", ""),
        ("?code=", ""),
        ("?code=--", ""),
        ("?code=oak-1", "logit-explorer-8501=é.a"),
    ):
        assert ask(f"/logit{path}{query}", kind, method, cookie=cookie).status in (401, "closed")
    assert ask(f"/logit{path}", kind, method, cookie=ask("/logit/?code=MAPLE+2718").cookies).status == 200


def test_the_cookie_outlasts_a_restart_but_not_a_new_code(site_with):
    first = client(site_with(**CODED))("/logit/?code=maple-2718")
    assert all(
        "HttpOnly; Max-Age=2592000; Path=/logit; SameSite=lax; Secure" in one
        for one in first.headers.getlist("set-cookie")
    )
    assert client(site_with(**CODED))("/logit/?code=older", cookie=first.cookies).status == 200
    assert client(site_with(**CODED | {"code": "birch"}))("/logit/", cookie=first.cookies).status == 401


def test_the_prompt_keeps_the_link_as_text(site_with):
    page = client(site_with(**CODED))('/logit/?scene="><b>&code=<i>').body.decode()
    assert 'name="scene" value="&quot;&gt;&lt;b&gt;"' in page
    assert ("That code is wrong" in page, "<i>" in page) == (True, False)


def test_guessing_is_shut_out_and_those_inside_never_notice(site_with, monkeypatch):
    monkeypatch.setattr(gate, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(codes, "MOST_WAIT", 0)
    ask = client(site_with(**CODED))
    inside = ask("/logit/?code=maple-2718").cookies
    by_cookie = [
        ask("/logit/", cookie=f"logit-explorer-8501={codes.digest(f'c{n}')}").status for n in range(5)
    ]
    assert by_cookie + [ask(f"/logit/?code=t{n}").status for n in range(8)] == [401] * 11 + [429] * 2
    unheard = ask("/logit/?code=maple-2718")
    assert (unheard.status, "refresh" in unheard.headers, unheard.cookies) == (429, True, "")
    assert ask("/logit/", cookie=inside).status == 200


def test_scripts_are_compressed_for_others_and_not_sent_twice(site_with):
    ask, script = client(site_with(**PUBLIC)), "/logit/web/shared/chart.js"
    first = ask(script, accept_encoding="gzip, br")
    assert gzip.decompress(first.body) == ask(script).body == (web.FOLDER / "shared/chart.js").read_bytes()
    assert first.headers["content-type"].startswith("text/javascript")
    assert ask(script, accept_encoding="gzip", if_none_match=first.headers["etag"]).status == 304
    assert "content-encoding" not in client(site_with())("/web/link/main.js", accept_encoding="gzip").headers


def test_an_upload_past_the_limit_is_refused_unread(site_with):
    ask = client(site_with(**PUBLIC))
    assert ask("/_stcore/upload_file/a/b", method="PUT", content_length="11000000").status == 413
    assert ask("/_stcore/upload_file/a/b", method="PUT").status == 411
