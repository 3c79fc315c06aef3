import pytest

from tests.ladder.runs import play_here


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setattr("frogai.ladder._ladder.play_locally", play_here)
