"""How setups of one game differ, setting by setting."""

import functools

from frogai._model.game import Game
from frogai._model.settings import GROUPS, settings_of
from frogai.v1.search_pb2 import Setting


@functools.lru_cache(maxsize=64)
def settings_in(game: Game) -> dict[str, Setting]:
    """By their whole paths, such as `components.deck`."""
    settings, setup = settings_of(game.name), game.setup
    return {
        f"{group}.{setting.key}": setting
        for group in GROUPS
        for setting in settings.describe(setup, group)
    }


@functools.lru_cache(maxsize=1024)
def differences(first: Game, second: Game) -> frozenset[str]:
    paths = {"players"} if first.players != second.players else set()
    if first != second:
        others = settings_in(second)
        paths.update(
            path for path, each in settings_in(first).items() if each.value != others[path].value
        )
    return frozenset(paths)
