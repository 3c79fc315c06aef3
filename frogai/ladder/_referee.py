"""Plays one game, and says what happened."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from time import monotonic, perf_counter, sleep
from typing import Any, NamedTuple

import numpy as np

from frogai._base.errors import FrogaiError, quote
from frogai._base.seeds import derive_seed
from frogai._model.dealer import Dealer
from frogai._model.state import CHANCE, NOBODY, Move, View
from frogai._nn.luck import luck_judge
from frogai._players.player import (
    ForfeitError,
    Player,
    Turn,
    UnavailableError,
    fingerprint_of,
    make_player,
)
from frogai.ladder._fingerprints import SOURCE
from frogai.ladder._plan import Fixture, Key, Plan

_SEED_BITS = 31  # a bot's seed fits any language's integer, and any library's generator
_MOST_STARTS = 3
_LUCK_DIGITS = 6
_PAUSE = 0.2  # seconds between calls to a server that is away

_logger = logging.getLogger(__name__)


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


class Search(NamedTuple):
    """One call that reported a depth."""

    seat: int
    seconds: float
    nodes: int
    turns: int  # its depth in whole turns


@dataclass(frozen=True)
class Forfeit:
    seat: int
    reason: str
    cause: str


@dataclass(frozen=True)
class Outcome:
    """A game that was played. `scores`, `payoffs`, `luck` and `effort` are by seat."""

    key: Key
    moves: list[str]
    scores: list[int]
    payoffs: list[float]
    luck: list[float]  # what chance added to the expected payoff
    capped: bool
    forfeit: Forfeit | None
    effort: list[Effort]
    searches: list[Search] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)  # of its observer


def play(fixture: Fixture) -> Outcome:
    """Raises FrogaiError if a bot is not there to play, which is no result at all."""
    require_same_engines(fixture)
    with ExitStack() as stack:
        players = [
            stack.enter_context(make_player(fixture.game, bot, patience=fixture.patience))
            for bot in fixture.bots
        ]
        for name, player in zip(fixture.names, players, strict=True):
            _start(name, player)
        return referee(fixture, players)


def try_to_play(fixture: Fixture) -> Outcome | FrogaiError:
    try:
        return play(fixture)
    except FrogaiError as error:
        return FrogaiError(f"{fixture} could not be played: {error}")


def require_same_engines(run: Plan | Fixture) -> None:
    """Refuses to play here with other bots, or another judge of luck, than the run began with."""
    for bot, fingerprint in zip(run.bots, run.fingerprints, strict=True):
        # A class stays as it was loaded, so its file may be edited while it plays.
        if not fingerprint.startswith(SOURCE) and fingerprint_of(run.game, bot) != fingerprint:
            raise FrogaiError(f"the worker has another engine or other weights for {bot}")
    if luck_judge(run.game).name != run.judge:
        raise FrogaiError("the worker has other weights to judge luck by")


def _start(name: str, player: Player) -> None:
    for attempt in range(1, _MOST_STARTS + 1):
        try:
            player.prepare()
            return
        except UnavailableError as error:
            if attempt == _MOST_STARTS:
                raise FrogaiError(f"{quote(name)} cannot start: {error}") from None


def _ask(fixture: Fixture, player: Player, view: View, seed: int) -> tuple[Turn, float]:
    """A turn and the time that it took. A server that is away is waited for, off the clock."""
    name, patience = quote(fixture.names[view.seat]), fixture.patience.timeout
    deadline = None
    while True:
        started = perf_counter()
        try:
            return player.turn(view, seed), perf_counter() - started
        except UnavailableError as error:
            if deadline is None:
                _logger.warning("Waiting up to %g s for %s: %s", patience, name, error)
                deadline = monotonic() + patience
            elif monotonic() >= deadline:
                raise FrogaiError(f"{name} has been away for {patience:g} s: {error}") from None
            sleep(_PAUSE)


def referee(fixture: Fixture, players: Sequence[Player]) -> Outcome:
    state = fixture.game.new_state()
    dealer = Dealer(fixture.seed)
    judge, luck = luck_judge(fixture.game), np.zeros(len(players))
    moves: list[str] = []
    effort = [Effort() for _ in players]
    searches: list[Search] = []
    observer = fixture.observer(fixture)
    forfeit = None

    def advance(move: Move) -> None:
        observer.see(state, move, luck)
        state.apply(move)
        moves.append(move.text)

    while (seat := state.player) != NOBODY:
        if seat == CHANCE:
            before = state.copy()
            while state.player == CHANCE:
                advance(dealer.draw(state))
            luck += judge.luck_between(before, state, derive_seed("luck", fixture.seed, len(moves)))
            continue
        if imposed := observer.impose(state):
            advance(imposed)
            continue
        seed = derive_seed(fixture.seed, fixture.names[seat], seat, effort[seat].calls)
        seed >>= 64 - _SEED_BITS
        try:
            turn, seconds = _ask(fixture, players[seat], state.view(seat), seed)
        except ForfeitError as error:
            forfeit = Forfeit(seat, error.reason, error.cause)
            break
        effort[seat].count(turn, seconds)
        if turn.depth:
            searches.append(Search(seat, round(seconds, 5), turn.nodes, turn.turns))
        for move in turn.moves:
            advance(move)
    payoffs = _payoffs_after(forfeit, fixture) if forfeit else state.payoffs()
    return Outcome(
        fixture.key,
        moves,
        state.scores(),
        payoffs,
        luck.round(_LUCK_DIGITS).tolist(),
        state.is_capped,
        forfeit,
        effort,
        searches,
        {} if forfeit else observer.notes(state, luck),
    )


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
