"""Pig. The rules are at the top of ext/_frogai/games/pig.pyx."""

from _frogai.games import pig
from frogai._base.errors import require, require_range
from frogai._model.adapter import Adapter
from frogai._model.state import NOBODY
from frogai.v1.pig_pb2 import PigMove, PigPosition, PigSetup

_FACES, _ROLL, _HOLD = pig.PigMove.FACES, pig.PigMove.ROLL, pig.PigMove.HOLD


class PigAdapter(Adapter[PigPosition, PigMove]):
    title = "Pig"
    player_counts = (2,)
    setup_type = PigSetup
    position_type = PigPosition
    move_type = PigMove

    engine: pig.Pig

    def __init__(self, setup: PigSetup) -> None:
        self._options = setup.options
        self.engine = pig.Pig(setup.options.target, setup.options.horizon)
        self.encoding = pig.PigEncoding(self.engine)

    def encode(self, position: PigPosition) -> bytes:
        target, turn = self._options.target, position.turn
        require_range(turn, 0, 1, "turn")
        require(len(position.scores) == 2, "scores", "needs an entry for each of the 2 seats")
        # A winner has passed the die, and one roll can overshoot the target by 5 at most.
        require_range(position.scores[turn], 0, target - 1, f"scores[{turn}]")
        require_range(position.scores[1 - turn], 0, target + _FACES - 1, f"scores[{1 - turn}]")
        most = target - position.scores[turn] - 1 + (0 if position.rolling else _FACES)
        require_range(position.turn_total, 0, most, "turn_total")
        require_range(position.decisions, 0, self._options.horizon, "decisions")
        return self.engine.pack(
            {
                "scores": list(position.scores),
                "turn_total": position.turn_total,
                "turn": turn,
                "rolling": position.rolling,
                "decisions": position.decisions,
            }
        )

    def decode(self, state: bytes) -> PigPosition:
        race = self.engine.unpack(state)
        return PigPosition(rolling=bool(race.pop("rolling")), **race)

    def move_text(self, move: int) -> str:
        return "roll" if move == _ROLL else "hold" if move == _HOLD else str(move)

    def move_fields(self, state: bytes, move: int) -> PigMove:
        if move <= _FACES:
            return PigMove(die=move)
        return PigMove(roll=True) if move == _ROLL else PigMove(hold=True)

    def move_english(self, state: bytes, move: int) -> str:
        if move <= _FACES:
            return f"The die shows {move}."
        return "Roll the die." if move == _ROLL else f"Bank {self.decode(state).turn_total}."

    def situation(self, state: bytes) -> str:
        race = self.decode(state)
        if self.engine.is_capped(state):
            return "the game is drawn at the horizon"
        if self.engine.player_of(state) == NOBODY:
            return f"seat {1 - race.turn} wins"
        return f"seat {race.turn} " + ("rolls the die" if race.rolling else "must roll or hold")

    def draw(self, state: bytes) -> str:
        race = self.decode(state)
        return "\n".join(
            f"seat {seat}: {score} of {self._options.target}"
            + f", with {race.turn_total} at stake" * (seat == race.turn)
            for seat, score in enumerate(race.scores)
        )


ADAPTER = PigAdapter
