import pytest

from tests.server.harness import PAGE, Stub, serving


@pytest.fixture(scope="package")
def server():
    with serving(max_threads=2, http_port=0, origins=(PAGE,)) as shared:
        yield shared


@pytest.fixture
def stub(server):
    return Stub(server.channel)


@pytest.fixture
def log(monkeypatch):
    """The lines that the servers log from now on."""
    lines = []
    monkeypatch.setattr("frogai_server.log.sinks", [lambda event: lines.append(event.line())])
    return lines


@pytest.fixture
def wide_margin(monkeypatch):
    """A search gets a hundredth of its deadline, so that even a slow machine answers in time."""
    monkeypatch.setattr(
        "frogai_server.scheduling.scheduler.time_to_answer", lambda call: call.time_left / 100
    )
