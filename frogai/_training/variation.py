"""Setups drawn at random around a given one, so that one network serves every real table."""

import functools
import random
from contextlib import suppress
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from frogai._base.errors import InvalidInputError
from frogai._model.game import Game, game_for, load_game
from frogai._nn.setups import settings_in
from frogai.v1.search_pb2 import Setting

_CHANGE = 0.3  # the chance that a setting is drawn afresh
_CHANGE_OF_A_PART = 0.4  # and that each part of such a setting is
_ATTEMPTS = 4


@functools.cache
def varied_settings(name: str) -> tuple[str, ...]:
    """Every option, and each component that is not known to be the publisher's."""
    return tuple(
        path
        for path, setting in settings_in(load_game(name)).items()
        if path.startswith("options.") or setting.provenance != Setting.PROVENANCE_STATED
    )


def draw_setup(game: Game, seed: int) -> Game:
    """A game with the same seats and sides. A change that the rules refuse is left out."""
    chooser = random.Random(seed)
    for path in varied_settings(game.name):
        if chooser.random() < _CHANGE:
            game = _with_change(game, path, chooser)
    return game


def _with_change(game: Game, path: str, chooser: random.Random) -> Game:
    *groups, name = path.split(".")
    for _ in range(_ATTEMPTS):
        setup = game.setup
        parent = functools.reduce(getattr, groups, setup)
        _vary(parent, parent.DESCRIPTOR.fields_by_name[name], chooser, 1)
        with suppress(InvalidInputError):
            changed = game_for(game.name, setup)
            if changed != game and changed.sides == game.sides:
                return changed
    return game


def _vary(message: Any, field: Any, chooser: random.Random, chance: float) -> None:
    value = getattr(message, field.name)
    if field.message_type:
        for item in value if field.is_repeated else [value]:
            for inner in field.message_type.fields:
                # A name says what a part is, which the rulebook gives.
                if inner.name != "name" and (not inner.has_presence or item.HasField(inner.name)):
                    _vary(item, inner, chooser, _CHANGE_OF_A_PART)
    elif field.is_repeated:
        for index, item in enumerate(value):
            if chooser.random() < _CHANGE_OF_A_PART:
                value[index] = _nearby(item, field, chooser)
    elif chooser.random() < chance:
        setattr(message, field.name, _nearby(value, field, chooser))


def _nearby(value: Any, field: FieldDescriptor, chooser: random.Random) -> Any:
    if field.enum_type:
        return chooser.choice(field.enum_type.values[1:]).number
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        step = chooser.randint(1, max(value // 4, 1) + (chooser.random() < _CHANGE))
        return value + step if chooser.random() < 0.5 else abs(value - step)
    return value
