import pytest

from tests.board.harness import serving


@pytest.fixture
def board(tmp_path, monkeypatch):
    monkeypatch.setenv("FROGAI_HOME", str(tmp_path / "home"))
    with serving(tmp_path / "games") as board:
        yield board
