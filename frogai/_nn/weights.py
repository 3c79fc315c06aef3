"""A trained network as it is stored, and the choice of one for a game."""

import functools
import hashlib
import json
import math
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from _frogai.nn import network as core
from _frogai.nn.network import Network
from frogai._base.documents import typed_path
from frogai._base.errors import InvalidInputError, in_file, quote, require, within
from frogai._base.messages import from_data, to_data
from frogai._model import formats, registry
from frogai._model.game import Game, game_for
from frogai._model.internals import engine_of
from frogai._nn.archive import read_archive, write_archive

SHIPPED = Path(__file__).parents[1] / "weights"
_MOST_SETUPS = 16
_DIGEST_LENGTH = 12


class Layer(NamedTuple):
    shape: tuple[int, ...]
    size: int  # in bytes, of each little-endian integer
    bits: int  # after the point

    @property
    def largest(self) -> int:
        return (1 << (8 * self.size - 1)) - 1


def layers_for(features: int) -> dict[str, Layer]:
    sum_bits = core.ACCUMULATOR_BITS + core.WEIGHT_BITS
    return {
        "embedding": Layer((features, core.WIDTH), 2, core.EMBEDDING_BITS),
        "trait_bias": Layer((core.WIDTH,), 2, core.ACCUMULATOR_BITS),
        "mixing": Layer((core.WIDTH, core.HIDDEN, 2), 2, core.WEIGHT_BITS),
        "hidden_bias": Layer((core.HIDDEN,), 4, sum_bits),
        "output": Layer((core.OUTPUTS, core.HIDDEN), 2, core.WEIGHT_BITS),
        "output_bias": Layer((core.OUTPUTS,), 4, sum_bits),
    }


def fastest_network(layers: dict[str, bytes]) -> Network:
    if not core.has_avx2():
        return Network(**layers)
    from _frogai.nn.avx2 import Avx2Network

    return Avx2Network(**layers)


@dataclass(frozen=True)
class Weights:
    games: tuple[Game, ...]  # the setups that it was trained on, all of one game
    commands: tuple[str, ...]  # that made it, each starting from the result of the last
    layers: dict[str, bytes]

    @functools.cached_property
    def network(self) -> Network:
        return fastest_network(self.layers)

    @functools.cached_property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(self.layers.values())).hexdigest()[:_DIGEST_LENGTH]

    def save(self, path: str | PathLike[str]) -> None:
        header = {
            "version": formats.WEIGHTS.version,
            "game": self.games[0].name,
            "commands": self.commands,
            "setups": [to_data(game.setup) for game in self.games],
        }
        write_archive(path, json.dumps(header, indent=1), self.layers)


def load_weights(path: str | PathLike[str], game: str | None = None) -> Weights:
    """Reads a weights file, which must be for the game if one is named."""
    with in_file(path):
        header, arrays = read_archive(path, "a weights file")
        fields = formats.WEIGHTS.open(header, ["commands", "setups"], game)
        trained_on = read_setups(fields["game"], fields.get("setups"))
        commands = fields.get("commands", [])
        is_text = isinstance(commands, list) and all(isinstance(line, str) for line in commands)
        require(is_text, "commands", "must be a list of strings")
        layers = layers_for(engine_of(trained_on[0]).feature_count)
        for name, layer in layers.items():
            size = math.prod(layer.shape) * layer.size
            require(name in arrays, name, "is missing")
            require(len(arrays[name]) == size, name, f"has {len(arrays[name])} bytes, not {size}")
    return Weights(trained_on, tuple(commands), {name: arrays[name] for name in layers})


def read_setups(name: str, setups: Any) -> tuple[Game, ...]:
    if not isinstance(setups, list) or not 1 <= len(setups) <= _MOST_SETUPS:
        raise InvalidInputError("setups", f"must be a list of 1 to {_MOST_SETUPS} setups")
    with within("setups"):
        setup_type = registry.adapter_type(name).setup_type
        found = tuple(game_for(name, from_data(setup, setup_type)) for setup in setups)
        for game in found:
            require_learnable(game)
    return found


def require_learnable(game: Game) -> None:
    require(engine_of(game).feature_count, "", f"{game.name} has no learned evaluator")
    require(len(set(game.sides)) == game.players, "", "there is no learned evaluator for teams")


def users_weights(path: str, game: str, digest: str | None = None) -> Weights:
    """A user's file as it now is, or as it was when it had the digest."""
    return _pinned(path, game, digest) if digest else _current(path, game)


@functools.lru_cache(maxsize=64)
def _pinned(path: str, game: str, digest: str) -> Weights:
    """Remembered, so that a match goes on with the same network while training replaces it."""
    weights = _current(path, game)
    cause = f"has changed: its digest is {weights.digest}, not {quote(digest)}"
    with in_file(path):
        require(weights.digest == digest, "", cause)
    return weights


def _current(path: str, game: str) -> Weights:
    file = typed_path(path)
    try:
        status = file.stat()
    except (OSError, ValueError):
        return load_weights(file)  # which says what is wrong
    return _remembered(file, game, (status.st_ino, status.st_mtime_ns))


@functools.lru_cache(maxsize=8)
def _remembered(path: Path, game: str, stamp: object) -> Weights:
    return load_weights(path, game)


def shipped_weights(game: Game) -> Weights | None:
    """The package's weights for just this setup, if it has any."""
    return next((each for each in _shipped(game.name) if game in each.games), None)


@functools.cache
def _shipped(name: str) -> list[Weights]:
    return [load_weights(path) for path in sorted(SHIPPED.glob(f"{name}*.weights"))]
