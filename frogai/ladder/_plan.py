"""Who sits where in which deal: all that settles the games of a ladder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple

from frogai._base.seeds import derive_seed
from frogai._model.game import Game
from frogai._model.state import Move, State
from frogai._nn.luck import Floats
from frogai._players.player import Patience
from frogai.ladder._sprt import Sprt
from frogai.ladder._sweep import Sweep

Seating = tuple[int, ...]  # each seat's bot, by its place in the plan
Rotation = tuple[Seating, ...]  # the seatings in which a line-up plays each of its deals


class Key(NamedTuple):
    """A game's place in its ladder."""

    lineup: int
    deal: int
    rotation: int


class Observer:
    """Follows one game where it is played, and leaves notes on it in the log. This one has none."""

    def __init__(self, fixture: "Fixture") -> None:
        self.fixture = fixture

    def impose(self, state: State) -> Move | None:
        """A move to be played without asking the seat that must decide."""
        return None

    def see(self, state: State, move: Move, luck: Floats) -> None:
        """Is told of each move before it is played, and of each seat's luck before it, if it is a
        decision. Luck is judged when a run of chance ends."""

    def notes(self, end: State, luck: Floats) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class Fixture:
    """All that a worker needs to play one game."""

    key: Key
    game: Game
    names: tuple[str, ...]  # by seat
    bots: tuple[str, ...]
    fingerprints: tuple[str, ...]
    seed: int  # of the deal
    patience: Patience
    judge: str
    observer: type[Observer]

    def __str__(self) -> str:
        return f"deal {self.key.deal} of {' v '.join(self.names)}"


@dataclass(frozen=True)
class Plan:
    game: Game
    names: tuple[str, ...]
    bots: tuple[str, ...]  # with every option and limit resolved
    fingerprints: tuple[str, ...]  # of their engine and weights
    lineups: tuple[Rotation, ...]
    seed: int
    patience: Patience
    judge: str  # of luck: its weights. Empty in a log from before luck was judged
    anchor: str
    sprt: Sprt | None = None
    sweep: Sweep | None = None  # its values are those of the first bots
    observer: type[Observer] = Observer  # is not in the log

    @property
    def is_solitaire(self) -> bool:
        return self.game.players == 1

    def deals(self, games: int) -> list[int]:
        """The deals that give each line-up, or in solitaire each bot, at least so many games."""
        return [games if self.is_solitaire else -(-games // len(each)) for each in self.lineups]

    def keys(self, games: int) -> Iterator[Key]:
        """Every game, deal by deal, so that a run cut short has served all line-ups alike."""
        deals = self.deals(games)
        for deal in range(max(deals)):
            for lineup, rotation in enumerate(self.lineups):
                if deal < deals[lineup]:
                    yield from (Key(lineup, deal, turn) for turn in range(len(rotation)))

    def seating(self, key: Key) -> Seating:
        return self.lineups[key.lineup][key.rotation]

    def fixture(self, key: Key) -> Fixture:
        seating = self.seating(key)
        return Fixture(
            key,
            self.game,
            tuple(self.names[bot] for bot in seating),
            tuple(self.bots[bot] for bot in seating),
            tuple(self.fingerprints[bot] for bot in seating),
            derive_seed("deal", self.seed, key.lineup, key.deal),
            self.patience,
            self.judge,
            self.observer,
        )


def alternate(sides: Sequence[int], first: int, second: int) -> Rotation:
    """Two bots take the sides in turn. Where the sides are odd, each has the extra one as often."""
    tables = [tuple(pair[side % 2] for side in sides) for pair in permutations((first, second))]
    return tuple(dict.fromkeys(seating for table in tables for seating in rotate(sides, table)))


def rotate(sides: Sequence[int], table: Seating) -> Rotation:
    """A table in each of its different rotations. Team-mates move together."""
    teams = [
        [bot for bot, its_side in zip(table, sides, strict=True) if its_side == side]
        for side in range(max(sides) + 1)
    ]
    seatings = []
    for shift in range(len(teams)):
        arriving = [teams[side - shift] for side in sides]
        places = [sides[:seat].count(side) for seat, side in enumerate(sides)]
        seatings.append(
            tuple(team[place % len(team)] for team, place in zip(arriving, places, strict=True))
        )
    return tuple(dict.fromkeys(seatings))


def bots_in(rotation: Rotation) -> list[int]:
    return list(dict.fromkeys(bot for seating in rotation for bot in seating))
