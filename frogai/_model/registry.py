"""The registry of games: each package in frogai/games is one."""

import functools
import importlib.util
import pkgutil
from pathlib import Path
from types import ModuleType
from typing import Any

from frogai._base.errors import InvalidInputError, unknown
from frogai._base.messages import squash
from frogai._model.adapter import Adapter

_PACKAGES = pkgutil.iter_modules([Path(__file__).parents[1] / "games"])
NAMES = tuple(module.name.replace("_", "-") for module in _PACKAGES if module.ispkg)


def canonical_name(name: str) -> str:
    """A game's name, from any letter case and with spaces, - or _ between its words."""
    for known in NAMES:
        if squash(known) == squash(name):
            return known
    raise InvalidInputError("game", unknown("game", name, NAMES))


def package_of(name: str) -> str:
    return f"frogai.games.{name.replace('-', '_')}"


@functools.cache
def adapter_type(name: str) -> type[Adapter[Any, Any]]:
    found: type[Adapter[Any, Any]] = importlib.import_module(package_of(name)).ADAPTER
    return found


@functools.cache
def optional_module(name: str, module: str) -> ModuleType | None:
    """A module of a game's package that not every game has."""
    path = f"{package_of(name)}.{module}"
    return importlib.import_module(path) if importlib.util.find_spec(path) else None
