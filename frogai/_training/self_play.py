"""The search that plays, playing itself."""

import functools
import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator
from _frogai.search.graph.search import VERDICT
from _frogai.training.outcomes import is_stalled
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
from frogai._search.graph_search import GraphSearch
from frogai._search.interface import Problem
from frogai._search.resources import Resources
from frogai._training.games import NO_MOVE, VERDICTS, Games
from frogai._training.recipe import Recipe

# Cheap searches make many games for the value to learn from, and a few full ones show what a
# longer look would find: playout cap randomisation (Wu, arXiv 1902.10565).
_FULL_SHARE = 1 / 16
_FULL_FACTOR = 8
_MEMORY = 16 << 20
_ALL_MOVES = 1024

_VERDICT = np.dtype(VERDICT)
_BLANKS = np.array([(NO_MOVE, 0, 0, 0)] * VERDICTS, _VERDICT).tobytes()


class Player:
    """`best` with some weights. As in a `Searcher`, its graphs last from turn to turn."""

    def __init__(self, game: Game, weights: Weights, **params: Any) -> None:
        self._engine = engine_of(game)
        self._kept = Resources(_MEMORY, 1)
        tuned = replace(tuned_params(game), **params)
        self._bot = Bot("graph", {}, Limits(), weights, params=tuned, kept=self._kept)
        self._judges = [
            Evaluator(self._engine, seat, weights.network) for seat in range(game.players)
        ]

    def turn(self, world: bytes, limits: Limits, seed: int) -> list[int]:
        seat = self._engine.player_of(world)
        problem = Problem(self._judges[seat], self._engine.view_of(world, seat), seed, 1)
        self._kept.latest = None
        return self._bot.plan(problem, Budget(limits, Stop())).lines[0].turn

    def verdicts(self, moves: list[int], most: int) -> bytes:
        """At the last of some moves that begin the latest turn."""
        search = self._kept.latest
        return search.verdicts(moves, most) if isinstance(search, GraphSearch) else b""


class Table:
    """One game in progress, and the record of it."""

    def __init__(self, game: Game, seed: int) -> None:
        self._game, self._engine = game, engine_of(game)
        self._dice = random.Random(seed)
        self._moves: list[int] = []
        self._decisions: dict[int, bytes] = {}  # the verdicts at each step that held a choice
        self.world = self._engine.initial()

    def rolls(self) -> Iterator[int]:
        """Those up to the next decision. Each is made once the reader has looked at it."""
        while self._engine.player_of(self.world) == CHANCE:
            yield (move := self._engine.rolled(self.world, self._dice.getrandbits(64)))
            self.play(move)

    def next_seat(self) -> int:
        """A game that goes nowhere is over, and counts as a draw."""
        deque(self.rolls(), maxlen=0)
        return (
            NOBODY if is_stalled(self._engine, self.world) else self._engine.player_of(self.world)
        )

    def play(self, move: int, verdicts: bytes = b"") -> None:
        if len(verdicts) > _VERDICT.itemsize:
            self._decisions[len(self._moves)] = verdicts[: len(_BLANKS)] + _BLANKS[len(verdicts) :]
        self._moves.append(move)
        self.world = self._engine.after(self.world, move)

    def record(self) -> Games:
        lines = np.zeros((self._game.players, SCORE_LINES))
        for seat, sheet in enumerate(narrator_of(self._game).score_sheet(self.world)):
            lines[seat, : len(sheet)] = [line.points for line in sheet[:SCORE_LINES]]
        verdicts = np.frombuffer(b"".join(self._decisions.values()), _VERDICT)
        rows = {
            "lengths": [len(self._moves)],
            "score_lines": [lines],
            "moves": self._moves,
            "searched": np.isin(range(len(self._moves)), list(self._decisions)),
            "weighed": verdicts["move"],
            "visits": verdicts["visits"].clip(max=0xFFFF),
            "gaps": verdicts["gap"],
            "forecasts": verdicts["outcome"][:, : 2 * self._engine.side_count + 1],
        }
        return Games.of(self._game, rows)


@dataclass(frozen=True)
class SelfPlay:
    """A job for one worker: whole games, until it has searched so many decisions."""

    game: Game
    weights: Weights
    recipe: Recipe
    decisions: int
    seed: int

    def __call__(self) -> Games:
        # So that even two simulations are spent on promising moves, and make a whole turn.
        player = Player(self.game, self.weights, shortlist=True, finish=True)
        lots = random.Random(self.seed)
        played: list[Games] = []
        # A setup that leaves nobody a choice must still come to an end.
        while sum(len(each.decisions) or 1 for each in played) < self.decisions:
            table = Table(self.game, derive_seed(self.seed, len(played)))
            while table.next_seat() != NOBODY:
                self._take_turn(table, player, lots)
            played.append(table.record())
        return Games.joined(played)

    def _take_turn(self, table: Table, player: Player, lots: random.Random) -> None:
        explores = lots.random() < self.recipe.curiosity
        is_full = explores or lots.random() < _FULL_SHARE
        first, *others = engine_of(self.game).search_moves_of(table.world)
        if not (others or is_full):
            table.play(first)
            return
        turn = player.turn(table.world, self._limits[is_full], lots.getrandbits(64))
        for index, move in enumerate(turn):
            verdicts = player.verdicts(turn[: index + 1], _ALL_MOVES if explores else VERDICTS)
            if explores and len(moves := np.frombuffer(verdicts, _VERDICT)["move"].tolist()) > 1:
                # The better another move looks, the likelier it is to be tried.
                weights = [1 / rank for rank in range(1, len(moves))]
                table.play(lots.choices(moves[1:], weights)[0], verdicts)
                return
            table.play(move, verdicts)
            explores = lots.random() < self.recipe.curiosity

    @functools.cached_property
    def _limits(self) -> list[Limits]:
        return [Limits(simulations=self.recipe.simulations * each) for each in (1, _FULL_FACTOR)]
