import pytest

from tests.browser.driver import TEN_PEOPLE, App, chromium, serve


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, server):
    """Opens visitors. Each must end with no script error, outside request or server traceback."""
    opened, logged = [], len(server.log)

    def open_app(path="", url=server.url, **options):
        opened.append(App(browser, url, path, **options))
        return opened[-1]

    yield open_app
    for one in opened:
        one.close()
    assert [problem for one in opened for problem in one.problems] == []
    assert "Traceback" not in server.log[logged:], server.log[logged:]


@pytest.fixture
def app(visit):
    """A visitor on the ten people, whose numbers many tests know."""
    return visit(TEN_PEOPLE)
