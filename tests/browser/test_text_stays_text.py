"""Names and values that look like markup appear as typed, on every page, and fetch nothing."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.cases import random_table


@pytest.fixture
def listener():
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_markup_is_shown_as_typed(visit, listener, tmp_path):
    url, asked = listener
    image, span = f"![a]({url}/a)", f'<span style="background:url({url}/b)">b</span>'
    odd, yes, no = "$x^2$ :smile: www.a.org -> %{x}", "<b>y</b>", "*n* :red[x]"
    frame = random_table(120, 1)
    frame = frame.assign(y=np.where(frame.y, yes, no), g=[span, f"<img src={url}/c>"] * 60, same=1)
    frame = frame[["x0", "g", "same", "y"]].set_axis([image, span, odd, f"<img src={url}/d>"], axis=1)
    # Without the content policy, so that this tests the escaping alone.
    app = visit(bypass_csp=True)
    app.upload(("**name** <i>x `y`.csv", frame.to_csv(index=False).encode()))
    for text in (image, yes, no):
        expect(app.page.get_by_test_id("plot")).to_contain_text(text)
    app.choose("Predictors", span, odd)
    expect(app.sidebar).to_contain_text(f"“{odd}” is left out")

    for name in ("Cutoff", "Model", "Learn", "Data"):
        app.open_page(name)
        for position in range(app.main.get_by_role("tab").count()):
            app.main.get_by_role("tab").nth(position).click()
            app.settle()
            assert (
                app.page.locator(
                    "a[href*='a.org'], a[href$='/a'], a[href$='/a)'], img[src^='http://127']"
                ).count()
                == 0
            )
            assert "\\<" not in app.main.inner_text() and "&lt;" not in app.main.inner_text()
    expect(app.main).to_contain_text("**name** <i>x `y`.csv")
    app.click("Export")
    report = tmp_path / "report.html"
    report.write_bytes(app.download("Report").read_bytes())
    app.page.goto(report.as_uri())
    for text in (image, span, odd, yes, no):
        expect(app.page.locator("main")).to_contain_text(text)
    assert asked == []


def test_the_content_policy_stops_a_fetch_that_escaping_missed(app, listener):
    url, asked = listener
    app.page.evaluate(
        "(url) => new Promise((done) => Object.assign(new Image(), { src: url, onerror: done }))", f"{url}/x"
    )
    assert asked == []
    assert any("Content Security" in problem for problem in app.problems)
    app.problems.clear()
