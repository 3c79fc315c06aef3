"""The built-in bots, and what `best` stands for."""

import functools
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

from _frogai.nn.network import Output
from _frogai.search.callback import CallbackEvaluator
from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator
from _frogai.search.mcts import EvaluatorTree, RolloutTree, Tree
from frogai._base.errors import require, within
from frogai._bots.options import PARAMETERS, TOP_LEVEL, algorithm_of, parse_option, settle_options
from frogai._bots.spec import BotSpec, Kind
from frogai._bots.tuning import bot_at_level, tuned_params
from frogai._model.game import Game
from frogai._model.internals import data_of, engine_of
from frogai._model.state import View
from frogai._nn.choice import nearest_weights, shipped_weights, users_weights
from frogai._nn.weights import Weights
from frogai._search.budget import CEILINGS, Budget, Limits
from frogai._search.callback import OwnEvaluator, evaluator_for
from frogai._search.deepening import Deepening, FilteredTurns
from frogai._search.graph_search import GraphSearch
from frogai._search.interface import Problem, Search
from frogai._search.params import SearchParams
from frogai._search.planner import Plan, Planner, plan_by_sampling
from frogai._search.resources import SMALL_ARENA, Resources, resources
from frogai._search.root_parallel import RootParallel

DEFAULT_SECONDS = 1.0
_ROOM_A_SIMULATION = 1 << 17  # bytes
_REVISION = 3  # raised whenever a learned bot's search changes
_UNTRAINED = "the network was not trained with these players, options and components"

_HONOURED = {
    "graph": ("seconds", "simulations", "threads"),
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
    params: SearchParams | None = None  # only of `graph`
    evaluator: OwnEvaluator | None = None  # a user's, in place of any other
    kept: Resources | None = None  # by a `Searcher`, from call to call

    @property
    def reuses(self) -> bool:
        """Whether it goes on from what an earlier search left. Blur differs in each search."""
        is_steady = not (self.options.get("blur") or self.evaluator)
        return bool(self.kept) and is_steady and self.options.get("reuse") != "off"

    @property
    def foresees_scores(self) -> bool:
        """The first release's networks foresee only the differences between them."""
        return self.weights is not None and self.weights.shape.outputs == Output.OUTPUTS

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

    def problem(self, view: View, seed: int, candidates: int, stop: Stop | None = None) -> Problem:
        """`stop` is set if a user's evaluator fails."""
        blur = self.options.get("blur", 0)
        network = self.weights.network if self.weights else None
        evaluator = Evaluator(engine_of(view.game), view.seat, network, blur=blur, seed=seed)
        if self.evaluator:
            evaluator = evaluator_for(self.evaluator, view.game, view.seat, stop or Stop())
        return Problem(evaluator, data_of(view), seed, candidates)

    def resources(self, budget: Budget) -> AbstractContextManager[Resources]:
        if self.kept:
            return self.kept.guarded(budget.stop)
        size = SMALL_ARENA if budget.exhausted() else max(self.memory << 20, SMALL_ARENA)
        if self.params and self.limits.simulations:
            # A large graph's tables take longer to clear and to fetch than a few simulations do.
            size = min(size, SMALL_ARENA + self.limits.simulations * _ROOM_A_SIMULATION)
        return resources(size, self.limits.threads or 1, budget.stop)

    def plan(self, problem: Problem, budget: Budget) -> Plan:
        (plan,) = self.plans(problem, budget, in_rounds=False)
        return plan

    def plans(self, problem: Problem, budget: Budget, *, in_rounds: bool) -> Iterator[Plan]:
        if self.name in ("random", "greedy"):
            yield plan_by_sampling(problem, self.options.get("turns", 1))
            return
        with self.resources(budget) as means:
            planner = Planner(problem, self.search(problem, means), budget)
            for plan in planner.plans(in_rounds=in_rounds):
                raise_any_failure(problem)
                if not plan.is_final:
                    yield plan
        yield plan  # once the arena has been given back

    def search(self, problem: Problem, means: Resources) -> Search:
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
        if self.params:
            return GraphSearch(problem, means, self.params, reuse=self.reuses)
        return RootParallel(problem, means, make_tree=self._make_tree, worlds=options.get("worlds"))

    def _make_tree(self, *arguments: Any, **settings: Any) -> Tree:
        kind = RolloutTree if self.options["eval"] == "rollout" else EvaluatorTree
        return kind(*arguments, exploration=self.options["exploration"], **settings)


def raise_any_failure(problem: Problem) -> None:
    """Of a user's evaluator, which cannot raise through the core."""
    if isinstance(problem.evaluator, CallbackEvaluator) and problem.evaluator.error:
        raise problem.evaluator.error


def resolve_bot(
    game: Game,
    bot: str | BotSpec,
    limits: Limits,
    offered: Sequence[Weights] = (),
    evaluator: OwnEvaluator | None = None,
) -> Bot:
    """The bot that is meant in a game, under the limits of a call as well as its own.

    `offered` weights replace the shipped ones, unless those were trained on a nearer setup.
    """
    with within("bot"):
        spec = bot if isinstance(bot, BotSpec) else BotSpec.parse(bot)
        cause = f"a {spec.kind}: bot plays only in ladders and `frogai play`"
        require(spec.kind == Kind.BUILT_IN, "", cause)
        name = spec.name
        if evaluator is not None:
            spec = _searching_for(evaluator, spec)
        spec = _meaning_of_best(game, spec) if spec.name == "best" else spec
        spec = replace(spec, name=algorithm_of(spec.name, spec.options))
        options = settle_options(spec.name, spec.options)
        if evaluator is not None:
            options["eval"] = "own"
        weights = _weights(game, options) if options.get("eval") == "learned" else None
    if weights and "weights" in options:
        options["digest"] = weights.digest
    elif weights and offered:
        weights = nearest_weights([game], [*offered, weights])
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
    params = _params(game, options) if spec.name == "graph" else None
    return Bot(spec.name, options, limits, weights, "; ".join(notes), params, evaluator)


def _searching_for(evaluator: OwnEvaluator, spec: BotSpec) -> BotSpec:
    if not callable(evaluator):
        raise TypeError(f"expected a function for evaluator, not a {type(evaluator).__name__}")
    require(spec.name in ("best", "graph"), "", "must be best or graph, with your own evaluator")
    for key in ("level", "eval", "weights", "blur"):
        require(key not in spec.options, key, "cannot go with your own evaluator")
    return replace(spec, name="graph")


def _params(game: Game, options: dict[str, Any]) -> SearchParams:
    switches = {"on": True, "off": False}
    given = {key: switches.get(options[key], options[key]) for key in PARAMETERS if key in options}
    return replace(tuned_params(game), **given)


def bounded(limits: Limits) -> Limits:
    """With the default time, if nothing else would end a search."""
    return (
        limits if limits.given().keys() - {"threads"} else replace(limits, seconds=DEFAULT_SECONDS)
    )


def _meaning_of_best(game: Game, best: BotSpec) -> BotSpec:
    given = dict(best.options)
    level = parse_option("level", given.pop("level", str(TOP_LEVEL)))
    chosen = bot_at_level(game, level, has_weights="weights" in given)
    if "weights" in given:
        chosen = chosen.with_options(eval="learned")
    return replace(chosen.with_options(**given), limits=chosen.limits.tightened(best.limits))


def _weights(game: Game, options: dict[str, Any]) -> Weights:
    path = options.get("weights")
    with within("weights" if path else "eval"):
        return users_weights(path, game, options.get("digest")) if path else shipped_weights(game)
