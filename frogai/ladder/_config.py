"""A ladder from a file, or from the same fields gathered from a command line."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from frogai._base.documents import read_document
from frogai._base.errors import InvalidInputError, in_file, quote, require, within
from frogai._base.messages import number, respell, squash, whole_number
from frogai._model import formats
from frogai._model.game import game_with
from frogai._search.budget import CEILINGS, Limits
from frogai.ladder._ladder import Ladder, split_name
from frogai.ladder._sprt import Sprt

_GAME_FIELDS = ["players", "options", "components"]
_LADDER_FIELDS = ["bots", "games", "seed", "gauntlet", "lineups", "sprt", "sweep", "anchor"]
_PATIENCE_FIELDS = ["grace", "timeout"]
_SPRT_FIELDS = ["elo0", "elo1", "alpha", "beta"]


def load_ladder(path: str | PathLike[str]) -> Ladder:
    """The ladder that a TOML or JSON file describes."""
    fields = read_fields(path)
    with in_file(path):
        return ladder_from(fields)


def read_fields(path: str | PathLike[str]) -> dict[str, Any]:
    document = read_document(path)
    with in_file(path):
        fields = formats.LADDER_SETTINGS.open(
            document, [*_GAME_FIELDS, *_LADDER_FIELDS, *CEILINGS, *_PATIENCE_FIELDS]
        )
    if isinstance(fields.get("components"), str):
        fields["components"] = Path(path).parent / fields["components"].strip()
    return fields


def overridden(fields: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A file's fields with some replaced. Rules options are replaced one by one."""
    merged = {**fields, **changes}
    if "options" in changes and isinstance(fields.get("options"), Mapping):
        options = [*fields["options"].items(), *changes["options"].items()]
        merged["options"] = dict({squash(key): (key, value) for key, value in options}.values())
    return merged


def ladder_from(fields: Mapping[str, Any]) -> Ladder:
    given = {key: value for key, value in fields.items() if value is not None}
    for key, read in _READERS.items():
        if key in given:
            with within(key):
                given[key] = read(given[key])
    game = game_with(
        given["game"], given.get("players"), given.get("options", {}), given.get("components")
    )
    limits = Limits(**{key: given[key] for key in CEILINGS if key in given})
    if "bots" not in given:
        # Line-ups may be all that names the bots.
        listed = [bot for lineup in given.get("lineups", []) for bot in lineup]
        given["bots"] = list(dict.fromkeys(listed))
    settings = {key: given[key] for key in _LADDER_FIELDS + _PATIENCE_FIELDS if key in given}
    return Ladder(game, limits=limits, **settings)


def _text(value: object) -> str:
    require(isinstance(value, str), "", f"expected text, not {quote(value)}")
    return str(value).strip()


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidInputError("", f"expected a list, not {quote(value)}")
    return value


def _truth(value: object) -> bool:
    word = str(value).strip().lower()
    require(word in ("true", "false"), "", f"expected true or false, not {quote(value)}")
    return word == "true"


def _bots(value: object) -> list[str] | dict[str, str]:
    if isinstance(value, Mapping):
        return {name: _text(bot) for name, bot in value.items()}
    return [_text(bot) for bot in _list(value)]


def _lineup(value: object) -> list[str]:
    """A list of names, or one text with commas between them. A bot's options have commas too."""
    if not isinstance(value, str):
        return [_text(name) for name in _list(value)]
    names: list[str] = []
    for part in value.split(","):
        if names and split_name(part)[0] is not None:
            names[-1] += f",{part}"
        else:
            names.append(part)
    return [name.strip() for name in names]


def _sprt(value: object) -> Sprt:
    """A table, or the text `ELO0,ELO1[,ALPHA[,BETA]]`."""
    if isinstance(value, str):
        parts = value.split(",")
        require(2 <= len(parts) <= 4, "", f"expected ELO0,ELO1[,ALPHA,BETA], not {quote(value)}")
        value = dict(zip(_SPRT_FIELDS, parts, strict=False))
    numbers = {}
    for key, given in respell(value, _SPRT_FIELDS).items():
        with within(key):
            numbers[key] = number(given)
    return Sprt(**numbers)


_READERS: dict[str, Any] = {
    "bots": _bots,
    "gauntlet": _truth,
    "lineups": lambda value: [_lineup(lineup) for lineup in _list(value)],
    "sprt": _sprt,
    "sweep": _text,
    "anchor": _text,
    **dict.fromkeys(["seconds", *_PATIENCE_FIELDS], number),
    **{
        key: lambda value, key=key: whole_number(value, 1, CEILINGS[key])
        for key in ("simulations", "depth", "threads")
    },
}
