"""The built-in bots, and what `best` stands for."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from _frogai.search.evaluator import Evaluator
from _frogai.search.mcts import EvaluatorTree, RolloutTree, Tree
from frogai._base.errors import require, within
from frogai._bots.options import TOP_LEVEL, parse_option, settle_options
from frogai._bots.spec import BotSpec, Kind
from frogai._bots.tuning import bot_at_level
from frogai._model.game import Game
from frogai._model.internals import data_of, engine_of, past_of
from frogai._model.state import View
from frogai._nn.choice import nearest_weights, shipped_weights, users_weights
from frogai._nn.weights import Weights, is_learnable
from frogai._search.budget import CEILINGS, Budget, Limits
from frogai._search.deepening import Deepening, FilteredTurns
from frogai._search.graph_search import GraphSearch
from frogai._search.planner import Plan, Planner, plan_by_sampling
from frogai._search.resources import SMALL_ARENA, Resources, resources
from frogai._search.root_parallel import RootParallel
from frogai._search.searcher import Problem, Searcher

DEFAULT_SECONDS = 1.0
_REVISION = 2  # raised whenever a learned bot's search changes
_UNTRAINED = "the network was not trained with these players, options and components"

_HONOURED = {
    "mcts": ("seconds", "simulations", "threads"),
    "pimc": ("seconds", "simulations", "threads"),
    "expectimax": ("seconds", "depth", "threads"),
}


@dataclass(frozen=True)
class Bot:
    """A built-in bot with every option settled, and only the limits that it honours."""

    name: str
    options: dict[str, Any]
    limits: Limits
    weights: Weights | None = None
    note: str = ""  # why it is not all that was asked for

    @property
    def memory(self) -> int:
        """The size of its arena in MiB, over all threads."""
        return int(self.options.get("memory", 0))

    @property
    def spec(self) -> BotSpec:
        return BotSpec(self.name, limits=self.limits).with_options(**self.options)

    @property
    def fingerprint(self) -> str:
        """What decides its play, beyond its string. It is empty for a bot that never changes."""
        return f"search {_REVISION}, weights {self.weights.digest}" if self.weights else ""

    @functools.cached_property
    def text(self) -> str:
        return str(self.spec)

    def __str__(self) -> str:
        return self.text

    def problem(self, view: View, seed: int, candidates: int) -> Problem:
        blur = self.options.get("blur", 0)
        network = self.weights.network if self.weights else None
        evaluator = Evaluator(engine_of(view.game), view.seat, network, blur=blur, seed=seed)
        return Problem(evaluator, data_of(view), seed, candidates, past_of(view))

    def plan(self, problem: Problem, budget: Budget) -> Plan:
        (plan,) = self.plans(problem, budget, in_rounds=False)
        return plan

    def plans(self, problem: Problem, budget: Budget, *, in_rounds: bool) -> Iterator[Plan]:
        if self.name in ("random", "greedy"):
            yield plan_by_sampling(problem, self.options.get("turns", 1))
            return
        size = SMALL_ARENA if budget.exhausted() else self.memory << 20
        with resources(size, self.limits.threads or 1, budget.stop) as means:
            planner = Planner(problem, self.searcher(problem, means), budget)
            for plan in planner.plans(in_rounds=in_rounds):
                if not plan.is_final:
                    yield plan
        yield plan  # once the arena has been given back

    def searcher(self, problem: Problem, means: Resources) -> Searcher:
        options = self.options
        if self.name == "expectimax":
            width, turns = options.get("width"), options.get("turns")
            if width and not self.limits.depth:
                turns = turns or CEILINGS["depth"]
            return (FilteredTurns if width and turns else Deepening)(
                problem,
                means,
                worlds=options["worlds"],
                samples=None if options["samples"] == "all" else options["samples"],
                pruning=options["pruning"] == "on",
                table=options["table"] == "on",
                width=width,
                turns=turns,
            )
        if self.name == "mcts" and self.weights:
            return GraphSearch(
                problem,
                means,
                exploration=options["exploration"],
                table=options["table"] == "on",
                finish=options["finish"] == "on",
            )
        return RootParallel(problem, means, make_tree=self._make_tree, worlds=options.get("worlds"))

    def _make_tree(self, *arguments: Any, **settings: Any) -> Tree:
        settings["exploration"] = self.options["exploration"]
        if self.options["eval"] == "rollout":
            return RolloutTree(*arguments, **settings)
        settings.update({key: self.options[key] == "on" for key in ("table", "finish")})
        return EvaluatorTree(*arguments, **settings)


def resolve_bot(
    game: Game, bot: str | BotSpec, limits: Limits, offered: Sequence[Weights] = ()
) -> Bot:
    """The bot that is meant in a game, under the limits of a call as well as its own.

    `offered` weights replace the shipped ones, unless those were trained on a nearer setup.
    """
    with within("bot"):
        spec = bot if isinstance(bot, BotSpec) else BotSpec.parse(bot)
        cause = f"a {spec.kind}: bot plays only in ladders and `frogai play`"
        require(spec.kind == Kind.BUILT_IN, "", cause)
        name = spec.name
        spec = _meaning_of_best(game, spec) if spec.name == "best" else spec
        options = settle_options(spec.name, spec.options)
        weights = _weights(game, options) if options.get("eval") == "learned" else None
    if weights and "weights" in options:
        options["digest"] = weights.digest
    elif weights and offered:
        weights = nearest_weights(game, [*offered, weights])
    given: dict[str, Any] = spec.limits.tightened(limits).given()
    in_turns = spec.name == "expectimax" and "turns" in options  # a limit in place of depth
    honoured = ("seconds", "threads") if in_turns else _HONOURED.get(spec.name, ())
    limits = Limits(**{key: value for key, value in given.items() if key in honoured})
    notes = [_UNTRAINED] if weights and not weights.covers(game) else []
    if weights and weights in offered:
        notes.append(f"the weights are the server's own, {weights.digest}")
    if ignored := [key for key in given if key not in honoured]:
        notes.append(f"{name} ignores {' and '.join(ignored)}")
    if honoured and not in_turns:
        limits = bounded(limits)
    return Bot(spec.name, options, limits, weights, "; ".join(notes))


def bounded(limits: Limits) -> Limits:
    """With the default time, if nothing else would end a search."""
    return (
        limits if limits.given().keys() - {"threads"} else replace(limits, seconds=DEFAULT_SECONDS)
    )


def _meaning_of_best(game: Game, best: BotSpec) -> BotSpec:
    given = dict(best.options)
    chosen = bot_at_level(game, parse_option("level", given.pop("level", str(TOP_LEVEL))))
    if chosen.options.get("eval") == "learned" and not is_learnable(game):
        chosen = chosen.with_options(eval="heuristic")
    if "weights" in given:
        chosen = chosen.with_options(eval="learned")
    return replace(chosen.with_options(**given), limits=chosen.limits.tightened(best.limits))


def _weights(game: Game, options: dict[str, Any]) -> Weights:
    path = options.get("weights")
    with within("weights" if path else "eval"):
        return users_weights(path, game, options.get("digest")) if path else shipped_weights(game)
