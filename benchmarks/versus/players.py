"""A build of frogai as a player, in a process of its own."""

import subprocess
from collections import Counter
from dataclasses import dataclass
from multiprocessing.connection import Pipe
from pathlib import Path
from typing import Any

import frogai
from frogai._players.player import Player, Turn

_GUEST = Path(__file__).with_name("guest.py")

# What may be done about an answer that breaks the referee's rules, in the order of trying.
SHORTENED = "kept the legal start of its turn"
NEXT_CANDIDATE = "played its next candidate"
STAND_IN = "had one move made for it by the referee's best"


@dataclass(frozen=True)
class Side:
    name: str
    python: Path
    bot: str
    limits: frogai.Limits


class BuildPlayer(Player):
    """Plays any number of seats, in one game at a time."""

    def __init__(self, game: frogai.Game, side: Side) -> None:
        self.side = side
        self.calls = 0
        self.searching = 0.0  # seconds
        self.nodes = 0
        self.repairs: Counter[str] = Counter()
        self.first_fault = ""
        self._is_new_game = True
        self._connection, theirs = Pipe()
        with theirs:
            # -I keeps this checkout, and the working directory, off the guest's path.
            self._process = subprocess.Popen(
                [side.python, "-I", _GUEST, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        answer = self._ask(game.name, game.setup.SerializeToString(), side.bot, side.limits.given())
        if isinstance(answer, str):
            self.close()
            raise frogai.InvalidInputError(side.name, answer)
        self.package, self.bot, self.note, understood = answer
        self.setup = type(game.setup).FromString(understood)

    def prepare(self) -> None:
        self._is_new_game = True

    def turn(self, view: frogai.View, seed: int) -> Turn:
        position = view.to_position()
        position.ClearField("setup")
        self.calls += 1
        answer = self._ask(position.SerializeToString(), view.seat, seed, self._is_new_game)
        self._is_new_game = False
        if isinstance(answer, str):
            return self._stand_in(view, seed, answer)
        turns, seconds, depth, simulations, nodes = answer
        self.searching += seconds
        self.nodes += nodes
        for rank, turn in enumerate(turns):
            if moves := legal_start(view, turn):
                if rank or len(moves) < len(turn):
                    self._count(NEXT_CANDIDATE if rank else SHORTENED, "; ".join(turns[0]))
                return Turn(moves, depth, simulations)
        return self._stand_in(view, seed, "; ".join(turns[0]))

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _stand_in(self, view: frogai.View, seed: int, fault: str) -> Turn:
        self._count(STAND_IN, fault)
        limits: dict[str, Any] = self.side.limits.given()
        return Turn(frogai.suggest(view, seed=seed, **limits).turn[:1])

    def _count(self, repair: str, fault: str) -> None:
        self.repairs[repair] += 1
        self.first_fault = self.first_fault or fault

    def _ask(self, *request: object) -> Any:
        try:
            self._connection.send(request)
            return self._connection.recv()
        except (EOFError, ConnectionError):
            raise frogai.FrogaiError(f"{self.side.name}: {self.side.python} ended") from None


def legal_start(view: frogai.View, turn: list[str]) -> list[frogai.Move]:
    """The moves of a turn up to the first that is illegal, or is no longer the seat's to make."""
    view = view.copy()
    moves = []
    for text in turn:
        if view.player != view.seat:
            break
        try:
            moves.append(view.observe(text, view.seat))
        except frogai.IllegalMoveError:
            break
        view.apply(moves[-1])
    return moves
