"""The options of the built-in bots: their names, values and defaults."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from frogai._base.errors import InvalidInputError, quote, require, require_range, unknown, within
from frogai._base.messages import number, whole_number
from frogai._search.budget import CEILINGS
from frogai._search.params import RANGES, SearchParams

TOP_LEVEL = 10


def _one_of(*words: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in words:
            raise InvalidInputError("", unknown("value", text, words))
        return text

    return parse


def _whole(low: int, high: int) -> Callable[[str], int]:
    return lambda text: whole_number(text, low, high)


def _between(low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        value = number(text)
        require(low <= value <= high, "", f"must be from {low:g} to {high:g}, not {quote(text)}")
        return value

    return parse


def _parameter(name: str, kind: object) -> Callable[[str], Any]:
    if kind is bool:
        return _one_of("on", "off")
    low, high = RANGES[name]
    return _whole(int(low), int(high)) if kind is int else _between(low, high)


def _samples(text: str) -> int | str:
    return text if text == "all" else whole_number(text, 1, 1000)


_PARSERS: dict[str, Callable[[str], Any]] = {
    "seconds": number,
    **{name: _whole(1, CEILINGS[name]) for name in ("simulations", "depth", "threads")},
    "memory": _whole(1, 65_536),
    "eval": _one_of("heuristic", "learned", "rollout"),
    "weights": str,
    "digest": str,
    "blur": _between(0, 100),
    "level": _whole(1, TOP_LEVEL),
    "turns": _whole(1, 1000),
    "width": _whole(1, 256),
    "worlds": _whole(1, 256),
    "samples": _samples,
    **{name: _one_of("on", "off") for name in ("pruning", "reuse")},
    **{field.name: _parameter(field.name, field.type) for field in fields(SearchParams)},
}

PARAMETERS = [field.name for field in fields(SearchParams)]

# The default `exploration` of a tree, by its `eval`. The baselines' never change.
TREE_EXPLORATION = {"rollout": 0.7, "heuristic": 0.05, "learned": 0.05}

# Each bot's options with their defaults. None is no value, or one that is settled later.
_JUDGE = {"eval": "heuristic", "weights": None, "digest": None, "blur": None}
_TREE = {**_JUDGE, "exploration": None, "memory": 256}
_GRAPH = {**_JUDGE, "eval": "learned", **dict.fromkeys(PARAMETERS), "reuse": None, "memory": 256}
_DEEPENING = {"worlds": 4, "samples": 24, "pruning": "on", "table": "on", "memory": 64}
_DEFAULTS: dict[str, dict[str, Any]] = {
    "random": {},
    "greedy": {"turns": 200},
    "graph": _GRAPH,
    "mcts": _TREE,
    "pimc": {**_TREE, "worlds": 8},
    "expectimax": {**_JUDGE, **_DEEPENING, "width": None, "turns": None},
}


def algorithm_of(name: str, given: Mapping[str, str]) -> str:
    """With a network, `mcts` means the graph search."""
    is_learned = given.get("eval", "learned" if "weights" in given else "") == "learned"
    return "graph" if name == "mcts" and is_learned else name


def check_names(name: str, given: Mapping[str, str]) -> None:
    name = algorithm_of(name, given)
    if name != "best" and name not in _DEFAULTS:
        raise InvalidInputError("", unknown("bot", name, ["best", *_DEFAULTS]))
    valid = [*_DEFAULTS.get(name, ("memory", "level", "weights", "digest")), *CEILINGS]
    for key in given:
        if key not in valid:
            raise InvalidInputError("", unknown(f"{name} option", key, valid))


def parse_option(key: str, text: str) -> Any:
    with within(key):
        return _PARSERS[key](text)


def settle_options(name: str, given: Mapping[str, str]) -> dict[str, Any]:
    """Every option that has a value, given or by default."""
    require("weights" in given or "digest" not in given, "digest", "needs weights")
    if "weights" in given:
        given = {"eval": "learned", **given}
        require(given["eval"] == "learned", "weights", "needs eval=learned")
    options = {**_DEFAULTS[name], **{key: parse_option(key, text) for key, text in given.items()}}
    if options.get("eval") == "rollout":
        require(name in ("mcts", "pimc"), "eval", f"{name} takes heuristic or learned")
        require("blur" not in given, "blur", "needs eval=heuristic or eval=learned")
    if name == "expectimax" and options["turns"]:
        require_range(options["turns"], 1, CEILINGS["depth"], "turns")
    if name in ("mcts", "pimc") and "exploration" not in given:
        options["exploration"] = TREE_EXPLORATION[options["eval"]]
    return {key: value for key, value in options.items() if value is not None}
