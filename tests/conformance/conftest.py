import pytest

from frogai import games
from tests import kits


@pytest.fixture(params=kits.setups(), ids=lambda setup: f"{setup[0]}-{setup[1]}")
def case(request):
    """A game's name and the index of one of its setups."""
    return request.param


@pytest.fixture(params=games.NAMES)
def name(request):
    return request.param
