"""The built-in bots, and what `best` stands for."""

from dataclasses import dataclass, replace
from typing import Any

from _frogai.learning.network import Network
from _frogai.search.mcts import EvaluatorTree, RolloutTree, Tree
from _frogai.search.worth import Evaluator
from frogai._bot_options import TOP_LEVEL, parse_option, settle_options, split_bot, take_limits
from frogai._errors import InvalidInputError, require, within
from frogai._game import Game
from frogai._learning.weights import Weights, require_learnable, shipped_weights, users_weights
from frogai._search.budget import CEILINGS, Budget, Limits
from frogai._search.deepening import Deepening
from frogai._search.forest import Forest
from frogai._search.planner import Plan, Planner, plan_by_sampling
from frogai._search.resources import SMALL_ARENA, Resources, resources
from frogai._search.thinker import Problem, Thinker
from frogai._state import View

DEFAULT_SECONDS = 1.0
_UNCOVERED = "the learned evaluator was not trained with these players, options and components"
_FALLBACK = f"{_UNCOVERED}, so `best` uses the hand-written one"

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
    network: Network | None = None
    note: str = ""  # why it is not all that was asked for

    @property
    def memory(self) -> int:
        """The size of its arena in MiB, over all threads."""
        return int(self.options.get("memory", 0))

    def __str__(self) -> str:
        settings = {**self.options, **self.limits.given()}
        listed = ",".join(f"{key}={value}" for key, value in settings.items())
        return f"{self.name}:{listed}" if listed else self.name

    def problem(self, view: View, seed: int, candidates: int) -> Problem:
        blur = self.options.get("blur", 0)
        evaluator = Evaluator(view.game._engine, view.seat, self.network, blur=blur, seed=seed)
        return Problem(evaluator, view._data, seed, candidates)

    def plan(self, problem: Problem, budget: Budget) -> Plan:
        if self.name in ("random", "greedy"):
            return plan_by_sampling(problem, self.options.get("turns", 1))
        size = SMALL_ARENA if budget.exhausted() else self.memory << 20
        with resources(size, self.limits.threads or 1, budget.stop) as means:
            return Planner(problem, self.thinker(problem, means), budget).plan()

    def thinker(self, problem: Problem, means: Resources) -> Thinker:
        options = self.options
        if self.name == "expectimax":
            return Deepening(
                problem,
                means,
                worlds=options["worlds"],
                samples=None if options["samples"] == "all" else options["samples"],
                pruning=options["pruning"] == "on",
                table=options["table"] == "on",
            )
        return Forest(problem, means, plant=self._plant, worlds=options.get("worlds"))

    def _plant(self, *arguments: Any, **settings: Any) -> Tree:
        settings["exploration"] = self.options["exploration"]
        if self.options["eval"] == "rollout":
            return RolloutTree(*arguments, **settings)
        settings.update({key: self.options[key] == "on" for key in ("table", "finish")})
        return EvaluatorTree(*arguments, **settings)


def resolve_bot(game: Game, text: str, limits: Limits, *, may_read_files: bool = True) -> Bot:
    """The bot that a string names in a game, under the limits of a call as well as its own."""
    with within("bot"):
        name, given = split_bot(text)
        require(may_read_files or "weights" not in given, "weights", "a server reads no files")
        note = ""
        if name == "best":
            level = parse_option("level", given.pop("level", str(TOP_LEVEL)))
            name, chosen, note = _choose_best(game, level, own_weights="weights" in given)
            limits = limits.tightened(take_limits(chosen))
            given = {**chosen, **given}
        in_force: dict[str, Any] = take_limits(given).tightened(limits).given()
        options = settle_options(name, given)
        weights = _weights(game, options) if options.get("eval") == "learned" else None
    if weights and "weights" in options:
        options["digest"] = weights.digest
    honoured = _HONOURED.get(name, ())
    limits = Limits(**{key: in_force[key] for key in honoured if key in in_force})
    if honoured and not limits.given().keys() - {"threads"}:
        limits = replace(limits, seconds=DEFAULT_SECONDS)
    return Bot(name, options, limits, weights.network if weights else None, note)


def _choose_best(game: Game, level: int, *, own_weights: bool) -> tuple[str, dict[str, str], str]:
    """The name and options that `best` stands for, and a note if it had to fall back."""
    if level == TOP_LEVEL:
        name, chosen = split_bot(game._adapter.best_bot())
    else:
        blur, simulations = game._adapter.rungs[level - 1]
        name, chosen = split_bot(f"mcts:eval=learned,blur={blur},simulations={simulations}")
    if own_weights or chosen.get("eval") != "learned" or shipped_weights(game):
        return name, chosen, ""
    kept = {key: chosen[key] for key in ("blur", *CEILINGS) if key in chosen}
    return "mcts", {"eval": "heuristic", **kept}, _FALLBACK if game._engine.feature_count else ""


def _weights(game: Game, options: dict[str, Any]) -> Weights:
    path, digest = options.get("weights"), options.get("digest")
    with within("weights" if path else "eval"):
        require_learnable(game)
        weights = users_weights(path, game.name, digest) if path else shipped_weights(game)
        if not weights or game not in weights.games:
            raise InvalidInputError("", f"{_UNCOVERED}: see `frogai train`")
    return weights
