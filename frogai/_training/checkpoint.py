"""The file that a training run resumes from."""

import json
import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from frogai._base.errors import InvalidInputError, in_file, require, within
from frogai._base.messages import to_data, whole_number
from frogai._model import formats
from frogai._model.game import Game
from frogai._nn.archive import read_archive, write_archive
from frogai._nn.shape import Shape
from frogai._nn.weights import read_setups
from frogai._training.fitting import Progress
from frogai._training.games import Array
from frogai._training.gate import Result
from frogai._training.history import Match
from frogai._training.model import grown

_KEYS = ["settings", "shape", "rounds_done", "steps", "seconds", "matches", "setups"]
# The settings of versions 1 and 2 that still mean what they did.
_LASTING_SETTINGS = ("positions", "vary", "seed", "start")


@dataclass
class Checkpoint:
    games: tuple[Game, ...]
    settings: dict[str, Any]  # by the names of their flags
    shape: Shape
    progress: Progress
    rounds_done: int = 0
    steps: int = 0
    seconds: float = 0
    matches: list[Match] = field(default_factory=list)

    def save(self, path: Path) -> None:
        header = {
            "version": formats.CHECKPOINT.version,
            "game": self.games[0].name,
            "settings": self.settings,
            "shape": vars(self.shape),
            "rounds_done": self.rounds_done,
            "steps": self.steps,
            "seconds": self.seconds,
            "matches": [
                {"round": number, "seconds": seconds, **result._asdict()}
                for number, seconds, result in self.matches
            ],
            "setups": [to_data(game.setup) for game in self.games],
        }
        arrays = {
            f"{group}/{name}": array.astype("<f4").tobytes()
            for group, arrays in self.progress._asdict().items()
            for name, array in arrays.items()
        }
        write_archive(path, json.dumps(header, indent=1), arrays, packed=False)


def load_checkpoint(path: Path, name: str) -> Checkpoint:
    with in_file(path):
        header, stored = read_archive(path, "a checkpoint")
        fields = formats.CHECKPOINT.open(header, _KEYS, name)
        games = read_setups(name, fields.get("setups"))
        shape = Shape.read(games[0], fields.get("shape", {}))
        require(isinstance(fields.get("settings"), dict), "settings", "must be a table")
        counts: dict[str, Any] = {}
        for key in ("rounds_done", "steps"):
            with within(key):
                counts[key] = whole_number(fields.get(key), 0, 2**53)

        def group(name: str) -> dict[str, Array]:
            layers = shape.layers(games[0]).items()
            return {key: _floats(stored, f"{name}/{key}", layer.shape) for key, layer in layers}

        if fields["version"] < 3:
            at_rest = Progress.at_rest(group("layers"))
            return _migrated(Checkpoint(games, fields["settings"], shape, at_rest, **counts))
        progress = Progress(*map(group, Progress._fields))
        seconds, matches = _history(fields)
        return Checkpoint(
            games, fields["settings"], shape, progress, **counts, seconds=seconds, matches=matches
        )


def _floats(stored: dict[str, bytes], key: str, shape: tuple[int, ...]) -> Array:
    require(len(stored.get(key, b"")) == 4 * math.prod(shape), key, "has the wrong size")
    array = np.frombuffer(stored[key], "<f4").reshape(shape).astype(np.float32)
    require(np.isfinite(array).all(), key, "holds something that is not a number")
    return array


def _history(fields: dict[str, Any]) -> tuple[float, list[Match]]:
    try:
        return float(fields["seconds"]), [
            Match(
                int(each["round"]),
                float(each["seconds"]),
                Result(*(kind(each[key]) for key, kind in Result.__annotations__.items())),
            )
            for each in fields["matches"]
        ]
    except (KeyError, TypeError, ValueError, OverflowError):
        raise InvalidInputError("matches", "are not those of a run") from None


def _migrated(old: Checkpoint) -> Checkpoint:
    """Its network gains today's features and heads, so Adam starts afresh."""
    shape = Shape.latest(old.games[0], old.shape.width, old.shape.hidden)
    layers = grown(old.progress.layers, old.games[0], shape, seed=0)
    settings = {key: old.settings[key] for key in _LASTING_SETTINGS if key in old.settings}
    return replace(old, settings=settings, shape=shape, progress=Progress.at_rest(layers), steps=0)
