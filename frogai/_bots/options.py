"""The options of the built-in bots: their names, values and defaults."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from frogai._base.errors import InvalidInputError, quote, require, require_range, unknown, within
from frogai._base.messages import number, whole_number
from frogai._search.budget import CEILINGS

TOP_LEVEL = 10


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
    "digest": str,
    "blur": _up_to_100,
    "exploration": _up_to_100,
    "level": _whole(1, TOP_LEVEL),
    "turns": _whole(1, 1000),
    "width": _whole(1, 256),
    "worlds": _whole(1, 256),
    "samples": _samples,
    **{name: _one_of("on", "off") for name in ("pruning", "table", "finish")},
}

# The defaults of a tree depend on `eval`. The first two are the baselines, and never change.
TREE_DEFAULTS: dict[str, dict[str, Any]] = {
    "rollout": {"exploration": 0.7},
    "heuristic": {"exploration": 0.05, "table": "off", "finish": "off"},
    "learned": {"exploration": 0.05, "table": "on", "finish": "off"},
}

# Each bot's options with their defaults. None is no value, or one from the table above.
_JUDGE = {"eval": "heuristic", "weights": None, "digest": None, "blur": None}
_TREE = {**_JUDGE, "exploration": None, "table": None, "finish": None, "memory": 256}
_DEEPENING = {"worlds": 4, "samples": 24, "pruning": "on", "table": "on", "memory": 64}
_DEFAULTS: dict[str, dict[str, Any]] = {
    "random": {},
    "greedy": {"turns": 200},
    "mcts": _TREE,
    "pimc": {**_TREE, "worlds": 8},
    "expectimax": {**_JUDGE, **_DEEPENING, "width": None, "turns": None},
}


def check_names(name: str, keys: Iterable[str]) -> None:
    if name != "best" and name not in _DEFAULTS:
        raise InvalidInputError("", unknown("bot", name, ["best", *_DEFAULTS]))
    valid = [*_DEFAULTS.get(name, ("memory", "level", "weights", "digest")), *CEILINGS]
    for key in keys:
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
        require(name != "expectimax", "eval", "expectimax takes heuristic or learned")
        for key in ("blur", "table", "finish"):
            require(key not in given, key, "needs eval=heuristic or eval=learned")
    if name == "expectimax" and options["turns"]:
        require_range(options["turns"], 1, CEILINGS["depth"], "turns")
    if "exploration" in options:
        defaults = TREE_DEFAULTS[options["eval"]]
        options.update({key: value for key, value in defaults.items() if key not in given})
    return {key: value for key, value in options.items() if value is not None}
