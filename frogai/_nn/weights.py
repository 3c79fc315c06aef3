"""A trained network as it is stored."""

import functools
import hashlib
import json
import math
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _frogai.nn.network import Network, vector_extension
from frogai._base.errors import InvalidInputError, in_file, require, within
from frogai._base.messages import from_data, to_data
from frogai._model import formats, registry
from frogai._model.game import Game, game_for
from frogai._model.internals import engine_of
from frogai._nn.archive import read_archive, write_archive
from frogai._nn.setups import differences
from frogai._nn.shape import Shape

MOST_SETUPS = 16
_DIGEST_LENGTH = 12

Integers = dict[str, NDArray[np.signedinteger[Any]]]


def network_types() -> dict[str, type[Network]]:
    """Those that this processor can run, the fastest last. All give the same bits."""
    if not vector_extension():
        return {"portable": Network}
    from _frogai.nn.vector import VectorNetwork

    return {"portable": Network, vector_extension(): VectorNetwork}


def fastest_network(layers: Integers, shape: Shape) -> Network:
    *_, fastest = network_types().values()
    return fastest(layers, shape.features)


@dataclass(frozen=True, eq=False)
class Weights:
    games: tuple[Game, ...]  # the setups that it was trained on, all of one game
    varied: tuple[str, ...]  # the settings that training drew at random in those
    commands: tuple[str, ...]  # that made it, each starting from the result of the last
    shape: Shape
    layers: Integers

    @functools.cached_property
    def network(self) -> Network:
        return fastest_network(self.layers, self.shape)

    @functools.cached_property
    def digest(self) -> str:
        contents = b"".join(array.tobytes() for array in self.layers.values())
        return hashlib.sha256(contents).hexdigest()[:_DIGEST_LENGTH]

    def __reduce__(self) -> tuple[Any, ...]:
        return Weights, (self.games, self.varied, self.commands, self.shape, self.layers)

    def floats(self) -> dict[str, NDArray[np.float32]]:
        return {
            name: (self.layers[name] / 2**layer.bits).astype(np.float32)
            for name, layer in self.shape.layers(self.games[0]).items()
        }

    def fits(self, game: Game) -> bool:
        """Whether it can play at all. A game for one has other features and other payoffs."""
        return any(
            each.name == game.name and (each.players == 1) == (game.players == 1)
            for each in self.games
        )

    def distance_to(self, game: Game) -> int:
        """How few settings tell a game from those that it was trained on."""
        return min(len(differences(each, game).difference(self.varied)) for each in self.games)

    def covers(self, game: Game) -> bool:
        return self.distance_to(game) == 0

    def save(self, path: str | PathLike[str]) -> None:
        header = {
            "version": formats.WEIGHTS.version,
            "game": self.games[0].name,
            "commands": self.commands,
            "shape": vars(self.shape),
            "varied": self.varied,
            "setups": [to_data(game.setup) for game in self.games],
        }
        arrays = {name: array.tobytes() for name, array in self.layers.items()}
        write_archive(path, json.dumps(header, indent=1), arrays)


def load_weights(path: str | PathLike[str], game: str | None = None) -> Weights:
    """Reads a weights file, which must be for the game if one is named."""
    with in_file(path):
        header, arrays = read_archive(path, "a weights file")
        fields = formats.WEIGHTS.open(header, ["commands", "shape", "varied", "setups"], game)
        games = read_setups(fields["game"], fields.get("setups"))
        shape = Shape.read(games[0], fields.get("shape", {}))
        layers = {}
        for name, layer in shape.layers(games[0]).items():
            size = math.prod(layer.shape) * layer.size
            require(name in arrays, name, "is missing")
            require(len(arrays[name]) == size, name, f"has {len(arrays[name])} bytes, not {size}")
            layers[name] = np.frombuffer(arrays[name], f"<i{layer.size}").reshape(layer.shape)
        return Weights(games, _texts(fields, "varied"), _texts(fields, "commands"), shape, layers)


def _texts(fields: dict[str, Any], key: str) -> tuple[str, ...]:
    texts = fields.get(key, [])
    is_text = isinstance(texts, list) and all(isinstance(text, str) for text in texts)
    require(is_text, key, "must be a list of strings")
    return tuple(texts)


def read_setups(name: str, setups: Any) -> tuple[Game, ...]:
    if not isinstance(setups, list) or not 1 <= len(setups) <= MOST_SETUPS:
        raise InvalidInputError("setups", f"must be a list of 1 to {MOST_SETUPS} setups")
    with within("setups"):
        setup_type = registry.adapter_type(name).setup_type
        found = tuple(game_for(name, from_data(setup, setup_type)) for setup in setups)
        require_learnable(found[0])
    return found


def is_learnable(game: Game) -> bool:
    return engine_of(game).feature_count > 0


def require_learnable(game: Game) -> None:
    require(is_learnable(game), "", f"{game.name} has no learned evaluator")
