"""What happens in Pig."""

from collections.abc import Iterator
from enum import StrEnum, auto

from _frogai.games.pig import PigMove
from frogai._model.effects import Effect, Prominence, ScoreLine
from frogai._model.narrator import Narrator


class PigEffect(StrEnum):
    ROLL = auto()
    DIE = auto()
    BUST = auto()
    HOLD = auto()
    GAME_OVER = auto()


class PigNarrator(Narrator):
    kinds = PigEffect

    def happenings(self, before: bytes, move: int, after: bytes) -> Iterator[Effect]:
        old, new = self.engine.unpack(before), self.engine.unpack(after)
        seat, stake = old["turn"], old["turn_total"]
        if move == PigMove.ROLL:
            yield self.deed(PigEffect.ROLL, seat, "rolls the die", prominence=Prominence.QUIET)
        elif move == PigMove.HOLD:
            banks, points = f"banks {stake}", self.score_changes(before, after)
            yield self.deed(PigEffect.HOLD, seat, banks, points, amount=stake, gist=banks)
        elif new["turn"] == seat:
            throws = f"throws a {move}, and has {new['turn_total']} at stake"
            yield self.deed(PigEffect.DIE, seat, throws, dice=(move,))
        else:
            throws = f"throws a {move}, and loses the {stake} at stake"
            yield self.deed(
                PigEffect.BUST, seat, throws, dice=(move,), amount=stake, harmed=(seat,)
            )

    def score_sheet(self, state: bytes) -> list[list[ScoreLine]]:
        return [[ScoreLine("Banked", score)] for score in self.engine.unpack(state)["scores"]]


NARRATOR = PigNarrator
