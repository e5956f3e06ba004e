from argparse import ArgumentParser

import pytest

from explorer.host.options import Options, add_options, chosen

WIDELY = {"server.address": "0.0.0.0"}
NAMED = {"browser.serverAddress": "stats.test"}


def parsed(*words):
    return chosen(add_options(ArgumentParser()).parse_args(words))


def test_an_address_is_written_as_a_browser_would():
    assert parsed() == Options()
    assert parsed("--url", "HTTPS://Stats.Test:443/a/b/").url == "https://stats.test/a/b"
    assert parsed("--url", "http://[::1]:81").url == "http://[::1]:81"
    assert parsed("--url", "http://bücher.test").url == "http://xn--bcher-kva.test"


@pytest.mark.parametrize(
    "words",
    [
        "--url stats.test/logit",
        "--url https://stats.test/?code=a",
        "--url https://stats.test/../a",
        "--url https://stats.test:port",
        "--code a-b-",
        "--code maple --public",
        "--max-upload 0",
    ],
)
def test_a_bad_option_is_named(words, capsys):
    with pytest.raises(SystemExit):
        parsed(*words.split())
    assert words.split()[0] in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize(
    ("settings", "address"),
    [
        ({}, "http://stats.test:8501"),
        ({"browser.serverPort": 443, "server.baseUrlPath": "/logit/"}, "https://stats.test/logit"),
        ({"browser.serverPort": 80, "browser.serverAddress": "stats.test/logit"}, "http://stats.test/logit"),
        ({"browser.serverAddress": "localhost", "browser.serverPort": 8080}, "http://localhost:8080"),
        ({"browser.serverAddress": "https://stats.test"}, "https://stats.test"),
    ],
)
def test_streamlits_own_settings_give_the_public_address(site_with, settings, address):
    site = site_with(NAMED | settings)
    assert (site.address, site.serves_others, site.listens_widely) == (address, True, False)


def test_there_is_a_code_exactly_when_others_can_come(site_with):
    assert site_with().code is None
    assert site_with({"server.baseUrlPath": "logit"}).code is None
    assert site_with(WIDELY, public=True).code is None
    made = {site_with(WIDELY).code, site_with(NAMED).code, site_with(url="https://stats.test").code}
    assert [len(code) for code in made] == [9, 9, 9]
    assert site_with(code="a b&c d").invitation("http://a") == "http://a/?code=a+b%26c+d"


def test_a_link_never_says_localhost_to_a_class(site_with, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "lectern")
    assert site_with().link_address("http://localhost:8501/learn") is None
    assert site_with(WIDELY).link_address("http://localhost:8501/learn") == "http://lectern:8501"
    assert site_with(WIDELY).link_address("http://192.0.2.7:8501/") is None
    assert (
        site_with(WIDELY, url="https://a.test/b").link_address("http://192.0.2.7:8501/") == "https://a.test/b"
    )
    assert site_with(NAMED).link_address("https://stats.test:8443/") is None
