"""Games of the search that plays: against itself, to learn from, or against other weights."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator
from _frogai.training.outcomes import final_outcome, is_stalled, luck_of
from frogai._base.seeds import derive_seed
from frogai._bots.builtin import Bot
from frogai._bots.tuning import tuned_params
from frogai._model.game import Game
from frogai._model.internals import engine_of
from frogai._model.narrator import narrator_of
from frogai._model.state import CHANCE, NOBODY
from frogai._nn.shape import SCORE_LINES
from frogai._nn.weights import Weights
from frogai._search.budget import Budget, Limits
from frogai._search.graph_search import GraphSearch, Verdict
from frogai._search.interface import Problem
from frogai._search.resources import Resources
from frogai._training.games import NO_MOVE, VERDICTS, Games
from frogai._training.recipe import Recipe

# Cheap searches make many games for the value to learn from, and a few full ones show what a
# longer look would find: playout cap randomisation (Wu, arXiv 1902.10565).
_FULL_SHARE = 1 / 8
_FULL_FACTOR = 6
_MEMORY = 64 << 20
_ALL_MOVES = 1024


class Player:
    """`best` with some weights. As in a `Searcher`, its graphs last from turn to turn."""

    def __init__(self, game: Game, weights: Weights) -> None:
        self._engine = engine_of(game)
        self._kept = Resources(_MEMORY, 1)
        self._bot = Bot("graph", {}, Limits(), weights, params=tuned_params(game), kept=self._kept)
        self.judges = [
            Evaluator(self._engine, seat, weights.network) for seat in range(game.players)
        ]

    def turn(self, world: bytes, limits: Limits, seed: int) -> list[int]:
        seat = self._engine.player_of(world)
        problem = Problem(self.judges[seat], self._engine.view_of(world, seat), seed, 1)
        self._kept.latest = None
        return self._bot.plan(problem, Budget(limits, Stop())).lines[0].turn

    def verdicts(self, moves: list[int], most: int) -> list[Verdict]:
        """At the last of some moves that begin the latest turn."""
        search = self._kept.latest
        return search.verdicts(moves, most) if isinstance(search, GraphSearch) else []


class Table:
    """One game in progress, and the record of it."""

    def __init__(self, game: Game, judges: Sequence[Evaluator], seed: int) -> None:
        self._game, self._engine, self._judges = game, engine_of(game), judges
        self._dice = random.Random(seed)
        self._rows: defaultdict[str, list[Any]] = defaultdict(list)
        self._calm = [0.0] * (2 * self._engine.side_count + 1)
        self._mover: int | None = None  # the latest
        self.world = self._engine.initial()

    def next_seat(self) -> int:
        """Rolls and draws up to the next decision. A game that goes nowhere is called a draw."""
        while (seat := self._engine.player_of(self.world)) == CHANCE:
            move = self._engine.rolled(self.world, self._dice.getrandbits(64))
            self.play(move, surprise=self._luck_of(move))
        self._mover = seat
        return NOBODY if is_stalled(self._engine, self.world) else seat

    def play(
        self, move: int, verdicts: Sequence[Verdict] = (), surprise: Sequence[float] = ()
    ) -> None:
        rows, is_choice = self._rows, len(verdicts) > 1
        rows["moves"].append(move)
        rows["surprises"].append(surprise or self._calm)
        rows["searched"].append(is_choice)
        if is_choice:
            blanks = [Verdict(NO_MOVE, 0, 0, self._calm)] * (VERDICTS - len(verdicts))
            moves, visits, gaps, forecasts = zip(*verdicts[:VERDICTS], *blanks, strict=True)
            rows["weighed"].append(moves)
            rows["visits"].append([min(each, 0xFFFF) for each in visits])
            rows["gaps"].append(gaps)
            rows["forecasts"].append(forecasts)
        self.world = self._engine.after(self.world, move)

    def record(self) -> Games:
        lines = np.zeros((self._game.players, SCORE_LINES))
        for seat, sheet in enumerate(narrator_of(self._game).score_sheet(self.world)):
            lines[seat, : len(sheet)] = [line.points for line in sheet[:SCORE_LINES]]
        self._rows["lengths"] = [len(self._rows["moves"])]
        self._rows["outcomes"] = [final_outcome(self._judges[0], self.world)]
        self._rows["score_lines"] = [lines]
        return Games.of(self._game, self._rows)

    def _luck_of(self, move: int) -> list[float]:
        """A network reads only what its seat sees, so a seat that sees the draw judges it."""
        if self._mover is None:  # no network knows the midst of setting up
            return self._calm
        witnesses, _ = self._engine.sight(self.world, move)
        sees = witnesses >> self._mover & 1 or not witnesses
        judge = self._judges[self._mover if sees else witnesses.bit_length() - 1]
        return luck_of(judge, self.world, move)


@dataclass(frozen=True)
class SelfPlay:
    """A job for one worker: whole games, until it has searched so many decisions."""

    game: Game
    weights: Weights
    recipe: Recipe
    decisions: int
    seed: int

    def __call__(self) -> Games:
        player, lots = Player(self.game, self.weights), random.Random(self.seed)
        played: list[Games] = []
        # A setup that leaves nobody a choice must still come to an end.
        while sum(len(each.decisions) or 1 for each in played) < self.decisions:
            table = Table(self.game, player.judges, derive_seed(self.seed, len(played)))
            while table.next_seat() != NOBODY:
                self._take_turn(table, player, lots)
            played.append(table.record())
        return Games.joined(played)

    def _take_turn(self, table: Table, player: Player, lots: random.Random) -> None:
        is_full = lots.random() < _FULL_SHARE
        explores = lots.random() < self.recipe.curiosity
        first, *others = engine_of(self.game).search_moves_of(table.world)
        if not (others or is_full or explores):
            table.play(first)
            return
        limits = Limits(simulations=self.recipe.simulations * (_FULL_FACTOR if is_full else 1))
        turn = player.turn(table.world, limits, lots.getrandbits(64))
        detour = lots.randrange(len(turn)) if explores else None
        for index, move in enumerate(turn):
            verdicts = player.verdicts(turn[: index + 1], _ALL_MOVES if explores else VERDICTS)
            if index == detour and len(verdicts) > 1:
                _explore(table, verdicts, lots)
                return
            table.play(move, verdicts)


def _explore(table: Table, verdicts: list[Verdict], lots: random.Random) -> None:
    """Makes another move, the likelier the better it looks, and notes what that cost."""
    ranks = range(1, len(verdicts))
    (other,) = lots.choices(verdicts[1:], [1 / rank for rank in ranks])
    cost = [made - meant for made, meant in zip(other.outcome, verdicts[0].outcome, strict=True)]
    table.play(other.move, verdicts, cost)


@dataclass(frozen=True)
class Duel:
    """A job for one worker: each deal twice, with the two weights taking alternate sides."""

    game: Game
    new: Weights
    old: Weights
    limits: Limits
    seeds: Sequence[int]

    def __call__(self) -> list[tuple[float, float]]:
        """For each deal, the new weights' mean lead in payoff, and how much of it was luck."""
        players = Player(self.game, self.new), Player(self.game, self.old)
        return [
            tuple((self._lead(players, seed, 0) + self._lead(players, seed, 1)) / 2)
            for seed in self.seeds
        ]

    def _lead(self, players: tuple[Player, Player], seed: int, turned: int) -> Any:
        sides, lots = self.game.sides, random.Random(seed)
        table = Table(self.game, players[1].judges, seed)
        while (seat := table.next_seat()) != NOBODY:
            player = players[(sides[seat] + turned) % 2]
            for move in player.turn(table.world, self.limits, lots.getrandbits(64)):
                table.play(move)
        record = table.record()
        signs = (-1) ** (np.arange(max(sides) + 1) + turned)
        results = np.array([record.outcomes[0], record.surprises.sum(axis=0, dtype=float)])
        return results[:, : len(signs)] @ signs
