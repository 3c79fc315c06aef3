"""A search that lasts from call to call."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

from _frogai.search.clock import Stop
from frogai._analysis.appraisal import appraise
from frogai._analysis.evaluation import Evaluation, evaluation_of
from frogai._analysis.hint import (
    DEFAULT_CANDIDATES,
    Hint,
    checked_query,
    off_the_clock,
    read_seed,
    require_own_decision,
    require_view,
)
from frogai._analysis.restrictions import Moves
from frogai._base.errors import WrongMomentError, within
from frogai._base.messages import whole_number
from frogai._bots.builtin import Bot, resolve_bot
from frogai._bots.spec import BotSpec
from frogai._model.game import Game
from frogai._model.internals import move_of
from frogai._model.state import Move, View
from frogai._search.budget import CEILINGS, Budget, Limits
from frogai._search.callback import OwnEvaluator
from frogai._search.graph_search import GraphSearch
from frogai._search.resources import Resources

_LONGEST_PONDER = 60.0  # seconds, by default


@dataclass(frozen=True)
class TreeNode:
    move: Move  # as the searching seat would observe it
    visits: int
    prior: float  # at chance, the outcome's probability
    value: float | None  # the searching seat's payoff; None if the move has not been valued
    solved: bool
    children: list["TreeNode"]  # the most visited first


class Searcher:
    """A bot that keeps its graph and its cache of evaluations from call to call.

    It may be asked about any game, moment and seat, and from any thread; its calls take turns. Each
    seat has a graph of its own, so no answer depends on a secret that another seat's view showed.
    Bots other than `graph`, and the levels below 10, keep nothing.
    """

    def __init__(
        self,
        bot: str = "best",
        *,
        threads: int | None = None,
        evaluator: OwnEvaluator | None = None,
    ) -> None:
        with within("bot"):
            self._spec = BotSpec.parse(bot)
        self._limits = Limits(threads=threads)
        self._evaluator = evaluator
        self._lock = threading.Lock()
        self._resources: Resources | None = None
        self._game: Game | None = None  # of the latest call
        self._pondering = Stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends any pondering, and gives back the memory and the threads. It can be used again."""
        with self._turn():
            if self._resources:
                self._resources.end_threads()
            self._resources = None

    def suggest(
        self,
        view: View,
        *,
        seconds: float | None = None,
        simulations: int | None = None,
        depth: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
        candidates: int = DEFAULT_CANDIDATES,
        only: Iterable[Moves] | None = None,
        avoid: Iterable[Moves] | None = None,
        stop: Stop | None = None,
    ) -> Hint:
        """As `frogai.suggest`. The limits are for new work, on top of `report.reused`."""
        require_own_decision(view)
        with self._turn():
            bot = self._bot(view.game, Limits(seconds, simulations, depth, threads))
            query = checked_query(view, bot, seed, candidates, only, avoid)
            ((hint, _),) = query.hints(Budget(bot.limits, stop or Stop()), in_rounds=False)
        return hint

    def analyze(
        self,
        view: View,
        *,
        seconds: float | None = None,
        simulations: int | None = None,
        depth: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
        candidates: int = DEFAULT_CANDIDATES,
        only: Iterable[Moves] | None = None,
        avoid: Iterable[Moves] | None = None,
        stop: Stop | None = None,
    ) -> Iterator[Hint]:
        """As `frogai.analyze`. Other calls may come between its hints."""
        require_own_decision(view)
        with self._turn():
            bot = self._bot(view.game, Limits(seconds, simulations, depth, threads))
        query = checked_query(view, bot, seed, candidates, only, avoid)
        return self._taking_turns(off_the_clock(query, stop or Stop()), view.game)

    def evaluate(
        self,
        view: View,
        *,
        seconds: float | None = None,
        simulations: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
        stop: Stop | None = None,
    ) -> Evaluation:
        """As `frogai.evaluate`."""
        require_view(view)
        with self._turn():
            bot = self._bot(view.game, Limits(seconds, simulations, None, threads))
            return evaluation_of(view, bot, read_seed(seed), Budget(bot.limits, stop or Stop()))

    def ponder(self, view: View, *, seconds: float = _LONGEST_PONDER) -> None:
        """Searches in the background, whoever is to move, until the next call or for `seconds`."""
        require_view(view)
        limits = Limits(seconds)
        with self._turn():
            bot = self._bot(view.game, Limits())
            stop = self._pondering = Stop()
        if bot.reuses and not view.is_over:
            bot = replace(bot, limits=replace(limits, threads=bot.limits.threads))
            terms = view.copy(), bot, Budget(bot.limits, stop)
            threading.Thread(target=self._ponder, args=terms, name="ponder", daemon=True).start()

    def tree(self, depth: int = 2) -> list[TreeNode]:
        """The moves at the root of the latest search, and their replies to `depth` moves in all."""
        with within("depth"):
            depth = whole_number(depth, 1, CEILINGS["depth"])
        with self._turn():
            search = self._resources and self._resources.latest
            if not isinstance(search, GraphSearch) or not self._game:
                raise WrongMomentError("there is no tree until the bot `graph` has searched")
            nodes = _children(self._game, search, [], depth - len(search.opening))
            visits = sum(child[1] for child in search.children([]))
            forecast = search.forecast()
            value = forecast.payoffs[search.seat] if forecast else None
            for move in reversed(search.opening[:depth]):
                nodes = [TreeNode(move_of(self._game, move), visits, 1.0, value, False, nodes)]
            return nodes

    @contextmanager
    def _turn(self) -> Iterator[None]:
        self._pondering.set()
        while not self._lock.acquire(timeout=0.01):
            self._pondering.set()  # another thread may have begun to ponder meanwhile
        try:
            yield
        finally:
            self._lock.release()

    def _taking_turns(self, hints: Iterator[Hint], game: Game) -> Iterator[Hint]:
        while True:
            with self._turn():
                self._game = game
                hint = next(hints, None)
            if hint is None:
                return
            yield hint

    def _ponder(self, view: View, bot: Bot, budget: Budget) -> None:
        with self._lock:
            if not budget.stop.is_set():
                appraise(view, bot, read_seed(None), budget)

    def _bot(self, game: Game, limits: Limits) -> Bot:
        limits = limits.tightened(self._limits)
        bot = resolve_bot(game, self._spec, limits, evaluator=self._evaluator)
        if not bot.params:
            return bot
        size, threads = bot.memory << 20, bot.limits.threads or 1
        kept = self._resources
        if not kept or (len(kept.arena), kept.threads) != (size, threads):
            kept = self._resources = Resources(size, threads)
        self._game = game
        return replace(bot, kept=kept)


def _children(game: Game, search: GraphSearch, line: list[int], depth: int) -> list[TreeNode]:
    found = search.children(line) if depth > 0 else []
    nodes = [
        TreeNode(
            move_of(game, move),
            visits,
            prior,
            value,
            solved,
            _children(game, search, [*line, move], depth - 1) if visits else [],
        )
        for move, visits, prior, value, solved in found
    ]
    return sorted(nodes, key=lambda node: -node.visits)
