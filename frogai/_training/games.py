"""Self-play games as they are stored: the moves, and what the search made of them.

They hold no features, so any network can be fitted to them. An *outcome* is each side's payoff,
each side's final points, and the chance of a draw.
"""

import functools
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from _frogai.training.replay import Replay
from frogai._base.errors import InvalidInputError, in_file, require
from frogai._base.messages import to_data
from frogai._model import formats
from frogai._model.game import Game
from frogai._model.internals import engine_of
from frogai._nn.archive import read_archive, write_archive
from frogai._nn.shape import SCORE_LINES
from frogai._nn.weights import read_setups

SUFFIX = ".games"
VERDICTS = 8  # moves that are kept of each decision, the played one first
NO_MOVE = -1
_HELD_OUT = 20  # one game in so many

Array = NDArray[Any]


def _layout(game: Game) -> dict[str, tuple[str, str, tuple[int, ...]]]:
    """What each array has a row for, the type of its numbers, and the shape of a row."""
    outcome = 2 * len(set(game.sides)) + 1
    return {
        "lengths": ("games", "<i4", ()),
        "score_lines": ("games", "<i2", (game.players, SCORE_LINES)),
        "moves": ("steps", "<u4", ()),
        "searched": ("steps", "u1", ()),
        "weighed": ("decisions", "<i8", (VERDICTS,)),
        "visits": ("decisions", "<u2", (VERDICTS,)),
        "gaps": ("decisions", "<f2", (VERDICTS,)),
        "forecasts": ("decisions", "<f2", (VERDICTS, outcome)),
    }


@dataclass(frozen=True, eq=False)
class Games:
    """Some games of one setup, end to end."""

    game: Game
    lengths: Array  # in steps, which are the moves of seats and of chance
    score_lines: Array  # each seat's final score sheet
    moves: Array  # as the engine numbers them
    searched: Array  # whether the step is a decision that has the arrays below
    weighed: Array  # moves, or NO_MOVE. The search's own choice comes first
    visits: Array
    gaps: Array  # how far behind that choice each move is, in the search's scale
    forecasts: Array  # the outcome that the search expected of each

    @classmethod
    def of(cls, game: Game, rows: dict[str, Any]) -> Self:
        arrays = {
            name: np.asarray(rows[name], kind).reshape(-1, *shape)
            for name, (_, kind, shape) in _layout(game).items()
        }
        return cls(game, **arrays)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        game = parts[0].game
        arrays = {name: [getattr(part, name) for part in parts] for name in _layout(game)}
        return cls(game, **{name: np.concatenate(each) for name, each in arrays.items()})

    @functools.cached_property
    def ends(self) -> Array:
        return np.cumsum(self.lengths, dtype=np.intc)

    @functools.cached_property
    def decisions(self) -> Array:
        """The steps that were searched."""
        return np.flatnonzero(self.searched).astype(np.intc)

    @functools.cached_property
    def players(self) -> Array:
        """Who makes each step."""
        try:
            return self.replay().players(self.decisions, self.weighed)
        except ValueError as error:
            raise InvalidInputError("moves", f"step {error} is against the rules") from None

    @functools.cached_property
    def held_out(self) -> Array:
        """Whether each game is kept from fitting, to measure it by. It follows from the moves."""
        games = np.split(self.moves, self.ends[:-1])
        return np.array([zlib.crc32(moves.tobytes()) % _HELD_OUT == 0 for moves in games])

    def steps_of(self, index: int) -> slice:
        return slice(int(self.ends[index] - self.lengths[index]), int(self.ends[index]))

    def decisions_of(self, index: int) -> Array:
        """Their places among `decisions`."""
        steps = self.steps_of(index)
        return np.arange(*np.searchsorted(self.decisions, [steps.start, steps.stop]))

    def replay(self) -> Replay:
        return Replay(engine_of(self.game), self.moves, self.ends)

    def save(self, path: Path) -> None:
        header = {
            "version": formats.GAMES.version,
            "game": self.game.name,
            "setup": to_data(self.game.setup),
        }
        arrays = {name: getattr(self, name).tobytes() for name in _layout(self.game)}
        write_archive(path, json.dumps(header, indent=1), arrays)


def load_games(path: Path, name: str) -> Games:
    """Reads a file of games, which must be of the named game, and checks every move."""
    with in_file(path):
        header, stored = read_archive(path, "a file of games")
        fields = formats.GAMES.open(header, ["setup"], name)
        (game,) = read_setups(name, [fields.get("setup")])
        counts: dict[str, int] = {}
        arrays = {}
        for key, (unit, kind, shape) in _layout(game).items():
            require(key in stored, key, "is missing")
            count, rest = divmod(len(stored[key]), np.empty(shape, kind).nbytes)
            require(not rest and counts.setdefault(unit, count) == count, key, "has the wrong size")
            arrays[key] = np.frombuffer(stored[key], kind)
            require(np.isfinite(arrays[key]).all(), key, "holds something that is not a number")
        games = Games.of(game, arrays)
        fits = counts["games"] and games.lengths.min() > 0
        fits = fits and games.lengths.sum(dtype=np.int64) == counts["steps"]
        require(fits, "lengths", "do not add up to the moves")
        require(len(games.decisions) == counts["decisions"], "searched", "does not fit `weighed`")
        is_move = (games.weighed >= NO_MOVE) & (games.weighed < 2**32)
        require(is_move.all(), "weighed", "holds something that is not a move")
        _ = games.players
        return games
