"""The rolls and draws of a record, and what each was worth."""

from dataclasses import dataclass

from frogai._model.internals import adapter_of, data_of
from frogai._model.records import Record
from frogai._model.state import CHANCE, Move, Snapshot
from frogai._nn.luck import luck_judge


@dataclass(frozen=True)
class Chance:
    """An outcome of chance, where another could have come."""

    after: int  # how many moves of the game come before it
    move: Move
    description: str
    luck: list[float]  # what it added to each seat's expected payoff

    @property
    def swing(self) -> float:
        return max(map(abs, self.luck))


def chances_of(record: Record) -> list[Chance]:
    """All that the record shows, through any corrections. It cannot judge a card that it hides."""
    steps = (step for part in (*record.earlier, record) for step in part.replay())
    return [
        Chance(after, move, moment.describe(move), luck)
        for after, (moment, move) in enumerate(steps)
        if moment.player == CHANCE and (luck := _luck(moment, move))
    ]


def _luck(moment: Snapshot, outcome: Move) -> list[float]:
    game, outcomes = moment.game, moment.legal_moves()
    lacks = adapter_of(game).missing_secret
    seats = [seat for seat in range(game.players) if not lacks(data_of(moment), seat)]
    if len(outcomes) == 1 or outcome not in outcomes or not seats:
        return []
    luck: list[float] = luck_judge(game).luck_of(moment, outcome, seats).tolist()
    return luck
