import pytest

from tests.board.harness import serving


@pytest.fixture
def board(tmp_path):
    with serving(tmp_path / "games") as board:
        yield board
