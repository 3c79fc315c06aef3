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
