"""A training run in its folder: the checkpoint that it resumes from, and the weights so far."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import filelock
import numpy as np

from frogai._base.errors import InvalidInputError, in_file, quote, require, within
from frogai._base.messages import to_data, whole_number
from frogai._model import formats
from frogai._nn.archive import read_archive, write_archive
from frogai._nn.shape import Shape
from frogai._nn.weights import Weights, read_setups
from frogai._training.recipe import Recipe
from frogai._training.samples import Floats
from frogai._training.trainer import Progress, Trainer
from frogai._training.variation import varied_settings

_SAVE_EVERY = 20.0  # seconds
_ADVICE = "use another folder"


@dataclass(frozen=True)
class Run:
    folder: Path
    recipe: Recipe
    command: str  # as the weights record it
    shape: Shape
    start: Weights | None = None

    @property
    def checkpoint(self) -> Path:
        return self.folder / "checkpoint"

    @property
    def weights(self) -> Path:
        return self.folder / f"{self.recipe.games[0].name}.weights"

    def finish(self, threads: int, report: Callable[[Progress], None]) -> None:
        """Trains on from wherever the folder's checkpoint stands."""
        with self._folder_claimed():
            if self.checkpoint.exists():
                trainer = self._restored()
            else:
                cause = "holds weights but no checkpoint; use another folder"
                require(not self.weights.exists(), str(self.folder), cause)
                trainer = Trainer.starting(self.recipe, self.shape, self.start)
            saved = time.monotonic()
            for progress in trainer.rounds(threads):
                if time.monotonic() - saved >= _SAVE_EVERY:
                    self._save(trainer)
                    saved = time.monotonic()
                report(progress)
            self._save(trainer)

    @contextmanager
    def _folder_claimed(self) -> Iterator[None]:
        with ExitStack() as stack:
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(filelock.FileLock(self.folder / ".lock", timeout=0))
            except filelock.Timeout:
                raise InvalidInputError(str(self.folder), "another run is training there") from None
            except OSError as error:
                cause = f"cannot be used as a folder: {error.strerror}"
                raise InvalidInputError(str(self.folder), cause) from None
            yield

    def _settings(self) -> dict[str, Any]:
        return {**self.recipe.numbers(), "start": self.start and self.start.digest}

    def _save(self, trainer: Trainer) -> None:
        header = {
            "version": formats.CHECKPOINT.version,
            "game": self.recipe.games[0].name,
            "settings": self._settings(),
            "shape": vars(trainer.model.shape),
            "rounds_done": trainer.rounds_done,
            "steps": trainer.adam.steps,
            "setups": [to_data(game.setup) for game in self.recipe.games],
        }
        arrays = {name: array.astype("<f4").tobytes() for name, array in _arrays(trainer).items()}
        write_archive(self.checkpoint, json.dumps(header, indent=1), arrays)
        is_done = trainer.rounds_done == self.recipe.rounds
        command = self.command + ("" if is_done else f"  # up to round {trainer.rounds_done}")
        commands = (*(self.start.commands if self.start else ()), command)
        games, model = self.recipe.games, trainer.model
        varied = varied_settings(games[0].name) if self.recipe.vary else ()
        Weights(games, varied, commands, model.shape, model.to_integers()).save(self.weights)

    def _restored(self) -> Trainer:
        with in_file(self.checkpoint):
            header, stored = read_archive(self.checkpoint, "a checkpoint")
            game = self.recipe.games[0]
            keys = ["settings", "shape", "rounds_done", "steps", "setups"]
            fields = formats.CHECKPOINT.open(header, keys, game.name)
            self._require_same_run(fields)
            shape = Shape.read(game, fields.get("shape", {}))
            # A run that began with older features goes on with the network that it has.
            is_same = shape == self.shape or shape.features < self.shape.features
            cause = f"was made with --width {shape.width} --hidden {shape.hidden}; {_ADVICE}"
            require(is_same, "", cause)
            trainer = Trainer.starting(self.recipe, shape)
            with within("rounds_done"):
                trainer.rounds_done = done = whole_number(fields.get("rounds_done"), 0, 2**31)
            require(done <= self.recipe.rounds, "", f"has done {done} rounds, more than --rounds")
            with within("steps"):
                trainer.adam.steps = whole_number(fields.get("steps"), 0, 2**53)
            for key, array in _arrays(trainer).items():
                require(len(stored.get(key, b"")) == array.nbytes, key, "has the wrong size")
                array[:] = np.frombuffer(stored[key], "<f4").reshape(array.shape)
                require(np.isfinite(array).all(), key, "holds something that is not a number")
        return trainer

    def _require_same_run(self, fields: dict[str, Any]) -> None:
        """All but `--rounds` must agree, so that a run can be extended or cut short."""
        same_games = read_setups(fields["game"], fields.get("setups")) == self.recipe.games
        require(same_games, "", f"is for other players, options or components; {_ADVICE}")
        stored = fields.get("settings")
        settings = {"vary": 0, "shortlist": 1, **(stored if isinstance(stored, dict) else {})}
        for key, wanted in self._settings().items():
            found = settings.get(key)
            cause = f"was made with --{key} {quote(found)}, not {quote(wanted)}; {_ADVICE}"
            require(found == wanted or key == "rounds", "", cause)


def _arrays(trainer: Trainer) -> dict[str, Floats]:
    groups = {
        "layers": trainer.model.layers,
        "means": trainer.adam.means,
        "squares": trainer.adam.squares,
    }
    return {
        f"{group}/{name}": array
        for group, arrays in groups.items()
        for name, array in arrays.items()
    }
