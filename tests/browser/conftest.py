import pytest

from benchmarks.browsing import chromium
from frogai._board import analyst
from tests.board.harness import serving
from tests.browser.visitor import Visitor


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def board(tmp_path, monkeypatch):
    monkeypatch.setenv("FROGAI_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(analyst, "_LONGEST_SEARCH", 0.1)
    with serving(tmp_path / "games") as board:
        yield board


@pytest.fixture
def arrive(browser):
    """Opens a page. Whatever it writes to its console as an error fails the test."""
    visitors = []

    def arrive(url, **settings):
        visitors.append(Visitor(browser, url, **settings))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
