"""Plays one game, and says what happened."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from frogai._base.seeds import derive_seed
from frogai._model.dealer import Dealer
from frogai._model.state import CHANCE, NOBODY
from frogai._players.player import ForfeitError, Player, Turn, make_player
from frogai.ladder._plan import Fixture, Key

_SEED_BITS = 31  # a bot's seed fits any language's integer, and any library's generator


@dataclass
class Effort:
    """Totals over the calls to one bot."""

    calls: int = 0
    seconds: float = 0.0
    searches: int = 0  # the calls that reported a depth
    depth: int = 0
    simulations: int = 0

    def count(self, turn: Turn, seconds: float) -> None:
        searched = turn.depth > 0
        self.add(Effort(1, seconds, searched, turn.depth, turn.simulations * searched))

    def add(self, other: "Effort") -> None:
        self.calls += other.calls
        self.seconds += other.seconds
        self.searches += other.searches
        self.depth += other.depth
        self.simulations += other.simulations


@dataclass(frozen=True)
class Forfeit:
    seat: int
    reason: str
    cause: str


@dataclass(frozen=True)
class Outcome:
    """A game that was played. The lists other than `moves` are by seat."""

    key: Key
    moves: list[str]
    scores: list[int]
    payoffs: list[float]
    capped: bool
    forfeit: Forfeit | None
    effort: list[Effort]


def play(fixture: Fixture) -> Outcome:
    with ExitStack() as stack:
        players = [
            stack.enter_context(make_player(fixture.game, bot, patience=fixture.patience))
            for bot in fixture.bots
        ]
        return referee(fixture, players)


def referee(fixture: Fixture, players: Sequence[Player]) -> Outcome:
    state = fixture.game.new_state()
    dealer = Dealer(fixture.seed)
    moves: list[str] = []
    effort = [Effort() for _ in players]
    forfeit = None
    while (seat := state.player) != NOBODY:
        if seat == CHANCE:
            moves += map(str, dealer.settle(state))
            continue
        seed = derive_seed(fixture.seed, fixture.names[seat], seat, effort[seat].calls)
        try:
            players[seat].prepare()
            started = time.perf_counter()
            turn = players[seat].turn(state.view(seat), seed >> (64 - _SEED_BITS))
        except ForfeitError as error:
            forfeit = Forfeit(seat, error.reason, error.cause)
            break
        effort[seat].count(turn, time.perf_counter() - started)
        for move in turn.moves:
            state.apply(move)
            moves.append(move.text)
    payoffs = _payoffs_after(forfeit, fixture) if forfeit else state.payoffs()
    return Outcome(fixture.key, moves, state.scores(), payoffs, state.is_capped, forfeit, effort)


def _payoffs_after(forfeit: Forfeit, fixture: Fixture) -> list[float]:
    """The bot loses in every seat that it holds, and the other sides share the win."""
    sides = fixture.game.sides
    culprit = fixture.names[forfeit.seat]
    losers = {side for side, name in zip(sides, fixture.names, strict=True) if name == culprit}
    if losers == set(sides):
        losers = {sides[forfeit.seat]}
    winners = len(set(sides) - losers)
    low, high = fixture.game.payoff_range
    return [low if side in losers else low + (high - low) / winners for side in sides]
