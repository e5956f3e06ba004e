"""The installed package, and what either way of starting the app exposes."""

import os
import shutil
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT, serve
from tests.cases import data_path


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """`logit-explorer` from a wheel, installed away from the checkout."""
    folder = tmp_path_factory.mktemp("install")
    source = folder / "source"
    shutil.copytree(ROOT / "explorer", source / "explorer", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "requirements.txt", "README.md"):
        shutil.copy(ROOT / name, source)
    install = [
        "install",
        "--quiet",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--target",
        folder / "site",
        source,
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    shutil.rmtree(source)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder / "site"), prepend=os.pathsep)
        yield folder / "site/bin/logit-explorer"


def addresses(server):
    return {
        one.laddr.ip for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"
    }


def test_streamlit_run_listens_on_loopback_only(server):
    assert addresses(server) == {"127.0.0.1"}


def test_the_command_serves_its_file(command, visit, tmp_path):
    with serve(
        command, data_path("titanic.csv"), "--no-browser", "--port", "{port}", cwd=tmp_path
    ) as running:
        app = visit(url=running.url)
        assert app.number("observations") == 1309
        expect(app.page.get_by_role("button", name="Play")).to_be_visible()
        app.click("Example")
        assert app.number("observations") == 12
        assert addresses(running) == {"127.0.0.1"}
        assert running.url in running.log
        assert "offered to all visitors" not in running.log  # there are no others
        app.close()


def test_the_command_opens_a_browser_at_its_address(command, tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    os.mkfifo(opened)
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with serve(command, "--port", "{port}", cwd=tmp_path) as running:
        heard = subprocess.run(["cat", opened], capture_output=True, text=True, timeout=30, check=True)
        assert heard.stdout.strip() == running.url


def test_a_bad_file_stops_the_command_with_a_sentence(command, tmp_path):
    done = subprocess.run([command, "nowhere.csv"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "nowhere.csv" in done.stderr
