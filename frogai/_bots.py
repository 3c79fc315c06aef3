"""Bot strings: a name, then options, as in `mcts:simulations=10000,eval=rollout`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from _frogai.search.mcts import EvaluatorTree, RolloutTree
from frogai._errors import InvalidInputError, quote, require, unknown, within
from frogai._game import Game
from frogai._messages import number, whole_number
from frogai._search.budget import CEILINGS, Budget, Limits
from frogai._search.deepening import Deepening
from frogai._search.forest import Forest
from frogai._search.planner import Plan, Planner, plan_by_sampling
from frogai._search.resources import SMALL_ARENA, Resources, resources
from frogai._search.thinker import Problem, Thinker

DEFAULT_SECONDS = 1.0
TOP_LEVEL = 10
_LONGEST_BOT = 500  # characters
_USERS_OWN = ("python", "grpc")


def _one_of(*words: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in words:
            raise InvalidInputError("", unknown("value", text, words))
        return text

    return parse


def _whole(low: int, high: int) -> Callable[[str], int]:
    return lambda text: whole_number(text, low, high)


def _exploration(text: str) -> float:
    value = number(text)
    require(0 <= value <= 100, "", f"must be from 0 to 100, not {quote(text)}")
    return value


def _samples(text: str) -> int | str:
    return text if text == "all" else whole_number(text, 1, 1000)


_PARSERS: dict[str, Callable[[str], Any]] = {
    "seconds": number,
    **{name: _whole(1, CEILINGS[name]) for name in ("simulations", "depth", "threads")},
    "memory": _whole(1, 65_536),
    "eval": _one_of("heuristic", "rollout"),
    "exploration": _exploration,
    "level": _whole(1, TOP_LEVEL),
    "turns": _whole(1, 1000),
    "worlds": _whole(1, 256),
    "samples": _samples,
    "pruning": _one_of("on", "off"),
    "table": _one_of("on", "off"),
}

_TREES = {"rollout": RolloutTree, "heuristic": EvaluatorTree}
EXPLORATION = {"rollout": 0.7, "heuristic": 0.05}
_TREE_OPTIONS = {"eval": "heuristic", "exploration": None, "memory": 256}

# The rungs below full strength. They err by overlooking a turn, and never by choosing a worse one.
_LEVELS = {
    1: "greedy:turns=2",
    2: "greedy:turns=5",
    3: "greedy:turns=15",
    4: "greedy:turns=50",
    5: "greedy:turns=200",
    6: "mcts:simulations=500",
    7: "mcts:simulations=1500",
    8: "mcts:simulations=5000",
    9: "mcts:simulations=20000",
}

# Each bot's options with their defaults, and the limits that it honours.
_BOTS: dict[str, tuple[dict[str, Any], tuple[str, ...]]] = {
    "random": ({}, ()),
    "greedy": ({"turns": 200}, ()),
    "mcts": (_TREE_OPTIONS, ("seconds", "simulations", "threads")),
    "pimc": ({**_TREE_OPTIONS, "worlds": 8}, ("seconds", "simulations", "threads")),
    "expectimax": (
        {"worlds": 4, "samples": 24, "pruning": "on", "table": "on", "memory": 64},
        ("seconds", "depth", "threads"),
    ),
}


@dataclass(frozen=True)
class Bot:
    """A built-in bot with every option settled, and only the limits that it honours."""

    name: str
    options: dict[str, Any]
    limits: Limits

    @property
    def memory(self) -> int:
        """The size of its arena in MiB, over all threads."""
        return int(self.options.get("memory", 0))

    def __str__(self) -> str:
        settings = {**self.options, **self.limits.given()}
        listed = ",".join(f"{key}={value}" for key, value in settings.items())
        return f"{self.name}:{listed}" if listed else self.name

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


def resolve_bot(game: Game, text: str, limits: Limits) -> Bot:
    """The bot that a string names in a game, under the limits of a call as well as its own."""
    with within("bot"):
        name, given = _split(text)
        if name == "best":
            _check_keys(name, given, [*CEILINGS, "memory", "level"])
            level = _parse("level", given.pop("level", str(TOP_LEVEL)))
            name, chosen = _split(_LEVELS.get(level) or game._adapter.best_bot())
            limits = limits.tightened(_take_limits(chosen))
            given = {**chosen, **given}
            if "memory" not in _BOTS[name][0]:
                given.pop("memory", None)
        defaults, honoured = _BOTS[name]
        _check_keys(name, given, [*defaults, *CEILINGS])
        own = _take_limits(given)
        options = {**defaults, **{key: _parse(key, value) for key, value in given.items()}}
    if "eval" in options and options["exploration"] is None:
        options["exploration"] = EXPLORATION[options["eval"]]
    in_force: dict[str, Any] = own.tightened(limits).given()
    limits = Limits(**{key: in_force[key] for key in honoured if key in in_force})
    if honoured and not limits.given().keys() - {"threads"}:
        limits = replace(limits, seconds=DEFAULT_SECONDS)
    return Bot(name, options, limits)


def _split(text: str) -> tuple[str, dict[str, str]]:
    require(isinstance(text, str), "", f"expected a bot string, not {quote(text)}")
    require(len(text) <= _LONGEST_BOT, "", f"is over {_LONGEST_BOT} characters")
    name, _, rest = (part.strip() for part in text.lower().partition(":"))
    require(name not in _USERS_OWN, "", f"a {name}: bot plays only in ladders and `frogai play`")
    name = name or "best"
    if name != "best" and name not in _BOTS:
        raise InvalidInputError("", unknown("bot", name, ["best", *_BOTS]))
    given: dict[str, str] = {}
    for option in filter(str.strip, rest.split(",")):
        key, equals, value = (part.strip() for part in option.partition("="))
        require(equals and value, "", f"expected KEY=VALUE, not {quote(option)}")
        require(key not in given, "", f"{quote(key)} is given twice")
        given[key] = value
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
