"""Bot strings: a name, then options, as in `mcts:simulations=10000,eval=rollout`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from _frogai.learning.network import Network
from _frogai.search.mcts import EvaluatorTree, RolloutTree
from _frogai.search.worth import Evaluator
from frogai._errors import InvalidInputError, quote, require, unknown, within
from frogai._game import Game
from frogai._learning.weights import shipped_weights, users_weights
from frogai._messages import number, whole_number
from frogai._search.budget import CEILINGS, Budget, Limits
from frogai._search.deepening import Deepening
from frogai._search.forest import Forest
from frogai._search.planner import Plan, Planner, plan_by_sampling
from frogai._search.resources import SMALL_ARENA, Resources, resources
from frogai._search.thinker import Problem, Thinker
from frogai._state import View

DEFAULT_SECONDS = 1.0
TOP_LEVEL = 10
_LONGEST_BOT = 500  # characters
_USERS_OWN = ("python", "grpc")
_UNCOVERED = "the learned evaluator was not trained with these players, options and components"
_FALLBACK = f"{_UNCOVERED}, so the hand-written one was used"


def _one_of(*words: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in words:
            raise InvalidInputError("", unknown("value", text, words))
        return text

    return parse


def _whole(low: int, high: int) -> Callable[[str], int]:
    return lambda text: whole_number(text, low, high)


def _up_to_100(text: str) -> float:
    value = number(text)
    require(0 <= value <= 100, "", f"must be from 0 to 100, not {quote(text)}")
    return value


def _samples(text: str) -> int | str:
    return text if text == "all" else whole_number(text, 1, 1000)


_PARSERS: dict[str, Callable[[str], Any]] = {
    "seconds": number,
    **{name: _whole(1, CEILINGS[name]) for name in ("simulations", "depth", "threads")},
    "memory": _whole(1, 65_536),
    "eval": _one_of("heuristic", "learned", "rollout"),
    "weights": str,
    "blur": _up_to_100,
    "exploration": _up_to_100,
    "level": _whole(1, TOP_LEVEL),
    "turns": _whole(1, 1000),
    "worlds": _whole(1, 256),
    "samples": _samples,
    "pruning": _one_of("on", "off"),
    "table": _one_of("on", "off"),
}

_TREES = {"rollout": RolloutTree, "heuristic": EvaluatorTree, "learned": EvaluatorTree}
EXPLORATION = {"rollout": 0.7, "heuristic": 0.05, "learned": 0.05}
_JUDGE_OPTIONS = {"eval": "heuristic", "weights": None, "blur": None}
_TREE_OPTIONS = {**_JUDGE_OPTIONS, "exploration": None, "memory": 256}
_EXPECTIMAX_OPTIONS = {"worlds": 4, "samples": 24, "pruning": "on", "table": "on", "memory": 64}

# The rungs below full strength. They look less far, and misjudge what they see.
_LEVELS = {
    level: f"mcts:eval=learned,blur={blur},simulations={simulations}"
    for level, (blur, simulations) in enumerate(
        [(8, 8), (4, 8), (2.5, 8), (1.6, 12), (1, 16), (0.6, 32), (0.3, 64), (0, 200), (0, 1000)],
        start=1,
    )
}

# Each bot's options with their defaults, and the limits that it honours.
_BOTS: dict[str, tuple[dict[str, Any], tuple[str, ...]]] = {
    "random": ({}, ()),
    "greedy": ({"turns": 200}, ()),
    "mcts": (_TREE_OPTIONS, ("seconds", "simulations", "threads")),
    "pimc": ({**_TREE_OPTIONS, "worlds": 8}, ("seconds", "simulations", "threads")),
    "expectimax": ({**_JUDGE_OPTIONS, **_EXPECTIMAX_OPTIONS}, ("seconds", "depth", "threads")),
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
        return Forest(
            problem,
            means,
            tree_type=_TREES[options["eval"]],
            exploration=options["exploration"],
            worlds=options.get("worlds"),
        )


def resolve_bot(game: Game, text: str, limits: Limits, *, may_read_files: bool = True) -> Bot:
    """The bot that a string names in a game, under the limits of a call as well as its own."""
    with within("bot"):
        name, given = _split(text)
        require(may_read_files or "weights" not in given, "weights", "a server reads no files")
        note = ""
        if name == "best":
            _check_keys(name, given, [*CEILINGS, "memory", "level", "weights"])
            level = _parse("level", given.pop("level", str(TOP_LEVEL)))
            name, chosen, note = _choose_best(game, level, own_weights="weights" in given)
            limits = limits.tightened(_take_limits(chosen))
            given = {**chosen, **given}
        defaults, honoured = _BOTS[name]
        _check_keys(name, given, [*defaults, *CEILINGS])
        own = _take_limits(given)
        options = _settle(name, given)
        network = _network(game, options.get("weights")) if _is_learned(options) else None
    in_force: dict[str, Any] = own.tightened(limits).given()
    limits = Limits(**{key: in_force[key] for key in honoured if key in in_force})
    if honoured and not limits.given().keys() - {"threads"}:
        limits = replace(limits, seconds=DEFAULT_SECONDS)
    return Bot(name, options, limits, network, note)


def _choose_best(game: Game, level: int, *, own_weights: bool) -> tuple[str, dict[str, str], str]:
    """The name and options that `best` stands for, and a note if it had to fall back."""
    name, chosen = _split(_LEVELS.get(level) or game._adapter.best_bot())
    if own_weights or not _is_learned(chosen) or shipped_weights(game):
        return name, chosen, ""
    kept = {key: chosen[key] for key in ("blur", *CEILINGS) if key in chosen}
    return "mcts", {"eval": "heuristic", **kept}, _FALLBACK if game._engine.feature_count else ""


def _is_learned(options: dict[str, Any]) -> bool:
    return options.get("eval") == "learned"


def _settle(name: str, given: dict[str, str]) -> dict[str, Any]:
    """Every option that has a value, given or by default."""
    if "weights" in given:
        given = {"eval": "learned", **given}
    options = {**_BOTS[name][0], **{key: _parse(key, value) for key, value in given.items()}}
    require(_is_learned(options) or "weights" not in given, "weights", "needs eval=learned")
    if options.get("eval") == "rollout":
        require(name != "expectimax", "eval", "expectimax takes heuristic or learned")
        require("blur" not in given, "blur", "needs eval=heuristic or eval=learned")
    if "exploration" in options and "exploration" not in given:
        options["exploration"] = EXPLORATION[options["eval"]]
    return {key: value for key, value in options.items() if value is not None}


def _network(game: Game, path: str | None) -> Network:
    require(game._engine.feature_count, "eval", f"{game.name} has no learned evaluator")
    with within("weights" if path else "eval"):
        weights = users_weights(path, game) if path else shipped_weights(game)
        if not weights or game not in weights.games:
            raise InvalidInputError("", f"{_UNCOVERED}: `frogai train` makes weights for them")
    return weights.network


def _split(text: str) -> tuple[str, dict[str, str]]:
    require(isinstance(text, str), "", f"expected a bot string, not {quote(text)}")
    require(len(text) <= _LONGEST_BOT, "", f"is over {_LONGEST_BOT} characters")
    name, _, rest = (part.strip() for part in text.partition(":"))
    name = name.lower()
    require(name not in _USERS_OWN, "", f"a {name}: bot plays only in ladders and `frogai play`")
    name = name or "best"
    if name != "best" and name not in _BOTS:
        raise InvalidInputError("", unknown("bot", name, ["best", *_BOTS]))
    given: dict[str, str] = {}
    for option in filter(str.strip, rest.split(",")):
        key, equals, value = (part.strip() for part in option.partition("="))
        require(equals and value, "", f"expected KEY=VALUE, not {quote(option)}")
        key = key.lower()
        require(key not in given, "", f"{quote(key)} is given twice")
        given[key] = value if key == "weights" else value.lower()
    return name, given


def _take_limits(given: dict[str, str]) -> Limits:
    return Limits(**{key: _parse(key, given.pop(key)) for key in CEILINGS if key in given})


def _check_keys(name: str, given: dict[str, str], valid: list[str]) -> None:
    for key in given:
        if key not in valid:
            raise InvalidInputError("", unknown(f"{name} option", key, valid))


def _parse(key: str, text: str) -> Any:
    with within(key):
        return _PARSERS[key](text)
