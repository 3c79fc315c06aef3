"""The registry of games: each package here is one, named as the package with - for _."""

import functools
import importlib
import pkgutil
from typing import Any

from frogai._errors import InvalidInputError, unknown
from frogai._messages import squash
from frogai.games._adapter import Adapter

NAMES = tuple(
    module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__) if module.ispkg
)


def canonical_name(name: str) -> str:
    """A game's name, from any letter case and with spaces, - or _ between its words."""
    for known in NAMES:
        if squash(known) == squash(name):
            return known
    raise InvalidInputError("game", unknown("game", name, NAMES))


def package_of(name: str) -> str:
    return f"{__name__}.{name.replace('-', '_')}"


@functools.cache
def adapter_type(name: str) -> type[Adapter[Any, Any]]:
    found: type[Adapter[Any, Any]] = importlib.import_module(package_of(name)).ADAPTER
    return found
