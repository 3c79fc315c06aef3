import pytest

from tests.server.harness import Stub, serving


@pytest.fixture(scope="package")
def server():
    with serving(max_threads=2) as shared:
        yield shared


@pytest.fixture
def stub(server):
    return Stub(server.channel)
