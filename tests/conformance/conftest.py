import pytest

from frogai._model import registry
from tests import kits


@pytest.fixture(params=kits.setups(), ids=lambda setup: f"{setup[0]}-{setup[1]}")
def case(request):
    """A game's name and the index of one of its setups."""
    return request.param


@pytest.fixture(params=registry.NAMES)
def name(request):
    return request.param
