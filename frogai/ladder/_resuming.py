"""Whether a ladder may go on from a log: it may add bots and line-ups, and change no old game."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from frogai._base.errors import InvalidInputError, quote, require
from frogai._base.messages import to_data
from frogai._players.player import read_bot
from frogai._search.budget import Limits
from frogai.ladder._fingerprints import SOURCE
from frogai.ladder._plan import Plan, Rotation


def continuation(stored: Plan, wanted: Plan) -> Plan:
    """The wanted plan, with the stored line-ups in their old places, which settle their deals.

    Raises InvalidInputError with the first difference that would mix two kinds of game.
    """
    for path, old, new in differences(_settings(stored), _settings(wanted)):
        raise InvalidInputError("", f"{path} was {quote(old)}, and is now {quote(new)}")
    for name, bot, fingerprint in zip(stored.names, stored.bots, stored.fingerprints, strict=True):
        _require_same_bot(wanted, name, bot, fingerprint)
    places = [wanted.names.index(name) for name in stored.names]
    kept = [tuple(tuple(places[bot] for bot in each) for each in old) for old in stored.lineups]
    if wanted.is_solitaire:
        return replace(wanted, lineups=(tuple(dict.fromkeys(kept[0] + wanted.lineups[0])),))
    added = list(wanted.lineups)
    for rotation in kept:
        added.remove(_match(rotation, added, wanted.names))
    return replace(wanted, lineups=(*kept, *added))


def _require_same_bot(wanted: Plan, name: str, bot: str, fingerprint: str) -> None:
    require(name in wanted.names, "", f"the bot {name!r} is left out")
    place = wanted.names.index(name)
    now = wanted.bots[place]
    with suppress(InvalidInputError):  # to spell out options that a later frogai has added
        bot = str(read_bot(wanted.game, bot, Limits()))
    require(bot == now, "", f"the bot {name!r} was {bot!r}, and is now {now!r}")
    if wanted.fingerprints[place].startswith(SOURCE):  # which a log of version 1 or 2 lacks
        cause = f"the code of the bot {name!r} has changed since it played"
        require(fingerprint in ("", wanted.fingerprints[place]), "", cause)
        return
    require(
        fingerprint == wanted.fingerprints[place],
        "",
        f"the engine or weights of the bot {name!r} have changed, from "
        f"{fingerprint or 'the first release'} to {wanted.fingerprints[place]}",
    )


def _match(rotation: Rotation, lineups: list[Rotation], names: tuple[str, ...]) -> Rotation:
    for lineup in lineups:
        if set(lineup) == set(rotation):
            return lineup
    table = ",".join(names[bot] for bot in rotation[0])
    raise InvalidInputError("", f"the line-up {table!r} is left out")


def _settings(plan: Plan) -> dict[str, Any]:
    return {
        "game": plan.game.name,
        **to_data(plan.game.setup),
        "seed": plan.seed,
        **asdict(plan.patience),
        "sprt": plan.sprt and asdict(plan.sprt),
    }


def differences(stored: Any, wanted: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """The path of each value that differs between two documents, with the old and the new."""
    if stored == wanted:
        return
    if isinstance(stored, dict) and isinstance(wanted, dict):
        for key in {**stored, **wanted}:
            yield from differences(stored.get(key), wanted.get(key), f"{path}.{key}".lstrip("."))
    elif isinstance(stored, list) and wanted and len(stored) == len(wanted):
        for index, (old, new) in enumerate(zip(stored, wanted, strict=True)):
            yield from differences(old, new, f"{path}[{index}]")
    else:
        yield path, stored, wanted
