"""A variant of a game, from the words of a command line."""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Any

from frogai._base.messages import from_data, squash
from frogai._model.game import Game, components_message, game_for
from frogai._model.internals import adapter_of
from frogai._model.settings import GROUPS, override


def variant_of(game: Game, values: dict[str, Any], files: Sequence[Path] = ()) -> Game:
    """The game with the components of some files, and then some values, laid over its setup.

    A value's key is `players`, an option or a component, with dots between the parts of its path.
    """
    adapter, setup = adapter_of(game), game.setup
    for file in files:
        override(setup.components, components_message(game.name, file))
    components = {squash(field.name) for field in setup.components.DESCRIPTOR.fields}
    for key, value in values.items():
        path = key.split(".")
        if squash(path[0]) not in ("players", *GROUPS):
            path.insert(0, "components" if squash(path[0]) in components else "options")
        nested = reduce(lambda inner, name: {name: inner}, reversed(path), value)
        override(setup, from_data(nested, adapter.setup_type, adapter.notation))
    return game_for(game.name, setup)
