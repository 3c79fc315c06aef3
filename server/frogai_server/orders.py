"""Reads a search request, and holds it to the operator's ceilings."""

import secrets
from dataclasses import dataclass
from typing import Any

from frogai._bots import Bot, resolve_bot
from frogai._errors import InvalidInputError, require, require_range, within
from frogai._game import Game
from frogai._hint import DEFAULT_CANDIDATES, MOST_CANDIDATES, require_decision
from frogai._responses import to_seconds
from frogai._search.budget import Limits
from frogai._state import View
from frogai.v1.search_pb2 import Search
from frogai_server.config import Config
from frogai_server.rules import position_of

# The field of a Search that sets each limit.
_FIELDS = {
    "seconds": "time_limit",
    "simulations": "simulations",
    "depth": "depth",
    "threads": "threads",
}


@dataclass(frozen=True)
class Order:
    """A search that the server has agreed to."""

    view: View
    text: str  # the bot string to run
    bot: Bot  # what it resolves to
    seconds: float  # the most that the call may take, in the queue and on its cores
    seed: int
    candidates: int

    @property
    def threads(self) -> int:
        return self.bot.limits.threads or 1


def read_order(game: str, request: Any, config: Config) -> Order:
    moment = position_of(game, request)
    search: Search = request.search
    with within("search"):
        asked = _read_limits(search)
        text, bot = _read_bot(moment.game, search.bot, asked, config)
        candidates = search.candidates if search.HasField("candidates") else DEFAULT_CANDIDATES
        require_range(candidates, 1, MOST_CANDIDATES, "candidates")
    with within("position"):
        view = moment.view(require_decision(moment))
    # 53 bits survive any JSON reader.
    seed = search.seed if search.HasField("seed") else secrets.randbits(53)
    seconds = min(bot.limits.seconds or asked.seconds or config.max_seconds, config.max_seconds)
    return Order(view, text, bot, seconds, seed, candidates)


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


def _read_bot(game: Game, text: str, asked: Limits, config: Config) -> tuple[str, Bot]:
    """What the caller chose must be within the ceilings. A default gives way to them."""
    bot = _resolve(game, text, asked)
    if bot.memory > config.max_memory and "memory" not in text.lower():
        text += f"{',' if ':' in text else ':'}memory={config.max_memory}"
        bot = _resolve(game, text, asked)
    ceilings = {
        "seconds": config.max_seconds,
        "simulations": config.max_simulations,
        "threads": config.max_threads,
        "memory": config.max_memory,
    }
    for name, value in {**bot.limits.given(), "memory": bot.memory}.items():
        if name not in ceilings or value <= ceilings[name]:
            continue
        cause = f"{name}={value} is over this server's ceiling of {ceilings[name]}"
        require(asked.given().get(name) != value, _FIELDS.get(name, "bot"), cause)
        require(name not in text.lower(), "bot", cause)
        asked = asked.tightened(Limits(**{name: ceilings[name]}))  # type: ignore[arg-type]
        bot = _resolve(game, text, asked)
    return text, bot


def _resolve(game: Game, text: str, asked: Limits) -> Bot:
    try:
        return resolve_bot(game, text, asked, may_read_files=False)
    except InvalidInputError as error:
        # An option is a part of the string, and not a field of the request.
        option = error.field.removeprefix("bot").removeprefix(".")
        raise InvalidInputError("bot", str(InvalidInputError(option, error.cause))) from None
