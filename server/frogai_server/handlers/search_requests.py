"""Reads a search request, and holds it to the operator's ceilings."""

import functools
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from frogai import Stop
from frogai._analysis.grading import turn_limits
from frogai._analysis.hint import DEFAULT_CANDIDATES, MOST_CANDIDATES, require_decision
from frogai._analysis.shares import INSTANT
from frogai._base.errors import InvalidInputError, require, require_range, within
from frogai._base.seeds import fresh_seed
from frogai._bots.builtin import Bot, resolve_bot
from frogai._bots.options import TOP_LEVEL
from frogai._bots.spec import BotSpec
from frogai._model.game import Game
from frogai._model.state import Snapshot, View
from frogai._rpc.responses import to_seconds
from frogai._search.budget import Budget, Limits
from frogai.v1.search_pb2 import Search
from frogai_server.calls import Call
from frogai_server.config import Config

# The field of a Search that sets each limit.
_FIELDS = {
    "seconds": "time_limit",
    "simulations": "simulations",
    "depth": "depth",
    "threads": "threads",
}
_REMEMBERED_BOTS = 256


@dataclass(frozen=True)
class Terms:
    """A search that the server has agreed to."""

    bot: Bot
    limits: Limits  # all that were given, whether or not the bot honours them
    seconds: float  # the most that the call may take, in the queue and on its cores
    seed: int
    candidates: int

    @property
    def threads(self) -> int:
        return self.bot.limits.threads or 1


def read_search(
    call: Call, game: Game, search: Search, config: Config, *, grades: bool = False
) -> Terms:
    """Tells the call's log of the bot and the seed, too."""
    with within("search"):
        asked = _read_limits(search)
        level = search.level if search.HasField("level") else None
        bot, limits = _read_bot(game, search.bot, level, asked, config, grades)
        candidates = search.candidates if search.HasField("candidates") else DEFAULT_CANDIDATES
        require_range(candidates, 1, MOST_CANDIDATES, "candidates")
    seed = search.seed if search.HasField("seed") else fresh_seed()
    seconds = min(bot.limits.seconds or asked.seconds or config.max_seconds, config.max_seconds)
    call.bot, call.seed = str(bot), seed
    return Terms(bot, limits, seconds, seed, candidates)


def movers_view(moment: Snapshot) -> View:
    with within("position"):
        return moment.view(require_decision(moment))


def budget_until(cutoff: float, limits: Limits, stop: Stop) -> Budget:
    seconds = max(cutoff - time.monotonic(), INSTANT)
    return Budget(Limits(seconds, limits.simulations, limits.depth, limits.threads), stop)


def _read_limits(search: Any) -> Limits:
    given = {name: getattr(search, at) for name, at in _FIELDS.items() if search.HasField(at)}
    if duration := given.get("seconds"):
        is_sound = abs(duration.nanos) < 10**9 and duration.seconds * duration.nanos >= 0
        require(is_sound, "time_limit", "is not a valid Duration")
        given["seconds"] = to_seconds(duration)
    try:
        return Limits(**given)
    except InvalidInputError as error:
        raise InvalidInputError(_FIELDS[error.field], error.cause) from None


@functools.lru_cache(maxsize=_REMEMBERED_BOTS)
def _read_bot(
    game: Game, text: str, level: int | None, asked: Limits, config: Config, grades: bool
) -> tuple[Bot, Limits]:
    """What the caller chose must be within the ceilings. A default gives way to them."""
    with _about_the_bot():
        spec = BotSpec.parse(text)
        require("weights" not in spec.options, "weights", "a server reads no files")
    if level is not None:
        spec = _at_level(spec, level)
    limits = turn_limits(spec, asked) if grades else asked
    with _about_the_bot():
        bot = resolve_bot(game, spec, limits, config.weights)
    ceilings = {
        "seconds": config.max_seconds,
        "simulations": config.max_simulations,
        "threads": config.max_threads,
        "memory": config.max_memory,
    }
    # The search that values the turns honours every limit, whichever bot looks for a better one.
    in_force = bot.limits.given() | (limits.given() if grades else {})
    for name, value in {**in_force, "memory": bot.memory}.items():
        if name not in ceilings or value <= ceilings[name]:
            continue
        cause = f"{name}={value} is over this server's ceiling of {ceilings[name]}"
        require(asked.given().get(name) != value, _FIELDS.get(name, "bot"), cause)
        require(name not in {**spec.options, **spec.limits.given()}, "bot", cause)
        if name == "memory":
            spec = spec.with_options(memory=config.max_memory)
        else:
            limits = limits.tightened(Limits(**{name: ceilings[name]}))  # type: ignore[arg-type]
        bot = resolve_bot(game, spec, limits, config.weights)
    return bot, limits


def _at_level(spec: BotSpec, level: int) -> BotSpec:
    require_range(level, 1, TOP_LEVEL, "level")
    require(spec.name == "best", "level", "goes only with the bot `best`")
    require("level" not in spec.options, "level", "is given in `bot` too")
    return spec.with_options(level=level)


@contextmanager
def _about_the_bot() -> Iterator[None]:
    """An option is a part of the string, and not a field of the request."""
    try:
        yield
    except InvalidInputError as error:
        option = error.field.removeprefix("bot").removeprefix(".")
        raise InvalidInputError("bot", str(InvalidInputError(option, error.cause))) from None
